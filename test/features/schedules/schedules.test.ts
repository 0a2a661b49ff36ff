import { describe, expect, test } from "vitest";
import { dataOf, digestsOf, openSchedule, runNow, runsOf } from "../../support/schedules.ts";
import { numbered, seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

async function withDigest() {
  const world = await startWorld();
  await world.ana.say("digest every day at 8am");

  return { world, ana: world.ana };
}

describe("the list", () => {
  test("an empty list says what to type", async () => {
    const { ana } = await startWorld();
    await ana.say("/schedules");

    expect(ana.last.text).toContain("/new");
  });

  test("it is paged within one message", async () => {
    const world = await startWorld();
    const { ana } = world;
    for (const fields of numbered(17, (n) => ({ name: `Job ${n}`, cron: `${n} 8 * * *` })))
      await seedSchedule(world, fields);

    await ana.say("/schedules");
    const count = ana.texts.length;
    expect(ana.last.text).toContain("17 schedules");
    expect(ana.buttons).not.toContain("‹ Previous");

    await ana.press("Next ›");
    const lastPage = dataOf(ana.last, "Next ›");
    await ana.press("Next ›");
    expect(ana.buttons).toEqual(["17", "‹ Previous"]);

    await ana.press("17");
    await ana.press("Delete");
    await ana.pressData(lastPage);
    expect(ana.last.text).toContain("16. Job 16");
    expect(ana.texts).toHaveLength(count);
  });

  test("a name with markup, emoji and CJK arrives as typed", async () => {
    const world = await startWorld();
    const name = "Ana <ana@example.com> & *co* 👩‍👩‍👧 日報";
    await seedSchedule(world, { name });

    expect(await runNow(world)).toContain(name);
    expect(world.ana.texts.at(-2)).toContain(name);
  });
});

describe("the card", () => {
  test("it shows the rule, the next times, the last run and its buttons", async () => {
    const { world, ana } = await withDigest();
    await world.passUntil("2027-03-11T09:00");
    await openSchedule(ana);

    expect(ana.last.text.split("\n")).toEqual([
      "Digest · on",
      "Every day at 08:00 (Europe/Berlin)",
      "Next: tomorrow 08:00 · Sat 13 Mar 08:00 · Sun 14 Mar 08:00",
      "Last: today 08:00, delivered",
    ]);
    expect(ana.buttons).toEqual(expect.arrayContaining(["Run now", "Disable", "Edit", "History", "Delete"]));
  });

  test("Run now sends it at once and leaves the timed run alone", async () => {
    const { world, ana } = await withDigest();
    await ana.press("Run now");
    await world.passUntil("2027-03-11T09:00");

    expect(digestsOf(ana).map(({ at }) => at)).toEqual(
      ["2027-03-10T12:00", "2027-03-11T08:00"].map(world.instant),
    );
  });

  test("a disabled schedule is silent, and does not catch up when enabled", async () => {
    const { world, ana } = await withDigest();
    await openSchedule(ana);
    await ana.press("Disable");
    expect(ana.last.text).toContain("Digest · off");
    expect(ana.last.text).not.toContain("Next:");

    await world.passUntil("2027-03-12T09:00");
    await ana.press("Enable");
    await world.passUntil("2027-03-13T09:00");
    expect(digestsOf(ana).map(({ at }) => at)).toEqual([world.instant("2027-03-13T08:00")]);
  });

  test("a disabled schedule can be run by hand", async () => {
    const { ana } = await withDigest();
    await openSchedule(ana);
    await ana.press("Disable");
    await ana.press("Run now");

    expect(digestsOf(ana)).toHaveLength(1);
  });

  test("Delete stops it, and Undo brings it back", async () => {
    const { world, ana } = await withDigest();
    await openSchedule(ana);
    await ana.press("Delete");
    await world.passUntil("2027-03-11T09:00");

    await ana.press("Undo");
    await world.passUntil("2027-03-12T09:00");
    expect(digestsOf(ana).map(({ at }) => at)).toEqual([world.instant("2027-03-12T08:00")]);
  });

  test("History opens a run to its status, duration and counts", async () => {
    const { world, ana } = await withDigest();
    await ana.say("/note Buy compost");
    await world.passUntil("2027-03-20T09:00");

    await openSchedule(ana);
    await ana.press("History");
    expect(ana.last.text).toContain("1. ✅ today 08:00, delivered");

    await ana.press("Next ›");
    await ana.press("10");
    expect(ana.last.text).toContain("Thu 11 Mar 08:00");
    expect(ana.last.text).toMatch(/success[\s\S]*Took .*1 attempt[\s\S]*notes 1/);
  });

  test("asking twice makes one schedule", async () => {
    const { world, ana } = await withDigest();
    await ana.say("send me a digest daily at 08:00");

    expect(ana.last.text).toContain("Already set");
    expect(world.sql("select id from schedules")).toHaveLength(1);
  });
});

describe("stale and double presses", () => {
  async function pressTwice(ana, label) {
    const card = ana.last;
    const data = dataOf(card, label);

    await ana.pressData(data, card);
    await ana.pressData(data, card);
  }

  test("Run now twice runs once", async () => {
    const { world, ana } = await withDigest();
    await pressTwice(ana, "Run now");

    expect(runsOf(world)).toHaveLength(1);
  });

  test("Disable twice stays disabled", async () => {
    const { ana } = await withDigest();
    await openSchedule(ana);
    await pressTwice(ana, "Disable");

    expect(ana.last.text).toContain("Digest · off");
  });

  test("Delete twice keeps its Undo, and Undo twice restores once", async () => {
    const { world, ana } = await withDigest();
    await openSchedule(ana);
    await pressTwice(ana, "Delete");
    await pressTwice(ana, "Undo");

    expect(ana.last.text).toContain("Restored: Digest");
    expect(world.sql("select deleted_at from schedules")).toEqual([{ deleted_at: null }]);
  });

  test("the buttons of a deleted schedule say that it is gone", async () => {
    const { world, ana } = await withDigest();
    await openSchedule(ana);
    const stale = ana.last;
    await openSchedule(ana);
    await ana.press("Delete");

    for (const label of ["Run now", "Disable", "Edit", "History", "Delete"]) await ana.press(label, stale);

    expect(ana.toasts).toEqual(Array(5).fill("That schedule no longer exists."));
    expect(runsOf(world)).toEqual([]);
  });

  test("an old Undo does not wipe out a later change", async () => {
    const { world, ana } = await withDigest();
    const receipt = ana.last;
    await openSchedule(ana);
    await ana.press("Disable");
    await ana.press("Undo", receipt);

    expect(ana.toasts.at(-1)).toContain("changed since");
    expect(world.sql("select deleted_at from schedules")).toEqual([{ deleted_at: null }]);
  });

  test("a button from another version of the bot is out of date", async () => {
    const { ana } = await withDigest();
    for (const data of ["gone:1", "run", "run:x", "schedules:-1"]) await ana.pressData(data);

    expect(ana.toasts).toEqual(Array(4).fill(expect.stringContaining("out of date")));
  });
});
