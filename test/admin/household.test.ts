import { expect, test } from "vitest";
import { runImport } from "../../cli/import.ts";
import { TABLE_NAMES } from "../../src/admin/archive/format.ts";
import { exported, exportFile, scratch, settingsAt, written } from "../support/data.ts";
import { startFamily, tell } from "../support/family.ts";
import { backUp, goBack } from "./backups/restoring.ts";

const starting = (chat, mark) => chat.texts.filter((text) => text.startsWith(mark));
const ring = (chat, title) =>
  chat.messages.findLast(({ text }) => text.startsWith("⏰") && text.includes(title));
const whose = (chat, title) => /👤 (\w+)/.exec(ring(chat, title).firstText)[1];

/** On Wednesday at 13:10, when Ana's tablet has rung and Bo is to be told at 13:30. */
async function startHousehold() {
  const { world, ...group } = await startFamily();
  const { ana, bo } = world;

  await bo.say("/start");
  await ana.say("remind me every day at 1pm to take my tablet and tell Bo if I haven't after 30 minutes");
  await ana.say("20 tablets left");
  await bo.press("Agree");
  await ana.say("remind Bo every day at 3pm to stretch");
  await bo.press("Agree");
  await group.ana.say("/remind every day at 7pm dishes, Ana, Bo and Cy take turns");
  await group.ana.say("/remind every day at 1pm mop, Ana and Bo take turns when done");
  await group.ana.say("/list shopping: oats, rice");
  await world.passUntil("2027-03-10T13:10");

  return { world, group, ana, bo };
}

async function forget(chat) {
  await chat.say("/forget");
  await chat.press("Erase everything");
}

/** Goes on in a bot that has another household, so that every id changes. */
async function moveHouse(world, file) {
  const other = await exported(world.dataDir, world.clock);
  const target = scratch();
  for (const { workspace } of other.chats) workspace.chatId += 1000;
  for (const chat of other.chats) Object.assign(chat, { timers: [], outbox: [], members: [] });

  await runImport(settingsAt(target), written(other), world.clock);
  await runImport(settingsAt(target), file, world.clock);
  await world.stop();
  await world.start({ DATA_DIR: target });
}

test("a household goes on after an import that changes every id", async () => {
  const { world, group, ana, bo } = await startHousehold();
  await group.cy.press("✓ Done", ring(group.ana, "mop"));
  await tell(group.ana, "swap the dishes with Bo");
  await group.bo.say("/list shopping remove rice");

  await moveHouse(world, await exportFile(world.dataDir, world.clock));

  await group.bo.say("/undo");
  await group.bo.say("/list shopping");
  expect(group.bo.last.text).toContain("☐ oats\n☐ rice");
  await group.bo.say("/log mop");
  expect(group.bo.last.text).toContain("done by Cy at 13:10");

  await world.passUntil("2027-03-10T13:40");
  expect(bo.last.text).toContain("No answer from Ana: take my tablet");
  await ana.say("took my tablet");
  expect(ana.last.text).toContain("19 tablets left");
  expect(bo.last.text).toContain("All clear");

  await ana.say("move stretch to 4pm from now on");
  await world.passUntil("2027-03-10T19:00");
  expect(bo.messages.filter(({ text }) => text.startsWith("⏰"))).toMatchObject([
    { at: expect.closeTo(world.instant("2027-03-10T16:00"), -5) },
  ]);
  expect(whose(group.ana, "dishes")).toBe("Bo");
  await world.passUntil("2027-03-11T19:00");
  expect([whose(group.ana, "mop"), whose(group.ana, "dishes")]).toEqual(["Bo", "Ana"]);
});

test("an alert that waited to be sent comes once after such an import", async () => {
  const { world, bo } = await startHousehold();
  await bo.block();
  await world.passUntil("2027-03-10T13:40");

  await moveHouse(world, await exportFile(world.dataDir, world.clock));
  await bo.unblock();
  await world.pass({ minutes: 30 });

  expect(starting(bo, "🚨")).toHaveLength(1);
});

