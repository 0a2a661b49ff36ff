import { expect, test } from "vitest";
import { heard, notify, on, startRules } from "../../support/rules.ts";

const warning = (days_before) =>
  on("task.due_approaching", { days_before }, notify("Warning: {{days_before}} left"), "Heads up");

async function downUntil(time, rule) {
  const { world, ana } = await startRules([rule]);
  await ana.say("/task Reel due 16 March");
  await world.restart(time);
  await world.passUntil("2027-03-16T12:00");

  return { world, ana };
}

test("a day that the bot missed fires late, once, and /why says so", async () => {
  const { world, ana } = await downUntil("2027-03-14T11:00", warning([4, 3]));
  expect(heard(world, /Warning/)).toEqual([
    expect.stringMatching(/^03-14 11:00.*Warning: 2 left \(late, was due yesterday 09:00\)/s),
  ]);

  await ana.say("/why heads up");
  expect(ana.last.text).toMatch(/Due Sat 13 Mar 09:00.*late because the bot was not running/);
});

test.each([
  ["2027-03-14T08:10", 2, ["03-14 09:00"]],
  ["2027-03-14T11:00", { lte: 4, gte: 2 }, ["03-14 11:00"]],
  ["2027-03-14T11:00", 10, []],
])("back at %s, days_before %j fires at %j", async (time, days, expected) => {
  const { world } = await downUntil(time, warning(days));

  expect(heard(world, /Warning/).map((line) => line.slice(0, 11))).toEqual(expected);
});

test("after the deadline it is too late, and /why says so", async () => {
  const { world, ana } = await startRules([warning(3)]);
  await ana.say("/task Reel due 16 March");
  await world.restart("2027-03-18T11:00");
  await ana.say("/why heads up");

  expect(heard(world, /Warning/)).toEqual([]);
  expect(ana.last.text).toContain("skipped: the bot was not running until after the deadline of “Reel”");
});
