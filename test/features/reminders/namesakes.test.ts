import { expect, test } from "vitest";
import { ANA, BO, startWorld } from "../../support/world.ts";

async function startGroup() {
  const world = await startWorld();
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup" }));

  return { world, ana, bo };
}

test("two people's like reminders are two, ring by name, and are done one by one", async () => {
  const { world, ana, bo } = await startGroup();
  await ana.say("/remind me every day at 6pm take my pills");
  await bo.say("/remind me every day at 6pm take my pills");
  expect(bo.last.text).toMatch(/^✅ take my pills/);

  await bo.say("/remind me every day at 6pm Take my pills");
  expect(bo.last.text).toMatch(/^✅ Already set/);

  await ana.say("/reminders");
  expect(ana.last.text).toContain("1. take my pills · Ana · today 18:00 🔁\n2. take my pills · Bo ·");

  await world.passUntil("2027-03-10T18:00");
  await ana.press("✓ 1");
  expect(ana.last.text).toBe(
    "⏰ 2 reminders\n👤 Bo\n1. take my pills · ✔️ done by Ana, today 18:00 · due today 18:00 · Ana\n2. take my pills · Bo",
  );

  await bo.say("/today");
  expect(bo.last.text).toContain("Overdue\n1. take my pills");
});

test("two people's like tasks are two, and one person's are one", async () => {
  const { ana, bo } = await startGroup();
  for (const person of [ana, bo, ana]) await person.say("/task Send timesheet due Friday");
  await bo.say("/tasks");

  expect(bo.last.text).toBe(
    "📌 2 tasks\n1. Send timesheet · Ana · due Fri 12 Mar\n2. Send timesheet · Bo · due Fri 12 Mar",
  );
});
