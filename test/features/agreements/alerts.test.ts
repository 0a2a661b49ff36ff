import { expect, test } from "vitest";
import { ANA, BO, startWorld } from "../../support/world.ts";

const PILLS = "remind me every day at 11pm to take my pills and tell Bo if I haven't after 30 minutes";

async function startWatched() {
  const world = await startWorld();
  const { ana, bo } = world;

  await bo.say("/start");
  await ana.say(PILLS);
  expect(ana.last.text).toContain("Nobody is told yet. I have asked Bo");
  await bo.press("Agree");

  return {
    ...world,
    world,
    alarms: () => bo.texts.filter((text) => /^(🚨|⚠️)/.test(text)),
    ring: () => ana.messages.findLast(({ text }) => text.startsWith("⏰")),
  };
}

test("Bo is told at night, and hears how it went on", async () => {
  const { world, ana, bo, alarms, ring } = await startWatched();

  await world.passUntil("2027-03-10T23:29");
  expect(alarms()).toEqual([]);
  await world.pass({ minutes: 1 });
  expect(bo.last.text).toMatch(/^🚨 No answer from Ana: take my pills\nIt was delivered today 23:00/i);
  expect(ana.last.text).toContain("I told Bo");

  await world.pass({ minutes: 5 });
  await ana.say("done");
  expect(bo.last.text).toMatch(/^✅ All clear: Ana marked take my pills done today 23:35/i);
  await ana.say("/why pills");
  expect(ana.last.text).toContain(
    "Bo was told today 23:30 that it had no answer. The all-clear followed today 23:35",
  );

  await ana.say("undo");
  await world.pass({ minutes: 1 });
  expect(alarms()).toHaveLength(2);

  // A snooze starts the wait anew when it ends.
  await world.passUntil("2027-03-11T23:25");
  await ana.press("💤 10 min", ring());
  await world.passUntil("2027-03-12T00:04");
  expect(alarms()).toHaveLength(2);
  await world.pass({ minutes: 1 });
  expect(alarms()).toHaveLength(3);
  await ana.say("skip", { replyTo: ring() });
  expect(bo.last.text).toContain("was skipped this time");

  await world.passUntil("2027-03-12T23:10");
  await ana.press("✓ Done", ring());
  await ana.say("/pause 2 days");
  await world.passUntil("2027-03-15T12:00");
  expect(bo.texts.filter((text) => text.startsWith("⏸"))).toHaveLength(1);
  await ana.say("/why pills");
  expect(ana.last.text).toContain("No alert, as it was done.");

  await ana.say("stop telling Bo");
  await world.pass({ days: 1 });
  expect(alarms()).toHaveLength(3);
});

test("an outage raises no false alarm", async () => {
  const { world, ana, bo, telegram, alarms, ring } = await startWatched();

  // The bot is down at the time of the ring.
  await world.restart("2027-03-11T01:00");
  await world.passUntil("2027-03-11T01:29");
  expect(alarms()).toEqual([]);

  // Done waits at Telegram while the deadline passes.
  await world.stop();
  await world.jumpTo("2027-03-11T03:00");
  ana.raw.say("done", { replyTo: ring() });
  await world.start();
  await world.pass({ hours: 1 });
  expect(alarms()).toEqual([]);

  // Telegram takes no messages.
  await world.passUntil("2027-03-11T22:59");
  telegram.fail(500, { times: Infinity });
  await world.passUntil("2027-03-11T23:32");
  telegram.heal();
  await world.pass({ minutes: 25 });
  expect(alarms()).toEqual([]);
  await world.pass({ minutes: 10 });
  expect(bo.last.text).toContain("No answer from Ana");
});

test("a ring that cannot be delivered is told as that, and so is an alert that cannot", async () => {
  const { world, ana, bo } = await startWatched();

  await ana.block();
  await world.passUntil("2027-03-10T23:30");
  expect(bo.last.text).toMatch(/^⚠️ I could not deliver a reminder to Ana: take my pills/i);
  await ana.unblock();
  expect(bo.last.text).toContain("has now reached Ana");
  await ana.press("✓ Done");
  expect(bo.last.text).toContain("All clear");

  await bo.block();
  await world.passUntil("2027-03-11T23:30");
  expect(ana.last.text).toContain("I could not reach Bo");
});

test("an alert goes on an existing reminder, in a group, or on a reminder for Bo, and needs the agreement", async () => {
  const world = await startWorld();
  const { ana, bo } = world;
  const family = { id: -500, type: "group" };
  const [anaThere, boThere] = [ANA, BO].map((user) => world.chat({ user, ...family }));

  // Bo has never opened the private chat.
  await boThere.say("/help");
  await anaThere.say("/remind at 1pm to feed the cat, tell Bo if nobody answers after 10 minutes");
  expect(anaThere.last.text).toContain("I can’t write to Bo until they open their chat");
  await world.passUntil("2027-03-10T13:15");
  await anaThere.say("/why cat");
  expect(anaThere.last.text).toContain("No alert, as Bo had not agreed.");

  await bo.say("/start");
  await bo.press(
    "Agree",
    bo.messages.find(({ text }) => text.includes("would like")),
  );
  await anaThere.say("/remind at 2pm to lock up, tell Bo if nobody answers after 10 minutes");
  await world.passUntil("2027-03-10T14:10");
  expect(bo.last.text).toMatch(/No answer from .+: lock up/i);

  await ana.say("remind me to stretch and tell Bo if I haven't by 9pm");
  expect(ana.last.text).toContain("Say how long to wait");

  await ana.say("remind me at 3pm to take the insulin");
  await ana.say("tell Dana if I haven't after 20 minutes");
  expect(ana.last.text).toContain("I know nobody called Dana");
  await ana.say("tell Bo if I haven't taken the insulin after 5 minutes");
  expect(ana.last.text).toContain("I tell Bo if it has no answer after 5 min");
  await world.passUntil("2027-03-10T15:01");
  await bo.say("no more alerts from Ana");
  await world.pass({ minutes: 10 });
  expect(bo.texts.join()).not.toContain("insulin");

  await ana.say("remind Bo at 4pm to rest and tell me if he hasn't after 15 minutes");
  await bo.press("Agree");
  await world.passUntil("2027-03-10T16:15");
  expect(ana.last.text).toMatch(/No answer from Bo: rest/i);
});

test("a press that waits at Telegram is read first, and a bot that cannot read says so", async () => {
  const { world, ana, bo, telegram, alarms, ring } = await startWatched();
  const goDeaf = () => {
    telegram.fail(500, { method: "getUpdates", times: Infinity });
    // This ends the poll that is open.
    return bo.say("thanks");
  };

  await world.passUntil("2027-03-10T23:29");
  await goDeaf();
  await world.pass({ minutes: 1, seconds: 30 });
  // Any earlier, and the waits of settling would use up the time for which Telegram keeps a press.
  ana.raw.press("✓ Done", ring());
  telegram.heal();
  await world.settle();
  await world.pass({ minutes: 40 });
  expect(ring().text).toContain("done");
  expect(alarms()).toEqual([]);

  await world.passUntil("2027-03-11T23:29");
  await goDeaf();
  await world.passUntil("2027-03-12T00:01");
  expect(alarms()).toEqual([expect.stringContaining("I can’t tell whether Ana has answered")]);
});
