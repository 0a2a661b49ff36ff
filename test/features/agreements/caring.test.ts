import { expect, test } from "vitest";
import { startFamily } from "../../support/family.ts";
import { startWorld } from "../../support/world.ts";

async function startCaring(more = "") {
  const world = await startWorld();

  await world.bo.say("/start");
  await world.ana.say(`remind Bo every day at 8am and 8pm to take his pills${more}`);
  await world.bo.press("Agree");
  await world.ana.say("tell me if bo hasnt taken the pills");

  return world;
}

test("a sender hears of each dose that is put off, skipped or never rung", async () => {
  const world = await startCaring();
  const { ana, bo } = world;

  await world.passUntil("2027-03-10T20:01");
  await bo.say("snooze 1h");
  expect(ana.last.text).not.toContain("snoozed");
  await world.passUntil("2027-03-10T21:02");
  await bo.say("snooze 2h");
  expect(ana.last.text).toContain("snoozed take his pills until today 23:02");

  await ana.say("bo took his pills");
  expect(ana.last.text).toContain("Only Bo can mark it done");
  await world.passUntil("2027-03-11T01:00");
  await ana.say("when did bo last take his pills");
  expect(ana.last.text).toContain("Due yesterday 20:00");
  await bo.say("yes had them thanks love");
  expect(ana.last.text).toContain("All clear");

  await world.passUntil("2027-03-11T08:01");
  await bo.say("skip");
  expect(ana.last.text).toMatch(/^⏭/);

  await world.passUntil("2027-03-11T12:00");
  await bo.say("skip the pills tonight");
  expect(ana.last.text).toContain("Bo is skipping it");

  await world.passUntil("2027-03-12T07:00");
  await world.restart("2027-03-12T21:00");
  expect(ana.texts.join()).toContain("It was due today 08:00, while I was not running.");
});

test("a sent reminder has one stock, which both change and are warned of", async () => {
  const world = await startCaring(", 10 pills left");
  const { ana, bo } = world;

  await world.passUntil("2027-03-10T20:01");
  await bo.say("done");
  expect(bo.last.text).toContain("9 pills left");
  await world.passUntil("2027-03-11T09:01");
  for (const chat of [ana, bo]) expect(chat.texts.join()).toMatch(/Running out: take his pills\n📦 9 pills/);

  await bo.say("got 20 more");
  expect(bo.last.text).toContain("and how many are left");
  await ana.say("how many pills does bo have left");
  expect(ana.last.text).toContain("29 pills left");

  await ana.say("bo has 40 pills left");
  await ana.say("undo");
  await bo.say("how many pills are left");
  expect(bo.last.text).toContain("29 pills left");
});

test("a count may come with its Done, and a skipped dose may be taken after all", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every day at 8pm to take metformin, 35 left");
  await world.passUntil("2027-03-10T20:01");
  await ana.say("done, 29 left");
  expect(ana.last.text).toContain("✔️ take metformin · today 20:00 · 29 left");
  await ana.say("/log metformin");
  expect(ana.last.text).toMatch(/1 done\n📦 29 left/);

  await world.passUntil("2027-03-11T20:01");
  await ana.say("skip this one");
  await ana.say("actually took it");
  await ana.press(/today 20:00/);
  await ana.say("took the metformin");
  await ana.say("2 tablets left");
  await ana.press(/metformin/);
  expect(ana.last.text).toContain("2 tablets left");
  await ana.say("/log metformin");
  expect(ana.last.text).toContain("2 done");
});

test("one request takes a stock and an alert, for someone who has only joined a group", async () => {
  const { ana } = (await startFamily()).world;
  await ana.say("remind me every day at 8am to take insulin, 9 doses left and tell Bo if I haven't");

  expect(ana.last.text).toMatch(/^✅ take insulin\n.*📦 9 doses left.*I have asked Bo,/s);
});
