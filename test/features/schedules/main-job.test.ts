import { expect, test } from "vitest";
import { calls, says } from "../../stand-ins/openai.ts";
import { startWorld } from "../../support/world.ts";

test("a sentence becomes a stored schedule, a receipt, and a digest at 08:00 local time", async () => {
  const world = await startWorld({ withModel: true });
  const { ana, model } = world;

  await ana.say("/note The pitch deck is due on Friday #business");
  await ana.say("/note Buy compost #garden");

  const config = { prompt: "professional", lookbackDays: 3, categories: ["business", "music"] };
  model.script(
    calls("manage_schedule", {
      action: "upsert",
      name: "Morning digest",
      jobType: "digest",
      cron: "0 8 * * *",
      config,
    }),
    says("OK"),
  );
  await ana.say(
    "Create a daily digest at 8am that looks back 3 days and focuses on business and music, in a professional tone",
  );

  expect(world.sql("select name, config from schedules")).toEqual([
    { name: "Morning digest", config: JSON.stringify(config) },
  ]);
  expect(ana.last.text).toContain("Next: tomorrow 08:00 · Fri 12 Mar 08:00 · Sat 13 Mar 08:00");
  expect(ana.buttons).toContain("Undo");

  model.script(says("Your pitch deck is due on Friday."));
  await world.passUntil("2027-03-11T12:00");

  expect(ana.last.text).toContain("Your pitch deck is due on Friday.");
  expect(ana.last.at).toBe(Date.parse("2027-03-11T07:00:00Z"));

  const asked = JSON.stringify(model.requests.at(-1));
  expect(asked).toContain("professional");
  expect(asked).toContain("pitch deck");
  expect(asked).not.toContain("compost");
});
