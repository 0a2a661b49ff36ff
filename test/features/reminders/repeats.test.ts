import { expect, test } from "vitest";
import { keepButton, ringsOf, ringTimes } from "../../support/rings.ts";
import { startWorld } from "../../support/world.ts";

const NEW_YORK = "America/New_York";

test("a repeat's receipt has its rule, its zone and three times, and it rings whether or not it is done", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every weekday at 8am to stretch");
  expect(ana.last.text).toContain("08:00 (Europe/Berlin)");
  expect(ana.last.text).toContain("Next: tomorrow 08:00 · Fri 12 Mar 08:00 · Mon 15 Mar 08:00");

  await world.pass({ days: 1 });
  await ana.press("✓ Done");
  await world.pass({ days: 4 });

  expect(ringTimes(world)).toEqual(["03-11 08:00", "03-12 08:00", "03-15 08:00"]);
});

test.each([
  ["every day at 8am until Friday", ["03-11 08:00", "03-12 08:00"]],
  ["every 90 minutes 3 times", ["03-10 13:30", "03-10 15:00", "03-10 16:30"]],
])("“%s” ends by itself", async (words, times) => {
  const world = await startWorld();

  await world.ana.say(`remind me ${words} to stretch`);
  await world.pass({ days: 4 });

  expect(ringTimes(world)).toEqual(times);
});

test("the first Monday of the month is one day a month", async () => {
  const world = await startWorld();

  await world.ana.say("remind me on the first Monday of every month to check the meter");
  await world.passUntil("2027-05-10T12:00");

  expect(ringTimes(world)).toEqual(["04-05 09:00", "05-03 09:00"]);
});

test("monthly from 31 January falls on a short month's last day, then returns", async () => {
  const world = await startWorld({ now: "2027-01-31T08:00" });

  await world.ana.say("remind me on the 31st of every month to pay rent");
  for (const day of ["01-31", "02-28", "03-31", "04-30"]) await world.jumpTo(`2027-${day}T09:00`);

  expect(ringTimes(world)).toEqual(["01-31", "02-28", "03-31", "04-30"].map((day) => `${day} 09:00`));
});

test("daily 09:00 in New York is 09:00 on both sides of the clock change", async () => {
  const world = await startWorld({ zone: NEW_YORK, now: "2027-03-12T12:00" });

  await world.ana.say("remind me every day at 9am to stretch");
  await world.passUntil("2027-03-14T12:00");

  expect(ringTimes(world, world.ana, "UTC")).toEqual(["03-13 14:00", "03-14 13:00"]);
});

test("hours are elapsed time and days are wall-clock time across the clock change", async () => {
  const world = await startWorld({ zone: NEW_YORK, now: "2027-03-13T12:00" });

  await world.ana.say("remind me in 24 hours to take the dose");
  await world.ana.say("remind me in 1 day to call Dana");
  await world.pass({ days: 2 });

  expect(ringsOf(world, world.ana, NEW_YORK)).toEqual([
    { at: "03-14 12:00", text: "⏰ call Dana" },
    { at: "03-14 13:00", text: "⏰ take the dose" },
  ]);
});

test.each([false, true])("02:30 in the skipped hour rings once at 03:30 (restart: %s)", async (restarts) => {
  const world = await startWorld({ zone: NEW_YORK, now: "2027-03-13T12:00" });

  await world.ana.say("remind me every day at 02:30 to check the kiln");
  if (restarts) await world.restart("2027-03-14T03:10");
  await world.passUntil("2027-03-15T12:00");

  expect(ringTimes(world, world.ana, NEW_YORK)).toEqual(["03-14 03:30", "03-15 02:30"]);
});

test.each([false, true])(
  "01:30 in the repeated hour rings the first time (restart: %s)",
  async (restarts) => {
    const world = await startWorld({ zone: NEW_YORK, now: "2027-11-06T12:00" });

    await world.ana.say("remind me every day at 01:30 to check the kiln");
    await world.passUntil("2027-11-07T06:10:00Z");
    if (restarts) await world.restart();
    await world.passUntil("2027-11-08T12:00");

    expect(ringTimes(world, world.ana, "UTC")).toEqual(["11-07 05:30", "11-08 06:30"]);
  },
);

