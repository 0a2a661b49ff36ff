import { expect, test } from "vitest";
import { startWorld } from "../../support/world.ts";
import { backUp, goBack, restoreOverLoss } from "./restoring.ts";

async function backedUp(...requests) {
  const world = await startWorld();
  for (const request of requests) await world.ana.say(request);

  const backup = await backUp(world);

  /** Restores, lets time pass until `until`, and returns what the bot said meanwhile. */
  async function saidAfterRestore(until, options) {
    const before = world.ana.texts.length;
    await goBack(world, backup, options);
    await world.passUntil(until);

    return world.ana.texts.slice(before);
  }

  return { world, ana: world.ana, saidAfterRestore };
}

test("a dose that rang and was confirmed does not ring again, and the next one does", async () => {
  const { world, ana, saidAfterRestore } = await backedUp("remind me every day at 13:00 to take insulin");
  await world.passUntil("2027-03-12T13:00");
  await ana.press(/Done/);

  expect(await saidAfterRestore("2027-03-13T12:59")).toEqual([]);

  await ana.say("/why");
  expect(ana.last.text).toMatch(/delivered/);
  await world.passUntil("2027-03-13T13:00");
  expect(ana.last.text).toContain("⏰ take insulin");
});

test("what fell due between the stop and the restore still rings, once", async () => {
  const { world, saidAfterRestore } = await backedUp("remind me every day at 13:00 to take insulin");
  await world.passUntil("2027-03-11T14:00");

  expect(await saidAfterRestore("2027-03-12T20:00", { time: "2027-03-12T15:00" })).toEqual([
    expect.stringContaining("take insulin"),
  ]);
});

test("an unanswered ring is not repeated, and its button still works", async () => {
  const { world, ana, saidAfterRestore } = await backedUp("remind me at 13:00 to call Dana");
  await world.passUntil("2027-03-10T13:00");
  const ring = ana.last;

  expect(await saidAfterRestore("2027-03-10T15:00")).toEqual([]);

  await ana.press(/Done/, ring);
  expect(world.sql("select status from tasks")).toEqual([{ status: "done" }]);
});

test("a snooze since the backup rings at its time", async () => {
  const { world, ana, saidAfterRestore } = await backedUp("remind me at 13:00 to call Dana");
  await world.passUntil("2027-03-10T13:00");
  await ana.say("in 2 hours", { replyTo: ana.last });

  expect(await saidAfterRestore("2027-03-10T14:59")).toEqual([]);

  await world.passUntil("2027-03-10T15:00");
  expect(ana.last.text).toContain("call Dana");
});

test("a snooze in the backup that has rung since is overdue, and does not ring again", async () => {
  const world = await startWorld();
  await world.ana.say("remind me at 13:00 to call Dana");
  await world.passUntil("2027-03-10T13:00");
  await world.ana.say("in 2 hours", { replyTo: world.ana.last });
  const backup = await backUp(world);
  await world.passUntil("2027-03-11T12:00");
  await world.ana.say("/today");
  const [before, today] = [world.ana.texts.length, world.ana.last.text];

  await goBack(world, backup);
  await world.ana.say("/today");

  expect(today).toContain("call Dana");
  expect(world.ana.texts.slice(before)).toEqual([today]);
});

test("nags that were under way in the backup do not come back after Done", async () => {
  const world = await startWorld();
  await world.ana.say("remind me at 13:00 to pay rent, nag me every 20 minutes until done");
  await world.passUntil("2027-03-10T13:05");
  const backup = await backUp(world);
  await world.passUntil("2027-03-10T13:20");
  await world.ana.press(/Done/);
  const before = world.ana.texts.length;

  await goBack(world, backup);
  await world.pass({ hours: 2 });

  expect(world.ana.texts).toHaveLength(before);
  expect(world.sql("select status from tasks")).toEqual([{ status: "done" }]);
});

test("a repeat that counts from completion counts from the Done since the backup", async () => {
  const { world, ana, saidAfterRestore } = await backedUp(
    "remind me to water the fern every 3 days after done",
  );
  const dueAt = () => world.sql("select due_at from tasks")[0].due_at;
  await world.passUntil(dueAt());
  await ana.press(/Done/);
  const next = dueAt();

  expect(await saidAfterRestore(next - 1)).toEqual([]);

  await world.passUntil(next);
  expect(ana.last.text).toContain("⏰ water the fern");
});

test("a reminder that was deleted before it rang is back, and rings", async () => {
  const { world, ana, saidAfterRestore } = await backedUp("remind me at 13:00 to call Dana");
  await ana.press("Undo");
  await world.passUntil("2027-03-10T14:00");

  expect(await saidAfterRestore("2027-03-10T15:00")).toEqual([expect.stringContaining("call Dana")]);
});

test.each([
  ["before", "2027-03-10T13:00"],
  ["after", "2027-03-10T12:30"],
])("a ring that Telegram never took, from %s the backup, is delivered", async (_when, backedUpAt) => {
  const world = await startWorld();
  await world.ana.say("remind me at 13:00 to call Dana");
  const before = world.ana.texts.length;

  world.telegram.fail(500, { times: 1000 });
  await world.passUntil(backedUpAt);
  const backup = await backUp(world);
  await world.passUntil("2027-03-10T13:05");
  await world.stop();
  world.telegram.heal();
  await goBack(world, backup);

  expect(world.ana.texts.slice(before)).toEqual([expect.stringContaining("⏰ call Dana")]);
});

test("a digest that was sent is neither repeated nor reported as missed", async () => {
  const { world, saidAfterRestore } = await backedUp("/note Album mastered", "digest every day at 8am");
  await world.passUntil("2027-03-12T08:30");

  expect(await saidAfterRestore("2027-03-13T07:00")).toEqual([]);
});

test("a task's notices are not repeated, and one that was finished stays so", async () => {
  const { world, ana, saidAfterRestore } = await backedUp(
    "/task invoice due today 15:00",
    "/task banner due tomorrow 17:00",
  );
  await world.passUntil("2027-03-10T15:00");
  await ana.press(/Done|✓/);
  await world.passUntil("2027-03-11T10:00");

  expect(await saidAfterRestore("2027-03-11T16:59")).toEqual([]);
  expect(world.sql("select status from tasks order by id")).toEqual([{ status: "done" }, { status: "open" }]);

  await world.passUntil("2027-03-11T17:00");
  expect(ana.last.text).toContain("banner");
});

test("with no record of what rang, it rings once more", async () => {
  const { world, saidAfterRestore } = await backedUp("remind me every day at 13:00 to stretch");
  await world.passUntil("2027-03-12T14:00");

  const said = await saidAfterRestore("2027-03-12T15:00", { how: restoreOverLoss });

  expect(said.filter((text) => text.includes("stretch"))).toHaveLength(1);
});
