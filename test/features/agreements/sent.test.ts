import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { dismiss } from "../../../src/engine/access/people.ts";
import { exportFile, scratch, settingsAt } from "../../support/data.ts";
import { ANA, BO, startWorld } from "../../support/world.ts";

async function startAgreed(options) {
  const world = await startWorld(options);

  await world.bo.say("/start");
  await world.ana.say("remind Bo at 2pm to fetch the parcel");
  await world.bo.press("Agree");

  return world;
}

test("a request waits for the agreement, and its sender follows its fate", async () => {
  const world = await startWorld();
  const { ana, bo } = world;
  await bo.say("/start");

  await ana.say("remind Bo at 1pm to fetch the parcel");
  expect(ana.last.text).toContain("rings only once they agree");
  await ana.say("/remind Bo at 6pm to feed the cat");
  expect(bo.texts.filter((text) => text.includes("would like"))).toHaveLength(1);

  await world.passUntil("2027-03-10T13:10");
  expect(ana.last.text).toMatch(/Bo has not got this: fetch the parcel\n.*has not agreed yet/i);
  expect(bo.texts.join()).not.toContain("parcel");

  await bo.say("yes");
  expect(bo.last.text).toMatch(/fetch the parcel · from Ana · late, was due today 13:00/i);
  expect(ana.last.text).toBe("🤝 Bo has agreed to reminders from you.");

  await bo.press("💤 10 min");
  await ana.say("/reminders");
  expect(ana.last.text).toContain("for Bo · snoozed until today 13:20");
  await world.pass({ minutes: 10 });
  await bo.press("✓ Done");
  expect(ana.last.text).toMatch(/Bo has done it: fetch the parcel/i);
  await ana.say("did Bo fetch the parcel?");
  expect(ana.last.text).toContain("Due today 13:00 · done today 13:20");

  await ana.say("move the cat to 7pm");
  await bo.say("/today");
  expect(bo.last.text).toMatch(/19:00 feed the cat · from Ana/i);
  await ana.say("cancel Bo's cat reminder");
  await bo.say("/today");
  expect(bo.last.text).not.toContain("cat");
  await ana.say("undo");
  await ana.say("undo");
  await world.passUntil("2027-03-10T18:00");
  expect(bo.last.text).toMatch(/^⏰ feed the cat · from Ana/i);

  await bo.say("delete the cat");
  expect(ana.last.text).toMatch(/Bo deleted it: feed the cat/i);
  await world.pass({ hours: 2 });
  expect(ana.texts.filter((text) => text.startsWith("⏰"))).toEqual([]);
});

test("an ended agreement stops what was set, and cannot be asked for again", async () => {
  const world = await startAgreed();
  const { ana, bo } = world;

  await bo.say("stop reminders from Ana");
  expect(ana.last.text).toContain("Bo has declined reminders from you");
  await bo.say("undo");
  await bo.say("/today");
  expect(bo.last.text).toContain("parcel");

  await bo.say("/agreements");
  expect(bo.last.text).toContain("Reminders from Ana · agreed");
  await bo.press("Stop Ana’s reminders");
  const seen = bo.texts.length;

  await ana.say("remind Bo at 3pm to call");
  expect(ana.last.text).toContain("I won't ask again");
  await ana.say("move the parcel to 4pm");
  expect(ana.last.text).toContain("who has declined, so it will not ring");
  await world.pass({ hours: 5 });
  await ana.say("/forget");
  await ana.press(ana.buttons[0]);
  await ana.say("remind Bo at 9pm to call");
  expect(bo.texts).toHaveLength(seen);
});

test("both zones are shown once Bo agrees, and a press or a word says whose hour is meant", async () => {
  const world = await startWorld();
  const { ana, bo } = world;
  await bo.say("/timezone America/New_York");

  await ana.say("remind Bo at 2pm to fetch the parcel");
  expect(ana.last.text).toContain("That is on your clock");
  expect(ana.last.text).not.toContain("New");
  await ana.say("remind Bo every day at 4pm his time to stretch");

  await bo.press("Agree");
  const receipt = ana.messages.findLast(({ text }) => text.includes("parcel"));
  expect(receipt.text).toMatch(/Today 14:00 for you .* is today 08:00 for Bo/);
  await ana.press("I meant 14:00 Bo’s time", receipt);

  // It is past 9am for Ana, but not for Bo.
  await ana.say("remind Bo at 9am his time to call");
  expect(ana.last.text).toMatch(/Today 15:00 for you .* is today 09:00 for Bo/);

  await bo.say("/today");
  expect(bo.last.text).toMatch(/09:00 call.*\n.*14:00 fetch the parcel.*\n.*16:00 stretch/i);
});

