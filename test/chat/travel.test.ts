import { expect, test } from "vitest";
import { ringsOf, ringTimes } from "../support/rings.ts";
import { addRule, at } from "../support/rules.ts";
import { startWorld } from "../support/world.ts";

test("repeats follow the traveller, single times and pinned zones stay, and the receipt says so", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every day at 8am to stretch");
  await ana.say("remind me tomorrow at 3pm to call Dana");
  await ana.say("remind me every day at 10am Europe/Berlin to join standup");
  await world.passUntil("2027-03-10T20:00");
  await ana.say("/timezone New York");

  expect(ana.last.text).toContain("America/New_York, where it is 14:00 now");
  expect(ana.last.text).toContain("stretch · next tomorrow 08:00");
  expect(ana.last.text).toContain("Not moved: 2");

  await world.pass({ days: 1 });
  expect(ringsOf(world, ana, "America/New_York")).toEqual([
    { at: "03-11 04:00", text: "⏰ join standup" },
    { at: "03-11 08:00", text: "⏰ stretch" },
    { at: "03-11 09:00", text: "⏰ call Dana" },
  ]);
});

test("going west, a slot that rang today does not ring again", async () => {
  const world = await startWorld({ now: "2027-03-10T07:00" });

  await world.ana.say("remind me every day at 8am to take the pills");
  await world.passUntil("2027-03-10T10:00");
  await world.ana.say("/timezone New York");
  await world.passUntil("2027-03-11T20:00");

  expect(ringTimes(world, world.ana, "America/New_York")).toEqual(["03-10 02:00", "03-11 08:00"]);
});

test("going east, a slot that the change jumps over rings now, marked late", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every day at 6pm to take the pills");
  await ana.say("/timezone Tokyo");
  await world.pass({ days: 1 });

  expect(ringsOf(world, ana, "Asia/Tokyo")).toEqual([
    { at: "03-10 20:00", text: "⏰ take the pills · late, was due today 18:00" },
    { at: "03-11 18:00", text: "⏰ take the pills · missed yesterday 18:00 (not confirmed)" },
  ]);

  await ana.say("/why");
  expect(ana.last.text).not.toContain("not running");
});

test("a schedule that the change jumps over runs now, marked late", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("/note The pitch deck is due on Friday");
  await ana.say("digest every day at 1pm");
  await ana.say("/timezone Tokyo");

  expect(ana.last.text).toMatch(/Late: this was due today 13:00.*pitch deck/s);
});

test("there and back again, a slot that was marked done does not ring again", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 6pm to take the pills");
  await world.ana.say("/timezone Tokyo");
  const receipt = world.ana.raw.messages.findLast(({ text }) => text.startsWith("🌍"));
  await world.ana.press("✓ Done");
  await world.ana.press("Undo", receipt);
  await world.passUntil("2027-03-11T20:00");

  expect(ringTimes(world)).toEqual(["03-10 12:00", "03-11 18:00"]);
});

test("an interval keeps its beat", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every 8 hours to take a dose");
  await world.ana.say("/timezone Asia/Kolkata");
  await world.pass({ hours: 17 });

  expect(ringTimes(world)).toEqual(["03-10 20:00", "03-11 04:00"]);
});

test("/timezone asks, forgives an unknown place, and takes a location", async () => {
  const { ana, bo } = await startWorld();

  await ana.say("/timezone");
  await ana.say("Xyzzyville");
  expect(ana.last.text).toContain("nearest big city");

  await ana.sendLocation(35.68, 139.69);
  expect(ana.last.text).toContain("Asia/Tokyo, where it is 20:00 now");

  await bo.say("/settings");
  expect(bo.last.text).toContain("Europe/Berlin");
});

test("a request made before the zone is known is finished afterwards", async () => {
  const world = await startWorld({ env: { DEFAULT_TIMEZONE: undefined } });
  const { ana } = world;

  await ana.say("remind me every day at 1pm to stretch");
  await ana.say("Auckland");
  await world.pass({ days: 1 });

  expect(ringTimes(world, ana, "Pacific/Auckland")).toEqual(["03-11 13:00"]);
});

test("two doses that the change jumps over ring as one, which says so", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 2pm and 6pm to take the pills");
  await world.ana.say("/timezone Tokyo");

  expect(ringsOf(world)[0].text).toBe("⏰ take the pills · late, was due today 18:00 · 1 earlier missed");
});

test("a reminder that is paused during the journey does not ring its slot twice", async () => {
  const world = await startWorld({ now: "2027-03-10T07:00" });
  const { ana } = world;

  await ana.say("remind me every day at 8am to take the pills");
  await world.passUntil("2027-03-10T10:00");
  await ana.press("Edit");
  await ana.press("Pause");
  await ana.say("/timezone New York");
  await ana.press("Resume");
  await world.passUntil("2027-03-11T20:00");

  expect(ringTimes(world, ana, "America/New_York")).toEqual(["03-10 02:00", "03-11 08:00"]);
});

test.each([
  ["Tokyo", "12:00"],
  ["New York", "15:00"],
])("a repeating task's deadline is told once on the day of a move to %s", async (city, time) => {
  const world = await startWorld();

  await world.ana.say("/task send the report due every Wednesday at 2pm");
  await world.passUntil(`2027-03-10T${time}`);
  await world.ana.say(`/timezone ${city}`);
  await world.passUntil("2027-03-10T21:00");

  expect(world.ana.texts.filter((text) => /^🔔.*(due now|was due)/.test(text))).toHaveLength(1);
});

test("what a pause holds rings in the traveller's new morning", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me at 3pm to call Dana");
  await ana.say("/pause until Friday 7am");
  await world.pass({ hours: 4 });
  await ana.say("/timezone New York");
  await world.pass({ days: 3 });

  expect(ringTimes(world, ana, "America/New_York")).toEqual(["03-12 08:00"]);
});

test("a rule's briefing that the change jumps over comes now, however late", async () => {
  const world = await startWorld();

  await world.ana.say("/task send the report due today");
  await addRule(world, at("0 13 * * *", { type: "briefing" }));
  await world.ana.say("/timezone Tokyo");

  expect(world.ana.texts.filter((text) => /☀️.*send the report/s.test(text))).toHaveLength(1);
});
