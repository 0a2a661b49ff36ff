import { expect, test } from "vitest";
import { addRule, at, heard, on, onRule, startRules, taskTitles } from "../../support/rules.ts";
import { numbered, seedSchedule } from "../../support/seed.ts";
import { newsOn } from "../../support/stories.ts";

const makes = (name, condition, template) =>
  on("task.created", condition, { type: "create_task", template }, name);
const RUN_NEWS = { type: "run_schedule", scheduleId: 1 };

const stops = (world) =>
  heard(world, /I stopped/).flatMap((text) =>
    [...text.matchAll(/chain of rules: (.*?)\. To/g)].map(([, why]) => why),
  );

test("a rule that triggers itself stops, and says how to avoid it", async () => {
  const { world, ana } = await startRules([makes("Echo", {}, "Check {{task_title}}")]);
  await ana.say("/task Reel");

  expect(taskTitles(world)).toEqual(["Reel", "Check Reel"]);
  expect(stops(world)).toEqual(["“Echo” triggers itself"]);
  expect(ana.last.text).toContain("add “source is not rule” to a condition in /rules.");

  await onRule(ana, 4, "History");
  expect(ana.last.text).toContain("a chain of rules was stopped, as “Echo” triggers itself");
});

test("with that advice taken there is no loop", async () => {
  const { world, ana } = await startRules([
    makes("Echo", { source: { ne: "rule" } }, "Check {{task_title}}"),
  ]);
  await ana.say("/task Reel");

  expect(taskTitles(world)).toEqual(["Reel", "Check Reel"]);
  expect(stops(world)).toEqual([]);
});

test("green rules that trigger each other say so, though a third had nothing to do", async () => {
  const { world, ana } = await startRules([
    on("task.created", {}, { type: "set_priority", priority: "normal" }),
    makes("A", { words: "ping" }, "Pong"),
    makes("B", { words: "pong" }, "Ping again"),
  ]);
  await ana.say("/task Ping");

  expect(taskTitles(world)).toEqual(["Ping", "Pong", "Ping again"]);
  expect(stops(world)).toEqual(["“A” and “B” trigger each other"]);
});

test("a ring of three stops, each time that it is set off", async () => {
  const { world, ana } = await startRules([
    makes("A", { words: "red" }, "green"),
    makes("B", { words: "green" }, "blue"),
    makes("C", { words: "blue" }, "red again"),
  ]);
  await ana.say("/task red @GB");
  await ana.say("/task red @Acme");

  expect(taskTitles(world)).toHaveLength(8);
  expect(stops(world)).toEqual(Array(2).fill("“A”, “B” and “C” trigger each other"));
});

test("ten rules that each make a task stop after 20 more runs, with one notice", async () => {
  const { world, ana } = await startRules(numbered(10, (n) => makes(`R${n}`, {}, `${n} {{task_title}}`)));
  await ana.say("/task Reel");

  expect(taskTitles(world)).toHaveLength(1 + 10 + 20);
  expect(stops(world)).toHaveLength(1);
});

test("a loop through a schedule that saves notes stops", async () => {
  const { world, ana } = await startRules([]);
  newsOn(world, ["Otters", "Herons"]);
  await seedSchedule(world, { jobType: "hacker_news" });
  await addRule(world, on("note.created", {}, RUN_NEWS, "More"));
  await ana.say("/note one");

  expect(world.sql("select id from runs where subject = 'schedule'")).toHaveLength(1);
  expect(stops(world)).toEqual(["“More” triggers itself"]);
});

test("a schedule that finds many stories is no runaway", async () => {
  const { world } = await startRules([
    on("note.created", {}, { type: "create_task", template: "Read {{note_title}}" }),
    makes("Share", { words: "read" }, "Share {{source}}"),
    on("task.created", {}, { type: "add_tags", tags: ["news"] }),
  ]);
  newsOn(
    world,
    numbered(12, (n) => `Story ${n}`),
  );
  await seedSchedule(world, { jobType: "hacker_news", config: { maxItemsPerRun: 12 } });
  await addRule(world, at("0 13 * * *", RUN_NEWS));
  await world.pass({ hours: 2 });

  expect(world.sql(`select id from tasks where tags = '["news"]'`)).toHaveLength(13);
  expect(stops(world)).toEqual([]);
});
