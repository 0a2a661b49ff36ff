import { expect, test } from "vitest";
import { ringsOf, ringTexts, ringTimes } from "../support/rings.ts";
import { startWorld } from "../support/world.ts";

async function withMorningDigest() {
  const world = await startWorld({ now: "2027-03-10T07:50" });

  await world.ana.say("/note The pitch deck is due on Friday");
  await world.ana.say("digest every day at 8am");

  return world;
}

test("a missed reminder is delivered however late, and missed repeats collapse into one", async () => {
  const world = await startWorld();

  await world.ana.say("remind me at 3pm to call Dana");
  await world.ana.say("remind me every day at 8am to stretch");
  await world.restart("2027-03-20T12:00");
  await world.restart();

  expect(ringTexts(world)).toEqual([
    [
      "🌙 While I was away\n",
      "⏰ 2 reminders",
      "1. call Dana · late, was due Wed 10 Mar 15:00",
      "2. stretch · late, was due today 08:00 · 9 earlier missed",
    ].join("\n"),
  ]);
});

test("a restart that missed nothing says nothing", async () => {
  const world = await startWorld();

  await world.ana.say("remind me at 3pm to call Dana");
  await world.restart("2027-03-10T14:00");

  expect(world.ana.texts).toHaveLength(1);
});

test("down from 07:50 to 13:00, the 08:00 digest is sent once, marked late", async () => {
  const world = await withMorningDigest();

  await world.restart("2027-03-10T13:00");
  await world.restart();

  expect(world.ana.texts.slice(2)).toEqual([expect.stringMatching(/Late.*today 08:00.*pitch deck/s)]);
});

test("a digest that is too late is listed with the late reminders in one message, and Run now sends it", async () => {
  const world = await withMorningDigest();
  const { ana } = world;

  await ana.say("remind me at 3pm to call Dana");
  await world.restart("2027-03-10T20:00");
  expect(ana.texts.slice(3)).toEqual([
    expect.stringMatching(/While I was away.*call Dana · late.*digest · due today 08:00/is),
  ]);

  await ana.press("✓ 1");
  await ana.press("Run now");
  expect(ana.last.text).toContain("pitch deck");
});

test("the late limit can be raised", async () => {
  const world = await withMorningDigest();

  await world.ana.say("/settings");
  await world.ana.press("Late limit");
  await world.ana.say("13 hours");
  await world.restart("2027-03-10T20:00");

  expect(world.ana.last.text).toMatch(/Late.*pitch deck/s);
});

test("down from 10:00 to 22:10, five schedules due at 11:00 do not run, and one message offers each", async () => {
  const world = await startWorld({ now: "2027-03-10T10:00" });
  const { ana } = world;

  await ana.say("/note The pitch deck is due on Friday");
  for (const days of ["day", "weekday", "Wednesday", "Wed and Fri", "Mon and Wed"]) {
    await ana.say(`digest every ${days} at 11am`);
  }
  await world.restart("2027-03-10T22:10");

  expect(ana.texts.slice(6)).toEqual([expect.stringContaining("While I was away")]);
  expect(ana.buttons).toEqual(Array(5).fill(expect.stringContaining("Run now")));
  expect(new Set(ana.buttons).size).toBe(5);
  expect(world.sql("select status from runs where subject = 'schedule'")).toEqual(
    Array(5).fill({ status: "skipped" }),
  );
});

test("a request sent while the bot was down counts from when it was sent", async () => {
  const world = await startWorld();

  await world.stop();
  await world.ana.say("remind me in 10 minutes to stir");
  await world.ana.say("remind me in 2 hours to serve");
  await world.restart("2027-03-10T12:30");
  await world.pass({ hours: 3 });

  expect(ringsOf(world)).toEqual([
    { at: "03-10 12:30", text: expect.stringContaining("stir · late, was due today 12:10") },
    { at: "03-10 14:00", text: "⏰ serve" },
  ]);
});

test("“tomorrow”, sent while the bot was down overnight, is the day after it was sent", async () => {
  const world = await startWorld({ now: "2027-03-10T22:00" });

  await world.stop();
  await world.ana.say("remind me tomorrow at 9am to call Dana");
  await world.restart("2027-03-11T07:00");
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(["03-11 09:00"]);
});

test("redelivered updates change nothing twice, also after a restart", async () => {
  const world = await startWorld();
  const { ana, telegram } = world;

  await ana.say("remind me in 20 minutes to stir");
  await world.pass({ minutes: 5 });
  telegram.redeliver(1);
  await world.settle();
  await world.stop();
  telegram.redeliver(1);
  await world.start();
  await world.pass({ hours: 1 });

  expect(ana.texts).toHaveLength(2);
  expect(ringTimes(world)).toEqual(["03-10 12:20"]);
});

test.each([5, 1000])("updates are still read when their ids start anew at %s", async (id) => {
  const world = await startWorld();

  await world.ana.say("remind me at 1pm to stir");
  world.telegram.restartUpdateIds(id);
  await world.ana.say("remind me at 2pm to serve");
  await world.pass({ hours: 2 });

  expect(ringTexts(world)).toEqual(["⏰ stir", "⏰ serve"]);
});

test("a clock that steps back rings nothing twice and nothing early", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 1pm to stretch");
  await world.ana.say("remind me at 2pm to call Dana");
  await world.passUntil("2027-03-10T13:30");
  await world.jumpTo("2027-03-10T11:00");
  await world.restart();
  await world.passUntil("2027-03-11T13:30");

  expect(ringTimes(world)).toEqual(["03-10 13:00", "03-10 14:00", "03-11 13:00"]);
});

test("a clock that steps forward rings what it passed once, and keeps the beat", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every hour to drink");
  await world.jumpTo("2027-03-10T17:30");
  await world.pass({ hours: 1 });

  expect(ringsOf(world)).toEqual([
    { at: "03-10 17:30", text: expect.stringContaining("late, was due today 17:00 · 4 earlier missed") },
    { at: "03-10 18:00", text: "⏰ drink · missed today 17:00 (not confirmed)" },
  ]);
});

test("a clock that was a year fast for a moment does not silence a repeat for that year", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 1pm to stretch");
  await world.jumpTo("2028-03-10T12:00");
  await world.jumpTo("2027-03-10T12:05");

  // With nothing due, the step is noticed only at the next tick.
  world.clock.skip(1000);
  await world.settle();
  await world.passUntil("2027-03-11T14:00");

  expect(ringsOf(world).at(-1)).toEqual({
    at: "03-11 13:00",
    text: "⏰ stretch · missed yesterday 13:00 (not confirmed)",
  });
});

test("a reminder further ahead than setTimeout can wait rings on time", async () => {
  const world = await startWorld();

  await world.ana.say("remind me in 40 days to renew the pass");
  await world.jumpTo("2027-04-19T11:59");
  expect(ringsOf(world)).toEqual([]);

  await world.pass({ minutes: 1 });
  expect(ringsOf(world)).toEqual([{ at: "04-19 12:00", text: "⏰ renew the pass" }]);
});

test("a repeat asked for while the bot was down names the time that has passed, and rings for it", async () => {
  const world = await startWorld();
  await world.ana.say("/help");
  await world.stop();

  world.ana.raw.say("remind me every day at 1pm to stretch");
  await world.jumpTo("2027-03-10T14:00");
  await world.start();

  const [, receipt, ring] = world.ana.texts;
  expect(receipt).toContain("Next: today 13:00 (due already) · tomorrow 13:00 · Fri 12 Mar 13:00");
  expect(ring).toBe("⏰ stretch · late, was due today 13:00");
});
