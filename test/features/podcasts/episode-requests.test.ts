import { expect, test } from "vitest";
import { typedValue } from "../../../src/features/schedules/typed-value.ts";
import { seedSchedule } from "../../support/seed.ts";
import { installOnly, seedPodcast, startStudio } from "../../support/studio.ts";
import { startWorld } from "../../support/world.ts";

const feedUrl = "https://example.com/feed.xml";
const UNCLEAR = [
  "podcast of my digest every day at 8am",
  "every day at 8am make a podcast about bees",
  "tomorrow at 9am turn my notes into a podcast",
  `every evening turn ${feedUrl} and https://example.org/rss into a podcast`,
];

test.each([
  `every evening turn ${feedUrl} into a podcast`,
  `podcast of the feed ${feedUrl} every day at 7pm`,
])("“%s” makes a schedule of that feed", async (words) => {
  const world = await startWorld();
  await world.ana.say(words);

  const made = world.sql("select job_type, config from schedules");
  expect(made.map((row) => [row.job_type, JSON.parse(row.config)])).toEqual([
    ["rss", { feedUrl, podcast: true }],
  ]);
  expect(world.ana.last.text).not.toContain("⚠️");
});

test("with no model, a request that is not understood gets examples and sets nothing", async () => {
  const world = await startWorld();

  for (const words of UNCLEAR) {
    await world.ana.say(words);
    expect(world.ana.last.text, words).toContain("Nothing is set");
  }
  expect(world.sql("select id from tasks union all select id from schedules")).toEqual([]);
});

test("with a model, a request that is not understood goes to it", async () => {
  const world = await startStudio();

  for (const words of UNCLEAR) {
    await world.ana.say(words);
    expect(world.ana.last.text, words).toMatch(/^OK\b/);
  }
  expect(world.sql("select id from tasks")).toEqual([]);
});

test("a reminder about a podcast is still a reminder", async () => {
  const world = await startWorld();
  await world.ana.say("remind me tomorrow at 9am to turn the talk into a podcast");
  await world.ana.say("tomorrow at 6pm record the podcast");

  expect(world.sql("select id from tasks")).toHaveLength(2);
});

test("the receipt warns when episodes cannot be made", async () => {
  installOnly();
  const { ana } = await startWorld();
  await ana.say(`every evening turn ${feedUrl} into a podcast`);

  expect(ana.last.text).toMatch(/cannot make episodes yet.*ffmpeg/);
});

test("“stop the podcast” opens the only one, or the list", async () => {
  const world = await startWorld();
  await seedSchedule(world, { name: "Morning" });
  await seedPodcast(world, ["Ants"]);
  await world.ana.say("stop the podcast");
  expect(world.ana.last.text).toMatch(/^Zoo · on/);

  await seedPodcast(world, ["Ants", "Bees"], {}, { name: "Farm", cron: "0 9 * * *" });
  await world.ana.say("Stop my podcasts!");
  expect(world.ana.last.text).toContain("3 schedules");
});

test.each([
  ["lengthMinutes", "integer", "5 minutes", 5],
  ["lengthMinutes", "integer", "1.5 hours", 90],
  ["lengthMinutes", "integer", "3 days", 4320],
  ["lengthMinutes", "integer", "3 stories", Number.NaN],
  ["maxItemsPerRun", "integer", "5 minutes", Number.NaN],
  ["podcast", "boolean", "Yes please", true],
  ["podcast", "boolean", "no, thanks!", false],
])("the form reads %s (%s) from “%s”", (key, type, text, value) => {
  expect(typedValue({ key, type }, text)).toBe(value);
});
