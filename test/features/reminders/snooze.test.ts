import { expect, test } from "vitest";
import { keepButton, labelsOf, ringsOf, ringTimes } from "../../support/rings.ts";
import { startWorld } from "../../support/world.ts";

async function afterRing(options) {
  const world = await startWorld(options);

  await world.ana.say("remind me in 1 hour to call Dana");
  await world.pass({ hours: 1 });

  return world;
}

test.each([
  ["10 minutes", "03-10 13:10"],
  ["1 hour", "03-10 14:00"],
  ["This evening", "03-10 19:00"],
  ["Tomorrow", "03-11 09:00"],
])("the button %s snoozes until %s, in the ring's own message", async (label, at) => {
  const world = await afterRing();
  const { ana } = world;

  await ana.press("💤 Snooze");
  await ana.press(label);
  expect(ana.texts).toHaveLength(2);
  expect(ana.last.text).toContain(at.slice(-5));

  await world.pass({ days: 1 });
  expect(ringsOf(world).slice(1)).toEqual([{ at, text: "⏰ call Dana" }]);
});

test.each([
  ["20 min", "03-10 13:20"],
  ["tomorrow 8am", "03-11 08:00"],
  ["remind me again in 2 hours", "03-10 15:00"],
  ["snooze 30 minutes", "03-10 13:30"],
])("the reply “%s” snoozes until %s", async (words, at) => {
  const world = await afterRing();

  await world.ana.say(words, { replyTo: world.ana.last });
  await world.pass({ days: 1 });

  expect(ringsOf(world).slice(1)).toEqual([{ at, text: "⏰ call Dana" }]);
  expect(world.sql("select id from tasks")).toHaveLength(1);
});

test("a bare number could be minutes or an hour of the day, so it is asked about", async () => {
  const world = await afterRing();

  await world.ana.say("5", { replyTo: world.ana.last });
  expect(world.ana.buttons).toEqual(["5 min", "Today 17:00", "Cancel"]);

  await world.ana.press("5 min");
  await world.pass({ days: 1 });
  expect(ringTimes(world)).toEqual(["03-10 13:00", "03-10 13:05"]);
});

test("the reply “done” finishes the reminder", async () => {
  const world = await afterRing();

  await world.ana.say("Done!", { replyTo: world.ana.last });

  expect(world.sql("select status from tasks")).toEqual([{ status: "done" }]);
});

test("a time typed under the snooze menu snoozes, and the menu closes", async () => {
  const world = await afterRing();
  const { ana } = world;
  const ring = ana.last;

  await ana.press("💤 Snooze");
  await ana.say("4pm");
  expect(labelsOf(ring)).not.toContain("10 minutes");

  await world.pass({ days: 1 });
  expect(ringTimes(world)).toEqual(["03-10 13:00", "03-10 16:00"]);
});

test("a reply under the snooze menu of one of several moves only that one", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me at 1pm to call Dana\nremind me at 1pm to stir");
  await world.pass({ hours: 1 });
  await ana.press("💤 2");
  await ana.say("4pm", { replyTo: ana.last });
  await world.pass({ days: 1 });

  expect(ringsOf(world).slice(1)).toEqual([{ at: "03-10 16:00", text: "⏰ stir" }]);
});

test("a snooze that needs am or pm is asked about", async () => {
  const world = await afterRing();

  await world.ana.say("tomorrow at 7", { replyTo: world.ana.last });
  await world.ana.press(/19:00|7 ?pm/);
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(["03-10 13:00", "03-11 19:00"]);
});

test("This evening is not offered at night, and a snooze rings in quiet hours", async () => {
  const world = await afterRing({ now: "2027-03-10T21:30" });

  await world.ana.press("💤 Snooze");
  expect(world.ana.buttons).not.toContain("This evening");

  await world.ana.press("1 hour");
  await world.pass({ days: 1 });
  expect(ringTimes(world)).toEqual(["03-10 22:30", "03-10 23:30"]);
});

test("a snooze pressed twice rings once, also across a restart", async () => {
  const world = await afterRing();

  await world.ana.press("💤 Snooze");
  const snooze = keepButton(world.ana, "10 minutes");
  await snooze();
  await snooze();
  await world.restart();
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 13:00", "03-10 13:10"]);
});

test.each(["Undo", "✓ Done"])("%s after a snooze stops it from ringing", async (label) => {
  const world = await afterRing();

  for (const button of ["💤 Snooze", "1 hour", label]) await world.ana.press(button);
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 13:00"]);
});

test("deleting a snoozed reminder stops it from ringing", async () => {
  const world = await afterRing();

  for (const button of ["💤 Snooze", "1 hour", "Edit", "Delete"]) await world.ana.press(button);
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 13:00"]);
});

test("a new time replaces a snooze", async () => {
  const world = await afterRing();

  for (const button of ["💤 Snooze", "1 hour", "Edit", "Change time"]) await world.ana.press(button);
  await world.ana.say("6pm");
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 13:00", "03-10 18:00"]);
});

test("snoozing a monthly reminder moves only that occurrence", async () => {
  const world = await startWorld({ now: "2027-03-31T12:00" });
  const { ana } = world;

  await ana.say("remind me on the 1st of every month to pay rent");
  await world.passUntil("2027-04-01T09:00");
  await ana.say("20 minutes", { replyTo: ana.last });
  await world.passUntil("2027-05-01T12:00");

  expect(ringTimes(world)).toEqual(["04-01 09:00", "04-01 09:20", "05-01 09:00"]);
});

test("a snooze onto the next occurrence rings once, and calls nothing missed", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 9am to stretch");
  await world.passUntil("2027-03-11T09:00");
  await world.ana.press("💤 Snooze");
  await world.ana.press("Tomorrow");
  await world.pass({ days: 1 });

  expect(ringsOf(world).slice(1)).toEqual([{ at: "03-12 09:00", text: "⏰ stretch" }]);
});

test("“snooze 10 min” and “done”, typed straight after a ring, answer it", async () => {
  const world = await afterRing();

  await world.ana.say("snooze 10 min");
  await world.pass({ minutes: 10 });
  await world.ana.say("done");

  expect(ringTimes(world)).toEqual(["03-10 13:00", "03-10 13:10"]);
  expect(world.sql("select status from tasks")).toEqual([{ status: "done" }]);
});

async function snoozeEachMorning(world, days, times) {
  for (const [index, day] of days.entries()) {
    await world.passUntil(`2027-03-${day}T08:00`);
    await world.ana.say(times[index], { replyTo: world.ana.last });
  }
}

const offers = ({ telegram }) => telegram.events.filter(({ text }) => text?.includes("three times running"));

test("three snoozes to the same time bring an offer that moves the repeat", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 8am to stretch");
  await snoozeEachMorning(world, [11, 12], ["10am", "10am"]);
  expect(offers(world)).toEqual([]);

  await snoozeEachMorning(world, [13], ["10am"]);
  await world.ana.press("Move to 10:00");
  await world.passUntil("2027-03-14T12:00");

  expect(ringTimes(world).slice(4)).toEqual(["03-13 08:00", "03-13 10:00", "03-14 10:00"]);
});

test("the offer to move is made once, and not for snoozes to different times", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 8am to stretch");
  await snoozeEachMorning(world, [11, 12, 13], ["2pm", "10am", "10am"]);
  expect(offers(world)).toEqual([]);

  await snoozeEachMorning(world, [14], ["10am"]);
  await world.ana.press("Leave it");
  await snoozeEachMorning(world, [15, 16, 17], ["10am", "10am", "10am"]);
  expect(offers(world)).toHaveLength(1);
});
