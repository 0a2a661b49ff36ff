import { expect, test } from "vitest";
import { ringTimes } from "../support/rings.ts";
import { startWorld } from "../support/world.ts";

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

test("nags wait out quiet hours and arrive as one, though the chosen time rings", async () => {
  const world = await startWorld();

  await world.ana.say(REQUEST.replace("3pm", "11pm"));
  expect(world.ana.last.text).toContain("quiet hours");

  await world.pass({ days: 1 });
  expect(ringTimes(world)).toEqual(["03-10 23:00", "03-11 08:00"]);
});

test("Done in the night cancels the nag that is held", async () => {
  const world = await startWorld();

  await world.ana.say(REQUEST.replace("3pm", "11pm"));
  await world.passUntil("2027-03-10T23:40");
  await world.ana.press("✓ Done");
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 23:00"]);
});

test("Stop nagging also stops the nag that is held", async () => {
  const world = await startWorld();

  await world.ana.say(REQUEST.replace("3pm", "11pm"));
  await world.passUntil("2027-03-10T23:40");
  await world.ana.press("Edit");
  await world.ana.press("Stop nagging");
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-10 23:00"]);
});

test.each(["off", "1am to 6am"])("with quiet hours set to %s, nags go on at 23:00", async (hours) => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("/settings");
  await ana.press("Quiet hours");
  await ana.say(hours);
  await ana.say(REQUEST.replace("3pm", "11pm"));
  await world.passUntil("2027-03-10T23:20");

  expect(ringTimes(world)).toEqual(["03-10 23:00", "03-10 23:15"]);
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
