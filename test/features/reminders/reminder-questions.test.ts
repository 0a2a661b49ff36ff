import { expect, test } from "vitest";
import { keepButton, ringsOf, ringTimes } from "../../support/rings.ts";
import { startWorld } from "../../support/world.ts";

test("04/05 is asked once, and the answer is remembered through a restart", async () => {
  const world = await startWorld();
  const { ana, bo } = world;

  await ana.say("remind me on 04/05 to renew the pass");
  expect(world.sql("select id from tasks")).toEqual([]);

  await ana.press(/4 May/);
  expect(ana.last.text).toContain("4 May");

  await world.restart();
  await ana.say("remind me on 06/07 to book the ferry");
  expect(ana.last.text).toMatch(/^✅.*6 Jul/s);

  await bo.say("remind me on 06/07 to book the ferry");
  expect(bo.last.text).toContain("❓");
});

test("“tomorrow at 7” asks am or pm, and a second press does not make a second reminder", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me tomorrow at 7 to run !high");
  expect(ana.last.text).toContain("Not set yet");

  const [morning, evening, cancel] = [ana.buttons[0], ana.buttons[1], "Cancel"].map((label) =>
    keepButton(ana, label),
  );
  await evening();
  await morning();
  await cancel();
  expect(ana.texts).toEqual([expect.stringMatching(/^✅.*19:00/s)]);

  await world.pass({ days: 2 });
  expect(ringsOf(world)).toEqual([{ at: "03-11 19:00", text: "⏰ 🔴 run" }]);
});

test.each(["pm", "7pm", "19:00", "in the evening"])(
  "typing “%s” in answer to am or pm keeps the day that was asked for",
  async (answer) => {
    const world = await startWorld();

    await world.ana.say("remind me on Friday at 7 to run");
    await world.ana.say(answer);
    await world.pass({ days: 3 });

    expect(ringTimes(world)).toEqual(["03-12 19:00"]);
  },
);

test("typing the hour in answer to am or pm keeps the repeat", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 7 to run");
  await world.ana.say("7am");
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(["03-11 07:00", "03-12 07:00"]);
});

test("“at 7” is the next such hour, and the receipt offers the other reading", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me at 7 to run");
  expect(ana.last.text).toContain("19:00");

  await ana.press(/I meant.*07:00/);
  await world.pass({ days: 2 });

  expect(ringTimes(world)).toEqual(["03-11 07:00"]);
});

test("“tomorrow at 3” is the afternoon, and a 24-hour user is never asked", async () => {
  const { ana } = await startWorld();

  await ana.say("remind me tomorrow at 3 to run");
  expect(ana.last.text).toContain("15:00");
  expect(ana.buttons[0]).toMatch(/I meant.*03:00/);

  await ana.say("/settings");
  await ana.press("24-hour clock");
  await ana.say("remind me tomorrow at 7 to swim");
  expect(ana.last.text).toMatch(/^✅.*07:00/s);
});

test.each([
  ["next Friday", "2027-03-10T12:00", /19 Mar/, "03-19 09:00"],
  ["tomorrow at 9am", "2027-03-10T01:30", /today|10 Mar/i, "03-10 09:00"],
  ["on Monday March 16", "2027-03-10T12:00", /16 Mar/, "03-16 09:00"],
])("“%s”, said at %s, is asked about with buttons", async (words, now, choice, ringsAt) => {
  const world = await startWorld({ now });

  await world.ana.say(`remind me ${words} to run`);
  expect(world.sql("select id from tasks")).toEqual([]);

  await world.ana.press(choice);
  await world.pass({ days: 10 });
  expect(ringTimes(world)).toEqual([ringsAt]);
});

test.each(["yesterday at 5pm", "today at 9am", "on April 31", "when I get home", "every 30 seconds"])(
  "“%s” sets nothing until a real time is given",
  async (words) => {
    const world = await startWorld();

    await world.ana.say(`remind me to run ${words}`);
    expect(world.ana.last.text).toContain("Not set yet");
    expect(world.sql("select id from tasks")).toEqual([]);

    await world.ana.say("in 2 hours");
    await world.pass({ hours: 3 });
    expect(ringsOf(world)).toEqual([{ at: "03-10 14:00", text: expect.stringMatching(/^⏰ run/) }]);
  },
);

test("“In 1 hour” counts from the press, however long the question waited", async () => {
  const world = await startWorld();

  await world.ana.say("remind me to call Dana");
  await world.pass({ minutes: 40 });
  await world.ana.press("In 1 hour");
  await world.pass({ hours: 2 });

  expect(ringTimes(world)).toEqual(["03-10 13:40"]);
});

test("a choice whose time has passed is refused, and the other still works", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me tomorrow at 7 to run");
  await world.passUntil("2027-03-11T10:00");
  await ana.press(ana.buttons[0]);
  expect(ana.toasts.at(-1)).toMatch(/passed|past/);

  await ana.press(ana.buttons[1]);
  await world.pass({ days: 1 });
  expect(ringTimes(world)).toEqual(["03-11 19:00"]);
});

test("a new request does not answer an open question, whose buttons outlive a restart", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me to call Dana");
  await ana.say("remind me at 3pm to stir");
  await world.restart();
  await ana.press("This evening");
  await world.pass({ days: 1 });

  expect(ringsOf(world)).toEqual([
    { at: "03-10 15:00", text: "⏰ stir" },
    { at: "03-10 19:00", text: "⏰ call Dana" },
  ]);
});

test("with no model, other text is offered as a reminder or a note", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("the boiler code is 4471");
  await ana.press("Keep as a note");
  await ana.say("the dentist is on Friday at 3pm");
  expect(world.sql("select id from tasks")).toEqual([]);

  await ana.press("Set a reminder");
  await world.pass({ days: 3 });

  expect(world.sql("select text from notes")).toEqual([{ text: "the boiler code is 4471" }]);
  expect(ringsOf(world)).toEqual([{ at: "03-12 15:00", text: "⏰ the dentist" }]);
});

test("a question that starts with a time sets nothing", async () => {
  const world = await startWorld();

  await world.ana.say("tomorrow at 9am is the shop open?");

  expect(world.sql("select id from tasks")).toEqual([]);
});

test("the time for “no time given” can be changed", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("/settings");
  await ana.press("Times of day");
  await ana.press("No time given");
  await ana.say("07:30");
  await ana.say("remind me tomorrow to run");
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-11 07:30"]);
});

test("typing the date in answer to 04/05 keeps the hour that was asked for", async () => {
  const { ana } = await startWorld();

  await ana.say("remind me on 04/05 at 6pm to run");
  await ana.say("4 May");

  expect(ana.last.text).toContain("Tue 4 May 18:00");
});
