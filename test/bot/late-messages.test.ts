// A message that waited while the bot was down acts on what stood when it was typed.
import { expect, test } from "vitest";
import { startWorld } from "../support/world.ts";

/** Wednesday's 20:00 dose rings, the bot stops, Ana types, and it starts again after Thursday's 08:00. */
async function typedWhileDown(texts, at = "2027-03-10T20:05", setUp = []) {
  const world = await startWorld();
  for (const text of [...setUp, "remind me every day at 8am and 8pm to take my meds"])
    await world.ana.say(text);
  await world.passUntil("2027-03-10T20:01");
  await world.stop();
  await world.jumpTo(at);
  for (const text of texts) world.ana.raw.say(text);
  await world.jumpTo("2027-03-11T08:30");
  await world.start();

  const answers = () =>
    world
      .sql(
        "select answer from runs where cause = 'timer' and subject_id = (select id from tasks where title = 'take my meds' order by id desc) and subject = 'task' order by scheduled_at",
      )
      .map(({ answer }) => answer);

  // The late ring may arrive before the reply or after it.
  const reply = world.ana.messages.findLast(({ text }) => !text.startsWith("🌙"));

  return { world, ana: world.ana, answers, reply };
}

test.each(["took my meds", "done", "took it", "all done", "done 1", "/done meds", "took my evening meds"])(
  "“%s” finishes the dose that had rung, and not the one that rang since",
  async (text) => {
    const { answers } = await typedWhileDown([text]);

    expect(answers()).toEqual(["done", null]);
  },
);

test.each(["skip", "skip my meds", "later", "snooze", "everything overdue done", "move meds to 9pm today"])(
  "“%s” leaves the later ring waiting",
  async (text) => {
    const { ana, answers } = await typedWhileDown([text]);

    expect(answers()[1]).toBeNull();
    await ana.say("/overdue");
    expect(ana.last.text).toContain("08:00");
  },
);

test("undo takes back the Done that was typed before it", async () => {
  const { reply, answers } = await typedWhileDown(["done", "undo"]);

  expect(reply.text).toContain("Open again");
  expect(answers()).toEqual([null, null]);
});

test.each(["took my meds", "took it"])("“%s” just before the next dose is asked about", async (text) => {
  const { ana, reply, answers } = await typedWhileDown([text], "2027-03-11T07:50");

  expect(reply.text).toContain("reached me late. Which one is done?");
  expect(answers()).toEqual([null, null]);

  await ana.press(reply.buttons.flat()[1].text, reply);
  expect(answers()).toEqual([null, "done"]);
});

test("a skip of the next time is asked about once that time has passed", async () => {
  const { reply } = await typedWhileDown(["skip the next meds"], "2027-03-10T23:30");

  expect(reply.text).toContain("it has come round since");
});

test("numbers are not for a list that was sent after them", async () => {
  const { world } = await typedWhileDown(["/tasks", "delete 2"], undefined, ["/task One", "/task Two"]);

  expect(world.sql("select id from tasks where deleted_at is not null")).toEqual([]);
});

test("the record has last night's dose, and no old one-off", async () => {
  const { world, ana } = await typedWhileDown(["took my meds"], undefined, [
    "remind me at 1pm to take my meds back",
  ]);
  await ana.say("meds back done");
  await world.passUntil("2027-03-12T20:01");
  await ana.say("took my meds");
  await world.passUntil("2027-03-13T08:30");

  await ana.say("did i take my meds?");

  expect(ana.last.text).toMatch(/yesterday 20:00.*done.*\n.*today 08:00/);
  expect(ana.last.text).not.toContain("back");
});

test("one snooze of two rings has one receipt and one Undo", async () => {
  const world = await startWorld();
  await world.ana.say("remind me at 1pm to call Dana\nremind me at 1pm to pay rent");
  await world.passUntil("2027-03-10T13:00");

  await world.ana.say("not yet, remind me in 5 minutes");
  expect(world.ana.last.text).toMatch(/call Dana\nSnoozed.*13:05\n\n.*pay rent\nSnoozed/);

  await world.ana.press("Undo", world.ana.last);
  expect(world.sql("select answer from runs where subject = 'task'")).toEqual([
    { answer: null },
    { answer: null },
  ]);
});