test("Skip next skips one occurrence, even when pressed twice", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every day at 8am to stretch");
  await ana.press("Edit");
  const skip = keepButton(ana, "Skip next");
  await skip();
  await skip();
  expect(ana.last.text).toContain("Next: Fri 12 Mar 08:00");

  await world.pass({ days: 2 });
  expect(ringsOf(world)).toEqual([{ at: "03-12 08:00", text: "⏰ stretch" }]);
});

test("Undo takes back Skip next", async () => {
  const world = await startWorld();

  await world.ana.say("remind me every day at 8am to stretch");
  for (const label of ["Edit", "Skip next", "Undo"]) await world.ana.press(label);
  await world.pass({ days: 1 });

  expect(ringTimes(world)).toEqual(["03-11 08:00"]);
});

test("a paused repeat is silent, and resumes with no backlog", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me every day at 8am to stretch");
  await ana.press("Edit");
  await ana.press("Pause");
  await world.pass({ days: 2 });
  await ana.press("Resume");
  await world.pass({ days: 1 });

  expect(ringsOf(world)).toEqual([{ at: "03-13 08:00", text: "⏰ stretch" }]);
});

test("a new time of day keeps a repeat's days", async () => {
  const { ana } = await startWorld();

  await ana.say("remind me every Tue and Thu at 8am to stretch");
  await ana.say("6pm", { replyTo: ana.last });

  expect(ana.last.text).toContain("Next: tomorrow 18:00 · Tue 16 Mar 18:00 · Thu 18 Mar 18:00");
});

test("a repeat counted from completion waits for Done, and counts from it", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me to water the fern 3 days after I do it");
  await world.passUntil("2027-03-18T09:00");
  expect(ringTimes(world)).toEqual([expect.stringMatching(/^03-13/)]);

  await ana.press("✓ Done");
  expect(ana.last.text).toContain("next Sun 21 Mar");

  await world.passUntil("2027-03-25T09:00");
  expect(ringTimes(world).slice(1)).toEqual([expect.stringMatching(/^03-21/)]);
});

test("Undo on Done stops the count, and a later Done starts it anew", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me to take a dose 6 hours after I do it");
  await world.pass({ hours: 6 });
  await ana.press("✓ Done");
  await ana.press("Undo");
  await world.passUntil("2027-03-11T10:00");
  await ana.press("✓ Done");
  await world.pass({ hours: 7 });

  expect(ringTimes(world)).toEqual(["03-10 18:00", "03-11 16:00"]);
});

test("doing it early moves a repeat that is counted from completion", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me to take a dose 6 hours after I do it");
  await world.pass({ hours: 2 });
  await ana.press("Edit");
  await ana.press("✓ Done");
  await world.pass({ hours: 12 });

  expect(ringTimes(world)).toEqual(["03-10 20:00"]);
});

test("“digest every weekday at 8am” makes one schedule with no model, however often it is said", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("/note The pitch deck is due on Friday");
  await ana.say("digest every weekday at 8am");
  expect(ana.last.text).toContain("Next: tomorrow 08:00 · Fri 12 Mar 08:00 · Mon 15 Mar 08:00");

  await ana.say("send me a digest every weekday at 8am");
  expect(world.sql("select id from schedules")).toHaveLength(1);

  await world.pass({ days: 1 });
  expect(ana.last.text).toContain("pitch deck");
  expect(ana.last.at).toBe(world.instant("2027-03-11T08:00"));
});

test("a schedule request with no am or pm is asked about", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("every Sunday at 6 resurface my notes");
  expect(world.sql("select id from schedules")).toEqual([]);

  await ana.press(/18:00|6 ?pm/);
  expect(ana.last.text).toContain("Next: Sun 14 Mar 18:00 · Sun 21 Mar 18:00 · Sun 28 Mar 18:00");
});
