import { describe, expect, test } from "vitest";
import { openSchedule, runNow } from "../../support/schedules.ts";
import { numbered, seedNotes, seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

const oldNotes = (count) =>
  numbered(count, (n) => [`2026-06-${String(n).padStart(2, "0")}T10:00`, `Old-${n}`]);
const anniversaries = (count) => numbered(count, (n) => [`2026-03-10T1${n}:00`, `Day-${n}`]);
const shown = (text) => text.match(/\b(Old|Day)-\d+/g) ?? [];

async function withResurface(config, notes, { cron = "0 8 1 1 *", ...options } = {}) {
  const world = await startWorld(options);
  await seedSchedule(world, { jobType: "resurface", config, cron });
  await seedNotes(world, notes);

  return { world, ana: world.ana };
}

async function shownOn(world, day) {
  await world.jumpTo(`${day}T13:00`);

  return shown(await runNow(world));
}

describe("which notes", () => {
  test("forgotten takes three, never surfaced first and then the oldest", async () => {
    const { world } = await withResurface({ mode: "forgotten" }, oldNotes(4));

    expect(shown(await runNow(world))).toEqual(["Old-1", "Old-2", "Old-3"]);
    expect(await shownOn(world, "2027-03-20")).toEqual(["Old-4", "Old-1", "Old-2"]);
  });

  test.each(["Pacific/Auckland", "America/Los_Angeles"])(
    "on this day uses the local date in %s",
    async (zone) => {
      const notes = [
        ["2026-03-09T23:30", "Old-1"],
        ["2025-03-10T00:15", "Day-1"],
        ["2026-03-10T23:30", "Day-2"],
        ["2026-03-11T00:30", "Old-2"],
        ["2027-03-10T09:00", "Old-3"],
      ];
      const { world } = await withResurface({ mode: "on_this_day", limit: 10 }, notes, { zone });

      expect(shown(await runNow(world))).toEqual(["Day-1", "Day-2"]);
    },
  );

  test("a note of 29 February returns on the 28th", async () => {
    const notes = [["2024-02-29T10:00", "Day-1"]];
    const { world } = await withResurface({ mode: "on_this_day" }, notes, { now: "2027-02-28T12:00" });

    expect(shown(await runNow(world))).toEqual(["Day-1"]);
  });

  test("random shows each note once before any rests out", async () => {
    const { world } = await withResurface({ mode: "random", limit: 10 }, oldNotes(12));
    const first = shown(await runNow(world));
    const second = shown(await runNow(world));

    expect([first.length, second.length, new Set([...first, ...second]).size]).toEqual([10, 2, 12]);
  });

  test("mix is 60% forgotten and the rest on this day", async () => {
    const older = numbered(5, (n) => [`2025-01-0${n}T10:00`, `Old-${n}`]);
    const { world } = await withResurface({ limit: 5 }, [...older, ...anniversaries(4)]);

    expect(shown(await runNow(world))).toEqual(["Old-1", "Old-2", "Old-3", "Day-1", "Day-2"]);
  });

  test.each([
    ["no note is from this day", oldNotes(5)],
    ["all notes are from this day", anniversaries(5)],
  ])("mix is topped up when %s", async (_, notes) => {
    const { world } = await withResurface({}, notes);
    const picks = shown(await runNow(world));

    expect([picks.length, new Set(picks).size]).toEqual([3, 3]);
  });

  test.each(["mix", "forgotten", "on_this_day", "random"])(
    "%s never shows a note in the trash",
    async (mode) => {
      const { world, ana } = await withResurface({ mode }, anniversaries(2));
      await ana.say("/notes");
      await ana.press("1");
      await ana.press("Delete");

      expect(shown(await runNow(world))).toEqual(["Day-1"]);
    },
  );

  test("ten long notes and their buttons are one message", async () => {
    const notes = oldNotes(10).map(([at, text]) => [at, `${text} <b>& ${"😀 語".repeat(900)}`]);
    const { world, ana } = await withResurface({ limit: 10 }, notes);

    expect(shown(await runNow(world))).toHaveLength(10);
    expect(ana.buttons).toHaveLength(30);
  });

  test("with nothing to show, a timed run is silent and a manual run says so", async () => {
    const { world, ana } = await withResurface({}, [], { cron: "0 8 * * *" });
    await world.passUntil("2027-03-11T09:00");
    expect(ana.texts.slice(1)).toEqual([]);

    await openSchedule(ana);
    expect(ana.last.text).toContain("Last: today 08:00, nothing to send");
    expect(await runNow(world)).toContain("No note is due");
  });
});

describe("rest", () => {
  test.each([
    ["in winter", "2027-03-10T12:00", "2027-03-18T08:00"],
    ["across the start of summer time", "2027-03-24T12:00", "2027-04-01T08:00"],
  ])("a daily schedule shows a note again after seven days, %s", async (_, now, again) => {
    const { world, ana } = await withResurface({}, oldNotes(1), { cron: "0 8 * * *", now });
    await world.passUntil(again);

    expect(ana.texts.slice(1).map(shown)).toEqual([["Old-1"], ["Old-1"]]);
    expect(ana.last.at).toBe(world.instant(again));
  });

  test("a weekly run that started a second late does not cost the note a week", async () => {
    const { world, ana } = await withResurface({}, oldNotes(1), { cron: "0 8 * * 4" });
    await world.jumpTo("2027-03-11T08:00:01");
    await world.jumpTo("2027-03-18T08:00");

    expect(ana.texts.slice(1).map(shown)).toEqual([["Old-1"], ["Old-1"]]);
  });

  test("Later lengthens the rest, once however often it is pressed", async () => {
    const { world, ana } = await withResurface({}, oldNotes(1));
    await runNow(world);
    await ana.press(/Later/);
    await ana.press(/Later/);

    expect(ana.toasts.slice(-2)).toEqual(Array(2).fill("It rests until Wed 31 Mar."));
    expect(await shownOn(world, "2027-03-30")).toEqual([]);
    expect(await shownOn(world, "2027-04-01")).toEqual(["Old-1"]);
  });

  test("Sooner puts a note first in line, but not within seven days", async () => {
    const { world, ana } = await withResurface({ limit: 1 }, oldNotes(4));
    await runNow(world);
    await ana.press("Sooner");

    expect(await shownOn(world, "2027-03-16")).toEqual(["Old-2"]);
    expect(await shownOn(world, "2027-03-17")).toEqual(["Old-1"]);
  });

  test("Never retires only its own note, and can be taken back", async () => {
    const { world, ana } = await withResurface({}, oldNotes(3));
    await runNow(world);
    for (const label of ["1 Never", "2 Never", "2 Sooner"]) await ana.press(label);

    expect(ana.buttons.filter((label) => label.startsWith("✓"))).toEqual(["✓ 1 Never", "✓ 2 Sooner"]);
    expect(await shownOn(world, "2027-09-01")).toEqual(["Old-2", "Old-3"]);
  });

  test("the buttons of a deleted note say that it is gone", async () => {
    const { world, ana } = await withResurface({}, oldNotes(1));
    await runNow(world);
    await ana.say("/notes");
    await ana.press("1");
    await ana.press("Delete");
    await ana.press("Later");

    expect(ana.toasts.at(-1)).toBe("That note no longer exists.");
  });
});
