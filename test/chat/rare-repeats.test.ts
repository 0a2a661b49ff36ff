import { expect, test } from "vitest";
import { startWorld } from "../support/world.ts";

const ringsOf = (person, title) =>
  person.messages.filter(({ text }) => text.startsWith("⏰") && text.includes(title));

test("rent that falls in a pause rings when the pause ends, and a daily repeat does not", async () => {
  const world = await startWorld({ now: "2027-03-22T12:00" });
  const { ana } = world;
  await ana.say("remind me on the 25th of every month to pay rent");
  await ana.say("remind me every day at 6pm to stretch");
  await ana.say("/pause until Thursday");
  expect(ana.last.text).toContain("pay rent");

  await ana.say("/week");
  expect(ana.last.text).toMatch(/08:00.*pay rent/);
  await world.passUntil("2027-03-26T12:00");

  expect(ringsOf(ana, "pay rent").map(({ at }) => at)).toEqual([world.instant("2027-03-26T08:00")]);
  expect(ringsOf(ana, "stretch")).toEqual([]);
});

test("of several months in a pause, only the last waits", async () => {
  const world = await startWorld({ now: "2027-03-22T12:00" });
  await world.ana.say("remind me on the 25th of every month to pay rent");
  await world.pass({ minutes: 1 });
  await world.ana.say("/pause until 1 May");

  await world.passUntil("2027-05-02T12:00");

  expect(ringsOf(world.ana, "pay rent").map(({ at }) => at)).toEqual([world.instant("2027-05-02T08:00")]);
});
