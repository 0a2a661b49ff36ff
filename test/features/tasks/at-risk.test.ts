import { expect, test } from "vitest";
import { changeSetting, disableMonitor, noticesOf, openTask } from "../../support/notices.ts";
import { startWorld } from "../../support/world.ts";

const risksTold = (world) => noticesOf(world).filter((notice) => /🔔.*at risk/s.test(notice));

// From Wednesday noon, 21 working hours are left until the end of Friday.
test("too much work by a deadline gets a badge, and one notice with the sum", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("/task Logo due tomorrow ~4h");
  await ana.say("/task Reel due Friday ~18h");
  expect(ana.last.text).toContain("~18 h · ⚠️ at risk");
  await ana.say("/tasks");
  expect(ana.last.text).toContain("1. Logo · due tomorrow\n2. Reel · due Fri 12 Mar · ⚠️ at risk");

  await world.pass({ hours: 1 });
  await world.restart();
  await world.pass({ days: 4 });
  expect(risksTold(world)).toEqual([
    "03-10 12:05 🔔 Reel due Fri 12 Mar, ⚠️ at risk\n\n4 h (Logo) + 18 h (Reel) = 22 h of work by Fri 12 Mar, with 20 h 55 min of working time left.",
  ]);
});

test.each([
  ["03-10T12:00", "Friday", "21h", false],
  ["03-10T12:00", "Friday", "21h 1m", true],
  ["03-10T12:00", "today 3pm", "4h", true],
  ["03-12T18:00", "Sunday", "10m", true],
  ["03-12T18:00", "Monday", "1 day", false],
  ["03-26T17:00", "Monday noon", "3h", false],
  ["03-26T17:00", "Monday noon", "3h 1m", true],
])("at %s, due %s with %s of work: at risk is %s", async (now, due, estimate, isAtRisk) => {
  const { ana } = await startWorld({ now: `2027-${now}` });

  await ana.say(`/task Reel due ${due} ~${estimate}`);

  expect(ana.last.text).toMatch(/^✅ Reel\nDue/);
  expect(ana.last.text.includes("at risk")).toBe(isAtRisk);
});

test("work that fitted is told in the morning when it no longer does", async () => {
  const world = await startWorld();

  await world.ana.say("/task Reel due Friday ~18h");
  await world.pass({ days: 1 });

  expect(noticesOf(world)).toEqual([
    "03-11 09:00 🔔 Reel due tomorrow, ⚠️ at risk\n\n18 h of work by tomorrow, with 16 h of working time left.",
  ]);
});

test("a ticked step takes its share off, and what is sorted out within 5 minutes is not told", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("/task Reel due Friday ~30h\nedit\nexport");
  await ana.press("☐ edit");
  expect(ana.last.text).not.toContain("at risk");
  await world.pass({ hours: 1 });
  expect(noticesOf(world)).toEqual([]);

  await ana.press("☑ edit");
  await world.pass({ hours: 1 });
  expect(risksTold(world)).toEqual([expect.stringMatching(/^03-10 13:05 /)]);
});

test("a planning session ends in one notice, and a moved deadline can be told again", async () => {
  const world = await startWorld();
  const { ana } = world;

  for (const title of ["Reel", "Logo", "Deck"]) {
    await ana.say(`/task ${title} due Friday ~25h`);
    await world.pass({ minutes: 1 });
  }
  await world.pass({ hours: 1 });
  expect(risksTold(world)).toEqual([expect.stringMatching(/3 tasks.*= 75 h of work/s)]);

  await openTask(ana, "deck");
  await ana.say("Monday", { replyTo: ana.last });
  await world.pass({ hours: 1 });
  expect(risksTold(world)[1]).toContain("🔔 Deck due Mon 15 Mar, ⚠️ at risk");
});

test("overdue work counts, and finished work does not", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("/task Logo due today ~4h");
  await world.pass({ days: 1 });
  await ana.say("/task Reel due Friday ~10h");
  expect(ana.last.text).toContain("at risk");

  await openTask(ana, "logo", "✓ Done");
  await world.pass({ hours: 1 });
  await openTask(ana, "reel");
  expect(ana.last.text).not.toContain("at risk");
  expect(risksTold(world)).toEqual([]);
});

test.each([
  ["Mon-Fri 9:30-1:30", "Mon Tue Wed Thu Fri, 09:30 to 13:30", "9 h 25 min"],
  ["Thu", "Thu, 09:00 to 17:00", "8 h"],
  ["Wed 22-6", "Wed, 22:00 to 06:00", "8 h"],
])("the working hours “%s” are counted at once", async (typed, shown, left) => {
  const world = await startWorld();

  await world.ana.say("/task Reel due Friday ~12h");
  await changeSetting(world.ana, "Working hours", typed);
  expect(world.ana.last.text).toContain(`Working hours: ${shown}`);

  await world.pass({ minutes: 5 });
  expect(world.ana.last.text).toContain(`with ${left} of working time left`);
});

test("turned off in /rules, it sends nothing", async () => {
  const world = await startWorld();

  await disableMonitor(world.ana, "At-risk monitor");
  await world.ana.say("/task Reel due Friday ~30h");
  await world.pass({ days: 1 });

  expect(noticesOf(world)).toEqual(["03-11 09:00 🔔 Reel due tomorrow"]);
});
