import { expect, test } from "vitest";
import { CY } from "../../support/family.ts";
import { startWorld } from "../../support/world.ts";

test("what Bo makes of a reminder from Ana stays his: his own alert, and its fate once he has stopped her", async () => {
  const world = await startWorld({ env: { ALLOWED_USER_IDS: "101,102,103" } });
  const { ana, bo } = world;
  const cy = world.chat({ user: CY });
  for (const person of [bo, cy]) await person.say("/start");

  await ana.say("remind Bo every day at 1pm to take the tablet");
  await bo.press("Agree");
  await bo.say("tell Cy if I haven't taken the tablet after 30 minutes");
  await cy.press("Agree");

  await ana.say("delete the tablet");
  await ana.say("undo");
  await world.passUntil("2027-03-10T13:30");
  expect(cy.last.text).toContain("No answer from Bo");

  await ana.say("tell me if Bo hasn't taken the tablet after 20 minutes");
  expect(bo.last.text).toContain("Ana is now told instead of Cy");

  await bo.say("delete the tablet");
  const deleted = bo.last;
  await bo.say("stop reminders from Ana");
  await bo.press("Undo", deleted);
  await world.passUntil("2027-03-11T13:07");
  await bo.press("✓ Done");

  await ana.say("/why tablet");
  expect(ana.last.text).toContain("who has declined");
  expect(ana.last.text).not.toContain("13:07");
});
