import { expect, test } from "vitest";
import { z } from "zod";
import { startWorld } from "../support/world.ts";

async function why({ ana }, words = "/why") {
  await ana.say(words);

  return ana.last.text;
}

test("before anything is due, /why says so", async () => {
  expect(await why(await startWorld())).toContain("Nothing has come due yet");
});

test("delivered and late occurrences are listed newest first, with when they were due", async () => {
  const world = await startWorld();

  await world.ana.say("remind me at 1pm to stir\nremind me at 2pm to serve");
  await world.pass({ hours: 1 });
  await world.restart("2027-03-10T14:45");

  expect(await why(world)).toBe(
    "✅ serve\nDue today 14:00 · delivered 45 min late: the bot was not running\n\n✅ stir\nDue today 13:00 · delivered",
  );
});

test("a reminder that was late through Telegram's fault says so", async () => {
  const world = await startWorld();

  await world.ana.say("remind me at 1pm to stir");
  world.telegram.fail(500, { times: Infinity });
  await world.passUntil("2027-03-10T13:30");
  world.telegram.heal();
  world.clock.skip(60_000);
  await world.settle();

  expect(await why(world, "why was my reminder late?")).toMatch(/30 min late: Telegram/);
});

test("each skipped occurrence has its own reason", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every day at 8am to stretch");
  await ana.press("Edit");
  await ana.press("Skip next");
  await world.pass({ days: 1 });
  await ana.say("/pause for 1 day");
  await world.pass({ days: 1 });
  await world.restart("2027-03-14T12:00");

  const text = await why(world, "/why stretch");
  expect(text).toContain("Due Thu 11 Mar 08:00 · skipped: you skipped it");
  expect(text).toContain("Due Fri 12 Mar 08:00 · skipped: this chat was paused");
  expect(text).toContain("Due yesterday 08:00 · skipped: the bot was not running");
});

test.each(["why didn't I get my digest?", "Why didn’t my digest arrive", "/why digest"])(
  "“%s” explains the digest alone, with no model call",
  async (words) => {
    const world = await startWorld({ withModel: true });

    await world.ana.say("digest every day at 1pm");
    await world.ana.say("remind me at 2pm to stir");
    await world.restart("2027-03-10T20:00");

    const text = await why(world, words);
    expect(text).toContain("Due today 13:00 · skipped: the bot was not running");
    expect(text).toContain("next due tomorrow 13:00");
    expect(text).not.toContain("stir");
    expect(world.model.requests).toEqual([]);
  },
);

test("asking about a digest that was never set up says so", async () => {
  const world = await startWorld();

  await world.ana.say("remind me at 1pm to stir");
  await world.pass({ hours: 1 });

  expect(await why(world, "why didn't I get my digest?")).toMatch(/digest/i);
});

test("a schedule that is switched off is explained though nothing came due", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("digest every day at 1pm");
  await ana.say("/schedules");
  await ana.press("1");
  await ana.press("Disable");
  await world.pass({ hours: 2 });

  expect(await why(world, "why didn't I get my digest?")).toContain("switched off");
});

test("a silent run is shown as having had nothing to send", async () => {
  const world = await startWorld();

  await world.ana.say("every day at 1pm resurface my notes");
  await world.pass({ hours: 1 });
  expect(world.ana.texts).toHaveLength(1);

  expect(await why(world)).toContain("Due today 13:00 · nothing to send");
});

test("a failed run shows its error while it is retried, afterwards, and in /status", async () => {
  const forecast = {
    type: "forecast",
    title: "Forecast",
    description: "Always fails.",
    words: ["forecast"],
    config: z.object({}),
    run: () => Promise.reject(new Error("The barometer is stuck")),
  };
  const world = await startWorld({ jobTypes: [forecast] });

  await world.ana.say("forecast every day at 1pm");
  await world.pass({ hours: 1 });
  expect(await why(world)).toMatch(/trying again.*The barometer is stuck/);

  await world.pass({ hours: 1 });
  expect(await why(world)).toContain("Due today 13:00 · failed after 4 attempts: The barometer is stuck");

  await world.ana.say("/status");
  expect(world.ana.last.text).toMatch(/Failures.*: 1\n• today 13:00 .*The barometer is stuck/);
});

test("a send whose answer was lost is shown as uncertain", async () => {
  const world = await startWorld();

  await world.ana.say("remind me at 1pm to stir");
  world.telegram.fail("accept-then-reset");
  await world.pass({ hours: 1 });

  expect(await why(world)).toMatch(/Due today 13:00 · .*uncertain/);
});

test("a frequent reminder does not crowd this morning's digest out of /why", async () => {
  const world = await startWorld();

  await world.ana.say("digest every day at 1pm");
  await world.ana.say("remind me every 30 minutes to drink");
  await world.restart("2027-03-10T21:00");

  expect(await why(world)).toMatch(/digest\nDue today 13:00 · skipped/i);
});
