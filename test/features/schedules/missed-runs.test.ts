import { describe, expect, test } from "vitest";
import { digestsOf, openSchedule, runsOf } from "../../support/schedules.ts";
import { numbered, seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

const sentAt = (person) => digestsOf(person).map(({ at }) => `${new Date(at).toISOString().slice(0, 16)}Z`);

describe("downtime", () => {
  test("down from 07:50 to 13:00, a digest due at 08:00 is sent once, marked late", async () => {
    const world = await startWorld({ now: "2027-03-10T07:50" });
    await seedSchedule(world);
    await world.restart("2027-03-10T13:00");
    await world.restart();

    expect(world.ana.texts.slice(1)).toEqual([expect.stringMatching(/Late: this was due today 08:00\n📰/)]);

    await world.ana.say("/why");
    expect(world.ana.last.text).toContain("late: the bot was not running");
  });

  test("down from 10:00 to 22:10, five schedules due at 11:00 are listed in one message", async () => {
    const world = await startWorld({ now: "2027-03-10T10:00" });
    const { ana } = world;
    for (const n of numbered(5, Number))
      await seedSchedule(world, { name: `Job ${n}`, cron: "0 11 * * *", config: { lookbackDays: n } });

    await world.restart("2027-03-10T22:10");
    expect(ana.texts.slice(1)).toEqual([expect.stringContaining("5. Job 5 · due today 11:00")]);
    expect(ana.buttons).toEqual(numbered(5, (n) => `Run now: ${n}`));
    expect(runsOf(world).map(({ status }) => status)).toEqual(Array(5).fill("skipped"));

    await ana.press("Run now: 3");
    expect(digestsOf(ana).map(({ text }) => text)).toEqual([expect.stringMatching(/^📰 Job 3/)]);
  });

  test("after three days only the latest occurrence runs, and History explains the others", async () => {
    const world = await startWorld();
    await seedSchedule(world);
    await world.restart("2027-03-13T09:00");
    expect(sentAt(world.ana)).toEqual(["2027-03-13T08:00Z"]);

    await openSchedule(world.ana);
    await world.ana.press("History");
    expect(world.ana.last.text.match(/skipped: the bot was not running/g)).toHaveLength(2);
  });

  test("a suspended machine catches up as a restarted one does", async () => {
    const world = await startWorld();
    await seedSchedule(world);
    await world.jumpTo("2027-03-11T10:00");

    expect(world.ana.texts.slice(1)).toEqual([expect.stringContaining("Late")]);
  });

  test("the late limit can be raised", async () => {
    const world = await startWorld();
    const { ana } = world;
    await seedSchedule(world);
    await ana.say("/settings");
    await ana.press("Late limit");
    await ana.say("12 hours");

    await world.restart("2027-03-11T19:00");
    expect(digestsOf(ana)).toHaveLength(1);
  });

  test("a month of a minutely schedule costs one run and one notice", async () => {
    const world = await startWorld();
    await seedSchedule(world, { cron: "* * * * *" });
    await world.restart("2027-04-10T12:00");

    expect(digestsOf(world.ana)).toHaveLength(1);
    expect(world.ana.texts.slice(1).length).toBeLessThanOrEqual(2);
  });

  test("a clock that steps back repeats nothing", async () => {
    const world = await startWorld();
    await seedSchedule(world);
    await world.passUntil("2027-03-11T08:05");
    await world.restart("2027-03-11T07:30");
    await world.passUntil("2027-03-11T09:00");

    expect(digestsOf(world.ana)).toHaveLength(1);
  });
});

describe("clock changes in New York", () => {
  async function startInNewYork(now, cron) {
    const world = await startWorld({ now, zone: "America/New_York" });
    await seedSchedule(world, { cron });

    return world;
  }

  test("daily 09:00 stays 09:00 on both sides", async () => {
    const world = await startInNewYork("2027-03-13T08:00", "0 9 * * *");
    await world.passUntil("2027-03-15T10:00");

    expect(sentAt(world.ana)).toEqual(["2027-03-13T14:00Z", "2027-03-14T13:00Z", "2027-03-15T13:00Z"]);
  });

  test.each([
    ["", false],
    [", also with a restart at 03:10", true],
  ])("a skipped 02:30 runs once, at 03:30%s", async (_, restarts) => {
    const world = await startInNewYork("2027-03-13T12:00", "30 2 * * *");
    await world.passUntil("2027-03-14T07:10Z");
    if (restarts) await world.restart();
    await world.passUntil("2027-03-15T12:00");

    expect(sentAt(world.ana)).toEqual(["2027-03-14T07:30Z", "2027-03-15T06:30Z"]);
  });

  test.each([
    ["", false],
    [", also with a restart at the second 01:10", true],
  ])("a repeated 01:30 runs once, the first time%s", async (_, restarts) => {
    const world = await startInNewYork("2027-11-06T12:00", "30 1 * * *");
    await world.passUntil("2027-11-07T06:10Z");
    if (restarts) await world.restart();
    await world.passUntil("2027-11-08T12:00");

    expect(sentAt(world.ana)).toEqual(["2027-11-07T05:30Z", "2027-11-08T06:30Z"]);
  });
});

describe("calendar rules", () => {
  test("“first Monday of the month” is one day a month", async () => {
    const world = await startWorld();
    await world.ana.say("digest on the first Monday of the month at 9am");

    expect(world.ana.last.text).toContain("Next: Mon 5 Apr 09:00 · Mon 3 May 09:00 · Mon 7 Jun 09:00");
  });

  test("monthly on the 31st falls on a short month's last day, then returns", async () => {
    const world = await startWorld({ now: "2027-01-31T12:00" });
    await world.ana.say("digest every month on the 31st at 9am");
    for (const day of ["02-28", "03-31", "04-30"]) await world.jumpTo(`2027-${day}T09:00`);

    expect(sentAt(world.ana)).toEqual(["2027-02-28T08:00Z", "2027-03-31T07:00Z", "2027-04-30T07:00Z"]);
    expect(world.ana.texts.join()).not.toContain("Late");
  });

  test("a slot that ran today does not run again after a move west", async () => {
    const world = await startWorld();
    await seedSchedule(world);
    await world.passUntil("2027-03-11T09:00");
    await world.ana.say("/timezone New York");
    await world.passUntil("2027-03-12T15:00");

    expect(sentAt(world.ana)).toEqual(["2027-03-11T07:00Z", "2027-03-12T13:00Z"]);
  });
});
