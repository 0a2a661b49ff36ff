import { expect, test } from "vitest";
import { setPreferences } from "../../../src/chat/workspace/operations.ts";
import { inWorkspace } from "../../../src/engine/scope.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import { ringTimes } from "../../support/rings.ts";
import { timesHeard } from "../../support/rules.ts";
import { startWorld } from "../../support/world.ts";

const REQUEST = "remind me at 3pm to send the invoice, nag me every 15 minutes until it's done";

test("a nag repeats until Done is pressed on any of its messages", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say(REQUEST);
  expect(ana.last.text).toMatch(/^✅ send the invoice\n.*every 15 min/s);

  await world.passUntil("2027-03-10T15:35");
  await ana.press("✓ Done", ana.messages[1]);
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 15:00", "03-10 15:15", "03-10 15:30"]);
});

test.each([
  ["", 13, "03-10 18:00"],
  [" for 1 hour", 5, "03-10 16:00"],
  [" until 4pm", 5, "03-10 16:00"],
])("an ignored nag%s ends", async (ending, count, last) => {
  const world = await startWorld();

  await world.ana.say(ending ? REQUEST.replace(" until it's done", ending) : REQUEST);
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toHaveLength(count);
  expect(ringTimes(world).at(-1)).toBe(last);
});

test("a snooze silences the nag until it rings again", async () => {
  const world = await startWorld();

  await world.ana.say(REQUEST);
  await world.passUntil("2027-03-10T15:00");
  await world.ana.say("1 hour", { replyTo: world.ana.last });
  await world.passUntil("2027-03-10T16:20");

  expect(ringTimes(world)).toEqual(["03-10 15:00", "03-10 16:00", "03-10 16:15"]);
});

test("nags ring through quiet hours, and end when the receipt says", async () => {
  const world = await startWorld();

  await world.ana.say("every day at 10:30pm inject insulin, nag me every 20 minutes until done");
  expect(world.ana.last.text).toMatch(/Nags every 20 min until done, for up to 4 h$/);

  await world.pass({ days: 1 });
  expect(ringTimes(world)).toHaveLength(13);
  expect(ringTimes(world).slice(0, 2)).toEqual(["03-10 22:30", "03-10 22:50"]);
  expect(ringTimes(world).at(-1)).toBe("03-11 02:30");
});

test("Stop nagging ends the nags that are under way", async () => {
  const world = await startWorld();

  await world.ana.say(REQUEST);
  await world.passUntil("2027-03-10T15:20");
  await world.ana.press("Edit");
  await world.ana.press("Stop nagging");
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 15:00", "03-10 15:15"]);
});

test.each([
  ["downtime", (world) => world.restart("2027-03-11T09:00")],
  ["a pause", (world) => world.ana.say("/pause until tomorrow 9am")],
])("no nag comes after its end because of %s", async (_, interrupt) => {
  const world = await startWorld();

  await world.ana.say(REQUEST);
  await world.passUntil("2027-03-10T15:05");
  await interrupt(world);
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 15:00"]);
});

test.each([
  ["ends", [], ["03-12 09:00", "03-12 09:15", "03-12 09:30"]],
  ["is ended early", ["/resume"], ["03-11 12:00", "03-11 12:15", "03-11 12:30"]],
])("a reminder that a pause held starts nagging when the pause %s", async (_, said, times) => {
  const world = await startWorld();

  await world.ana.say(REQUEST.replace("until it's done", "for 30 minutes"));
  await world.ana.say("/pause until Friday 9am");
  await world.passUntil("2027-03-11T12:00");
  for (const words of said) await world.ana.say(words);
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(times);
});

test("downtime does not pile nags up", async () => {
  const world = await startWorld();

  await world.ana.say(REQUEST);
  await world.passUntil("2027-03-10T15:05");
  await world.restart("2027-03-10T16:20");
  await world.passUntil("2027-03-10T16:35");

  expect(ringTimes(world)).toEqual(["03-10 15:00", "03-10 16:20", "03-10 16:30"]);
});

test("each occurrence of a repeat nags anew", async () => {
  const world = await startWorld();

  await world.ana.say(
    "remind me every day at 9am to take the pills, nag me every 15 minutes until it's done",
  );
  await world.passUntil("2027-03-11T09:20");
  await world.ana.press("✓ Done");
  await world.passUntil("2027-03-12T09:20");

  expect(ringTimes(world)).toEqual(["03-11 09:00", "03-11 09:15", "03-12 09:00", "03-12 09:15"]);
});

test("asking to be nagged in reply to a ring nags about that reminder", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me at 3pm to send the invoice");
  await world.passUntil("2027-03-10T15:00");
  await ana.say("nag me every 15 minutes until it's done", { replyTo: ana.last });
  await world.passUntil("2027-03-10T15:35");

  expect(ringTimes(world)).toEqual(["03-10 15:00", "03-10 15:15", "03-10 15:30"]);
  expect(world.sql("select title from tasks")).toEqual([{ title: "send the invoice" }]);
});

test("a warning that was asked for comes in quiet hours, and an automatic one waits", async () => {
  const world = await startWorld();
  await world.ana.say("/task file taxes due Saturday");

  inWorkspace(world.core, 1, (scope) => {
    setPreferences(scope, { dayParts: { morning: "06:00" } });
    saveTask(scope, { id: 1, policy: { kind: "custom", daysBefore: [2] } });
  });
  await world.ana.say("/task book flights due Saturday");
  await world.passUntil("2027-03-12T12:00");

  expect(timesHeard(world, /^🔔/)).toEqual(["03-11 06:00", "03-12 08:00"]);
});

test("“and nag me until done” leaves a daily reminder daily", async () => {
  const { ana } = await startWorld();
  await ana.say("remind me every day at 9pm to take zinc and nag me until done");
  await ana.press("Nag every 15 min");

  expect(ana.texts.join()).toMatch(/✅ take zinc\nEvery day at 21:00.*every 15 min/s);
});
