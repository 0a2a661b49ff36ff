import { expect, test } from "vitest";
import { startWorld } from "../../support/world.ts";

test("a repeat that moves on undone shows as missed everywhere, until it is done", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("/task Water the plants every day");
  await world.passUntil("2027-03-11T09:00");
  expect(ana.last.text).toBe("🔔 Water the plants due today, missed yesterday");

  for (const command of ["/today", "/tasks"]) {
    await ana.say(command);
    expect(ana.last.text).toContain("missed yesterday");
  }
  await ana.press("1");
  expect(ana.last.text).toContain("Due today · missed yesterday");

  await ana.press("✓ Done");
  expect(ana.last.text).not.toContain("missed");

  await world.passUntil("2027-03-12T09:00");
  expect(ana.last.text).toBe("🔔 Water the plants due today");

  await ana.say("/why plants");
  expect(ana.last.text).toContain("missed, as it was not done");
});

test("after days of downtime, the latest missed deadline is the one named", async () => {
  const world = await startWorld();
  await world.ana.say("/task Cash up every day at 6pm");
  await world.restart("2027-03-15T12:00");
  await world.ana.say("/tasks");

  expect(world.ana.last.text).toContain("Cash up · due today 18:00 🔁 · missed yesterday 18:00");
});
