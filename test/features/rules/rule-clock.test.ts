import { expect, test } from "vitest";
import {
  addRule,
  at,
  heard,
  notify,
  on,
  onRule,
  ruleRuns,
  startRules,
  timesHeard,
} from "../../support/rules.ts";
import { probe, sends } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";

const DAILY = at("0 8 * * *", notify("Plan"));
const PLAN = /^🔔 Plan/;

test("after downtime only the latest time fires, marked late", async () => {
  const { world } = await startRules([DAILY]);
  await world.restart("2027-03-13T10:00");
  await world.restart();
  await world.pass({ days: 1 });

  expect(heard(world, PLAN)).toEqual([
    "03-13 10:00 🔔 Plan (late, was due today 08:00)",
    "03-14 08:00 🔔 Plan",
  ]);
  expect(ruleRuns(world).slice(0, 2)).toMatchObject(Array(2).fill({ reason: "the bot was not running" }));
});

test("a morning briefing is not sent in the evening", async () => {
  const { world, ana } = await startRules([at("0 8 * * *", { type: "briefing" })]);
  await ana.say("/task the quote waiting for Dana");
  await world.restart("2027-03-11T19:00");

  expect(ruleRuns(world)).toMatchObject([{ status: "skipped", reason: "the bot was not running" }]);
});

test.each([
  ["skipped", "2027-03-27T12:00", ["03-28 03:30", "03-29 02:30"]],
  ["repeated", "2027-10-30T12:00", ["10-31 02:30", "11-01 02:30"]],
])("a time in the %s hour fires once", async (_, now, times) => {
  const { world } = await startRules([at("30 2 * * *", notify("Plan"))], { now });
  await world.pass({ days: 2 });

  expect(timesHeard(world, PLAN)).toEqual(times);
});

test("a pause skips its times", async () => {
  const { world, ana } = await startRules([DAILY]);
  await ana.say("/pause until Saturday 7am");
  await world.passUntil("2027-03-13T12:00");

  expect(heard(world, PLAN)).toEqual(["03-13 08:00 🔔 Plan"]);
});

test("enabling it again does not make up for the times that it was off", async () => {
  const { world, ana } = await startRules([DAILY]);
  await onRule(ana, 4, "Disable");
  await world.pass({ days: 2 });
  await onRule(ana, 4, "Enable");
  await world.pass({ days: 1 });

  expect(timesHeard(world, PLAN)).toEqual(["03-13 08:00"]);
});

test("it follows a change of zone without firing twice that day, unless it is pinned", async () => {
  const pinned = at("0 8 * * *", notify("Standup"), { timezone: "Europe/Berlin" });
  const { world, ana } = await startRules([DAILY, pinned], { now: "2027-03-10T07:00" });
  await world.passUntil("2027-03-10T10:00");
  await ana.say("/timezone New York");
  await world.passUntil("2027-03-11T20:00");

  expect(timesHeard(world, /Plan$/m, "America/New_York")).toEqual(["03-10 02:00", "03-11 08:00"]);
  expect(timesHeard(world, /Standup$/m, "America/New_York")).toEqual(["03-10 02:00", "03-11 02:00"]);
});

test("a schedule that it runs at 06:00 is sent then, and one that an event runs waits for the morning", async () => {
  const { world, ana } = await startRules([], { jobTypes: [probe(() => sends("Probed"))] });
  const action = { type: "run_schedule", scheduleId: 1 };
  await seedSchedule(world, { jobType: "probe", cron: "0 8 1 1 *" });
  await addRule(world, at("0 6 * * 4", action));
  await addRule(world, on("note.created", {}, action));
  await world.passUntil("2027-03-11T23:00");
  await ana.say("/note one");
  await world.passUntil("2027-03-12T12:00");

  expect(heard(world, /Probed/)).toEqual(["03-11 06:00 Probed", "03-12 08:00 Probed"]);
});

test("a pause skips a briefing that an event would send", async () => {
  const { world, ana } = await startRules([on("task.waiting", {}, { type: "briefing" })]);
  await ana.say("/task the quote waiting for Dana");
  await ana.say("/pause until Saturday 7am");
  const { last } = ana;
  await world.pass({ days: 2 });

  expect(ana.last).toBe(last);
  expect(ruleRuns(world)).toMatchObject([{ status: "skipped", reason: expect.stringContaining("pause") }]);
});