test("a name that fits nobody, or several, is asked about and shows nobody else", async () => {
  const world = await startWorld({ env: { ALLOWED_USER_IDS: `${ANA.id},${BO.id},103,104` } });
  const { ana, bo } = world;
  const otherBo = world.chat({ user: { id: 103, first_name: "Bo" } });
  for (const person of [bo, otherBo, world.chat({ user: { id: 104, first_name: "Cy" } })])
    await person.say("/start");

  await ana.say("remind Dana at 2pm to call");
  expect(ana.last.text).toContain("Who is “Dana”?");
  expect(ana.buttons).toEqual(["Remind me instead", "Cancel"]);
  await ana.press("Remind me instead");
  expect(ana.last.text).toMatch(/✅ Dana: call/i);

  await ana.say("remind Bo to water the plants");
  expect(ana.buttons).toEqual([
    "1. Bo · invited today",
    "2. Bo · invited today",
    "Remind me instead",
    "Cancel",
  ]);
  await ana.press("2. Bo · invited today");
  await ana.say("5pm");
  expect(otherBo.last.text).toContain("Ana would like to set reminders");
  expect(bo.texts.join()).not.toContain("Ana");

  await ana.say("remind Cy and me at 6pm to leave");
  expect(ana.last.text).toContain("leave · today 18:00 · for Cy, not agreed yet");
  await world.passUntil("2027-03-10T18:00");
  expect(ana.texts.filter((text) => /^⏰ leave|Cy has not got this: leave/i.test(text))).toHaveLength(2);
});

test("the sender hears that a ring did not arrive, but not why, and of Bo's going", async () => {
  const world = await startAgreed();
  const { ana, bo } = world;

  await bo.say("/pause 1 day");
  await world.passUntil("2027-03-10T14:02");
  expect(ana.last.text).toMatch(
    /Bo has not got this: fetch the parcel\nIt is due, but I could not deliver it\.$/i,
  );
  await bo.say("/resume");

  await ana.say("remind Bo every hour to stretch");
  await bo.block();
  await world.pass({ hours: 4 });
  expect(ana.texts.filter((text) => /has not got this: stretch/i.test(text))).toHaveLength(1);
  await bo.unblock();

  await ana.say("/forget");
  await ana.press(ana.buttons[0]);
  expect(bo.last.text).toMatch(/that Ana set for you have stopped:.*stretch/is);
  await bo.press("Keep them as mine");
  await world.pass({ hours: 1 });
  expect(bo.last.text).toMatch(/^⏰ stretch(?!.*Ana)/i);

  await ana.say("remind Bo tomorrow at 9am to call");
  world.core.transaction(() => dismiss(world.core, BO.id));
  await world.settle();
  expect(ana.last.text).toContain("Bo no longer has an agreement with you");
  await world.passUntil("2027-03-11T09:02");
  expect(ana.last.text).toContain("no longer uses this bot");
});

test("both rows and the agreement come through an export, and Bo's /forget ends it", async () => {
  const world = await startAgreed();
  const { ana, bo } = world;
  const target = scratch();

  await runImport(settingsAt(target), await exportFile(world.dataDir, world.clock), world.clock);
  await world.stop();
  await world.start({ DATA_DIR: target });

  await ana.say("move the parcel to 3pm");
  await world.passUntil("2027-03-10T15:05");
  expect(bo.texts.filter((text) => text.startsWith("⏰"))).toEqual(["⏰ fetch the parcel · from Ana"]);

  await ana.say("remind Bo at 5pm to call");
  await bo.say("/forget");
  await bo.press("Erase everything");
  expect(ana.last.text).toContain("Bo no longer has an agreement with you");

  // Bo is asked anew when it is due, and gets only what has not rung before.
  await world.passUntil("2027-03-10T17:00");
  await bo.press("Agree");
  expect(bo.texts.filter((text) => text.startsWith("⏰")).slice(1)).toEqual([
    expect.stringContaining("call"),
  ]);
});