test("one chat's import brings no agreement along, so the other person is asked again", async () => {
  const { world, ana, bo } = await startHousehold();
  const file = await exportFile(world.dataDir, world.clock, { chat: "101" });
  const target = scratch();

  await runImport(settingsAt(target), file, world.clock);
  await world.stop();
  await world.start({ DATA_DIR: target });
  const seen = bo.texts.length;
  await ana.say("/today");
  await bo.say("/start");
  await world.passUntil("2027-03-11T14:00");

  expect(bo.texts.slice(seen + 1)).toEqual([
    expect.stringContaining("Ana would like to set reminders for you"),
    expect.stringContaining("Ana would like me to tell you"),
  ]);
});

test("a restore keeps the turns where they are, and neither repeats nor loses an alert", async () => {
  const { world, group, ana, bo } = await startHousehold();
  const backup = await backUp(world);

  await group.cy.press("✓ Done", ring(group.ana, "mop"));
  await world.passUntil("2027-03-10T20:00");
  await goBack(world, backup);
  expect(starting(bo, "🚨")).toHaveLength(1);
  await ana.press("✓ Done", ring(ana, "tablet"));
  expect(bo.last.text).toContain("All clear");

  await world.passUntil("2027-03-11T13:10");
  expect(whose(group.ana, "mop")).toBe("Bo");
  await goBack(world, backup);
  await world.passUntil("2027-03-11T19:00");

  expect(starting(bo, "🚨")).toHaveLength(2);
  expect(starting(bo, "⏰")).toHaveLength(2);
  expect(whose(group.ana, "dishes")).toBe("Bo");
  await ana.say("how many tablets are left?");
  expect(ana.last.text).toContain("19 tablets left");
});

test("a restore brings back no ended agreement and no leaver, and an old button ticks no new item", async () => {
  const { world, group, bo } = await startHousehold();
  await group.ana.say("/task Mow due every day, Ana and Bo take turns");
  const backup = await backUp(world);

  await tell(group.ana, "/done mow");
  await group.ana.say("/list shopping: jam");
  const list = group.ana.messages.findLast(({ text }) => text.includes("☐ jam"));
  const tickJam = list.buttons.flat().find(({ text }) => text === "☐ jam").callback_data;
  await bo.say("stop reminders from Ana");
  await bo.say("no more alerts from Ana");
  await group.cy.leave();
  const seen = bo.texts.length;

  await goBack(world, backup, { time: "2027-03-11T08:00" });
  await world.passUntil("2027-03-11T16:00");

  expect(bo.texts.slice(seen)).toEqual([]);
  await tell(group.ana, "whose turn is it");
  expect(group.ana.last.text).not.toContain("Cy");
  expect(group.ana.last.text).toMatch(/Mow\n👥 Turns: Bo today/);

  await group.ana.say("/list shopping: tea");
  await group.ana.pressData(tickJam, list);
  expect(world.sql("select entries from lists")[0].entries).not.toContain("true");
});

test("an alert in a group says whose turn it was and who did it, and ends with a word at /forget", async () => {
  const { world, group, ana, bo } = await startHousehold();
  await tell(group.ana, "tell Bo if nobody has done the dishes after 10 minutes");
  await world.passUntil("2027-03-10T19:10");
  expect(bo.last.text).toContain("No answer from Ana in Test group: dishes");
  await group.cy.press("✓ Done", ring(group.ana, "dishes"));
  expect(bo.last.text).toContain("All clear: Cy in Test group marked dishes done");

  await forget(group.ana);
  expect(bo.last.text).toContain("Test group’s reminders have stopped");
  await forget(ana);
  expect(bo.last.text).toContain("Ana’s reminders have stopped");
  await forget(bo);

  const { chats } = await exported(world.dataDir, world.clock);
  const kept = chats.flatMap((chat) => TABLE_NAMES.flatMap((name) => chat[name]));
  expect(JSON.stringify(kept)).not.toMatch(/tablet|stretch|dishes|oats|Cy|cy_k|senderId/);
});
