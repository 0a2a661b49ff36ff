import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { phrase, plural, t, z } from "../../../src/plugin-api.ts";
import { openSchedule, probe, runNow, runsOf, sends } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

const GERMAN = {
  tag: "de",
  messages: {
    "Good morning": "Guten Morgen",
    "All quiet": "Alles ruhig",
    Size: "Größe",
    "very big": "sehr groß",
  },
};

async function inGerman(jobType, config = {}) {
  const world = await startWorld({ jobTypes: [jobType], languages: [GERMAN] });
  await seedSchedule(world, { jobType: "probe", config });
  world.sql("update workspaces set preferences = json_set(preferences, '$.language', 'de') returning id");

  return world;
}

test("a plugin words its message in the chat's language, also after an await", async () => {
  const world = await inGerman(
    probe(async () => {
      await setImmediate();
      return sends(t("Good morning"));
    }),
  );
  await world.passUntil("2027-03-11T09:00");

  expect(world.ana.last.text).toBe("Guten Morgen");
});

test("a plugin's reason is stored as a phrase and shown in the chat's language", async () => {
  const world = await inGerman(probe(() => ({ reason: phrase("All quiet") })));

  expect(await runNow(world)).toContain("Alles ruhig");
  expect(runsOf(world)).toMatchObject([{ reason: "All quiet" }]);
});

test("a setting's title and choice are shown in the chat's language", async () => {
  const config = z.object({ size: z.enum(["small", "very_big"]).meta({ title: "Size" }) });
  const world = await inGerman(
    probe(() => ({}), config),
    { size: "very_big" },
  );
  await openSchedule(world.ana);

  expect(world.ana.last.text).toContain("Größe: sehr groß");
});

test("a plugin's plain strings show as they are, braces included", async () => {
  const world = await inGerman(probe(() => ({ reason: `{none} of ${plural(2, "shop")}` })));

  expect(await runNow(world)).toContain("{none} of 2 shops");
});

test("a plugin whose errors are not text fails its run, and its card still opens", async () => {
  const world = await inGerman(probe(() => ({ errors: [new Error("Down")] })));
  await runNow(world);
  await openSchedule(world.ana);

  expect(world.ana.last.text).toContain("failed, trying again");
});
