import { expect, test } from "vitest";
import { runNow } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

test("a digest lists whole-day deadlines with no hour, each with its client", async () => {
  const world = await startWorld();
  await seedSchedule(world);
  await world.ana.say("/task send invoice by tomorrow client:Acme");
  await world.ana.say("/task send invoice by tomorrow client:Bolt");

  const digest = await runNow(world);

  expect(digest).toMatch(/Coming up\n.*send invoice.*Acme.*\n.*send invoice.*Bolt/i);
  expect(digest).not.toContain("23:59");
});
