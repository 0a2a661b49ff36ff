import { expect, test } from "vitest";
import { ringsOf, ringTimes } from "../support/rings.ts";
import { startWorld } from "../support/world.ts";

test("editing the time moves the reminder, and Undo moves it back", async () => {
  const world = await startWorld();
  const { ana } = world;
  const request = await ana.say("remind me at 3pm to call Dana");

  await ana.edit(request, "remind me at 4pm to call Dana");
  expect(ana.last.text).toMatch(/Updated: call Dana\n.*16:00/);

  await ana.press("Undo");
  await world.pass({ days: 1 });
  expect(ringTimes(world)).toEqual(["03-10 15:00"]);
});

test("fixing a typo does not restart “in 20 minutes”", async () => {
  const world = await startWorld();
  const request = await world.ana.say("/remind in 20 minutes call Dnaa");

  await world.pass({ minutes: 5 });
  await world.ana.edit(request, "/remind in 20 minutes call Dana !high");
  await world.pass({ hours: 1 });

  expect(ringsOf(world)).toEqual([{ at: "03-10 12:20", text: "⏰ 🔴 call Dana" }]);
});

test("fixing a typo after the ring does not ring again", async () => {
  const world = await startWorld();
  const request = await world.ana.say("remind me at 3pm to call Dnaa");

  await world.pass({ hours: 4 });
  await world.ana.edit(request, "remind me at 3pm to call Dana");
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(["03-10 15:00"]);
});

test("fixing a typo keeps the answer to am or pm", async () => {
  const world = await startWorld();
  const { ana } = world;
  const request = await ana.say("remind me tomorrow at 7 to call Dnaa");

  await ana.press(/19:00|7 ?pm/);
  await ana.edit(request, "remind me tomorrow at 7 to call Dana");
  await world.pass({ days: 2 });

  expect(ringsOf(world)).toEqual([{ at: "03-11 19:00", text: "⏰ call Dana" }]);
});

test("fixing a typo keeps a priority that was set by button", async () => {
  const world = await startWorld();
  const { ana } = world;
  const request = await ana.say("remind me at 3pm to call Dnaa");

  await ana.press("Edit");
  await ana.press(/Make high/);
  await ana.edit(request, "remind me at 3pm to call Dana");

  expect(world.sql("select title, priority from tasks")).toEqual([{ title: "call Dana", priority: "high" }]);
});

test("editing a message that is being asked about leaves one reminder, whatever is pressed later", async () => {
  const world = await startWorld();
  const { ana } = world;
  const request = await ana.say("remind me tomorrow at 7 to run");
  const question = ana.last;
  const morning = question.buttons[0][0].callback_data;

  await ana.edit(request, "remind me tomorrow at 7pm to run");
  await ana.pressData(morning, question);
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(["03-11 19:00"]);
});

test("editing a list changes, adds and removes its reminders", async () => {
  const world = await startWorld();
  const { ana } = world;
  const request = await ana.say("remind me:\n- at 1pm stir\n- at 2pm taste\n- at 3pm serve");

  await ana.edit(request, "remind me:\n- at 1pm stir\n- at 4pm serve");
  await ana.edit(request, "remind me:\n- at 1pm stir\n- at 4pm serve\n- at 5pm wash up");
  await world.pass({ days: 1 });

  expect(ringsOf(world)).toEqual([
    { at: "03-10 13:00", text: "⏰ stir" },
    { at: "03-10 16:00", text: "⏰ serve" },
    { at: "03-10 17:00", text: "⏰ wash up" },
  ]);
});

test("editing one line does not bring back another that was deleted", async () => {
  const world = await startWorld();
  const { ana } = world;
  const request = await ana.say("remind me:\n- at 1pm stri\n- at 2pm taste");

  await ana.press("Undo");
  await ana.edit(request, "remind me:\n- at 1pm stir\n- at 2pm taste");
  await world.pass({ days: 1 });

  expect(ringsOf(world)).toEqual([{ at: "03-10 13:00", text: "⏰ stir" }]);
});

test("an edit turns a single time into a repeat", async () => {
  const world = await startWorld();
  const request = await world.ana.say("remind me at 3pm to stretch");

  await world.ana.edit(request, "remind me every day at 3pm to stretch");
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(["03-10 15:00", "03-11 15:00"]);
});

test("an edit that is no longer a request says that nothing changed", async () => {
  const world = await startWorld();
  const request = await world.ana.say("remind me at 3pm to call Dana");

  await world.ana.edit(request, "never mind");
  expect(world.ana.last.text).toContain("changed nothing");

  await world.pass({ days: 1 });
  expect(ringTimes(world)).toEqual(["03-10 15:00"]);
});

test("correcting a message that made nothing makes the reminder", async () => {
  const world = await startWorld();
  const request = await world.ana.say("rmnd me at 3pm to call Dana");

  await world.ana.edit(request, "remind me at 3pm to call Dana");
  await world.pass({ days: 1 });

  expect(ringsOf(world)).toEqual([{ at: "03-10 15:00", text: "⏰ call Dana" }]);
});

test("a day alone, in reply to a receipt, keeps the time of day", async () => {
  const { ana } = await startWorld();

  await ana.say("remind me at 5pm to stir");
  await ana.say("tomorrow", { replyTo: ana.last });

  expect(ana.last.text).toContain("Tomorrow 17:00");
});

test("undoing a new time leaves a reminder overdue since its old one", async () => {
  const world = await startWorld();
  const { ana } = world;
  const request = await ana.say("remind me at 1pm to stir");

  await world.passUntil("2027-03-10T13:30");
  await ana.edit(request, "remind me at 6pm to stir");
  await ana.press("Undo");
  await ana.say("/reminders");

  expect(ana.last.text).toContain("overdue since today 13:00");
});
