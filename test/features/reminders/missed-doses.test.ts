import { expect, test } from "vitest";
import { startApiWorld } from "../../support/api.ts";
import { ringTexts } from "../../support/rings.ts";
import { startWorld } from "../../support/world.ts";

const PILLS = "remind me every day at 8pm to take the pills";
const MISSED = "missed yesterday 20:00 (not confirmed)";

test("a dose that is not confirmed when the next one rings is shown as missed, until it is confirmed", async () => {
  const world = await startApiWorld();
  const { ana, api } = world;
  const answers = async () => (await api("GET /api/tasks/1/runs")).runs.map(({ answer }) => answer);

  await ana.say(PILLS);
  await world.passUntil("2027-03-10T21:00");
  const first = ana.last;
  expect(await answers()).toEqual([null]);

  await world.pass({ days: 1 });
  expect(ana.last.text).toBe(`⏰ take the pills · ${MISSED}`);
  expect(await answers()).toEqual([null, "missed"]);

  await ana.say("/today");
  expect(ana.last.text).toContain(`1. take the pills · today 20:00 · ${MISSED}`);

  await ana.say("/why");
  expect(ana.last.text).toContain(
    "⚠️ take the pills\nDue yesterday 20:00 · missed: delivered, but not confirmed before the next one rang",
  );

  await ana.press("✓ Done", first);
  expect(await answers()).toEqual([null, "done"]);
});

test.each([
  ["never confirms a plain repeat is told once", PILLS, false, [false, true, false, false]],
  ["has confirmed it before is told each time", PILLS, true, [false, false, true, true]],
  ["made it high priority is told each time", `${PILLS} !high`, false, [false, true, true, true]],
])("someone who %s", async (_, request, confirmsFirst, told) => {
  const world = await startWorld();

  await world.ana.say(request);
  await world.passUntil("2027-03-10T21:00");
  if (confirmsFirst) await world.ana.press("✓ Done");
  await world.pass({ days: 3 });

  expect(ringTexts(world).map((text) => text.includes(MISSED))).toEqual(told);
});

test("the nags of a missed dose are not shown as a success either", async () => {
  const world = await startWorld();

  await world.ana.say(`${PILLS}, nag me every 30 minutes for 1 hour`);
  await world.passUntil("2027-03-11T20:05");
  await world.ana.say("/why pills");

  expect(world.ana.last.text.match(/^(✅|⚠️)/gm)).toEqual(["✅", "⚠️", "⚠️", "⚠️"]);
});

test("a dose that is snoozed past the next one is not missed", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say(PILLS);
  await world.passUntil("2027-03-10T20:00");
  await ana.say("tomorrow 9pm", { replyTo: ana.last });
  await world.passUntil("2027-03-11T21:30");
  await ana.say("/why");

  expect(ana.texts.join()).not.toContain("missed");
  expect(ringTexts(world)).toHaveLength(3);
});

test.each([
  ["every 8 hours", 32],
  ["every day at 8am and 8pm", 48],
  ["every day at 8pm for 4 days", 96],
])("a dose %s is told of each time", async (repeat, hours) => {
  const world = await startWorld();

  await world.ana.say(`remind me ${repeat} to take the antibiotics`);
  await world.pass({ hours });

  expect(ringTexts(world).map((text) => text.includes("not confirmed"))).toEqual([false, true, true, true]);
});
