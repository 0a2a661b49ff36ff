import { describe, expect, test } from "vitest";
import { inWorkspace } from "../../../src/engine/scope.ts";
import { testRule } from "../../../src/features/rules/rehearsal.ts";
import {
  addRule,
  at,
  heard,
  notify,
  on,
  onRule,
  onTask,
  startRules,
  taskTitles,
  worded,
} from "../../support/rules.ts";

const STEPS = on("task.created", { client: "GB" }, { type: "add_checklist", items: ["Export"] }, "Mine");

describe("Test", () => {
  const everyRow = (world) =>
    world
      .sql("select name from sqlite_master where type = 'table'")
      .map(({ name }) => [name, world.sql(`select * from "${name}"`)]);

  const RULES = [
    STEPS,
    on("task.due_approaching", { days_before: 2 }, notify()),
    on("task.overdue", { priority: "high" }, { type: "notify", daily: true }),
    on("task.waiting", { waiting_days: { gt: 3 } }, { type: "draft_email" }),
    on("transaction.created", { merchant: "Netflix" }, { type: "detect_subscription" }),
    on("note.created", { tags: "idea" }, { type: "create_task", template: "Try {{note_title}}" }),
    on("task.completed", {}, { type: "add_tags", tags: ["shipped"] }),
    at("0 8 * * 1", notify("Plan")),
  ];

  async function aMonthWith(rules) {
    const { world, ana } = await startRules(rules);
    for (const text of [
      "/task Reel due 15 March @GB !high ~30h",
      "/task Logo @Acme",
      "/task the quote waiting for Dana",
      "/spent 15.99 EUR on Netflix",
      "/note Drones #idea",
    ])
      await ana.say(text);
    await onTask(ana, "Logo", /Done/);
    await world.passUntil("2027-03-18T12:00");
    await onTask(ana, "Reel", /Done/);
    await onTask(ana, "quote", /Done/);
    await world.passUntil("2027-04-09T11:00");

    return world;
  }

  const tested = (world, id) => inWorkspace(world.core, 1, (scope) => testRule(scope, { id })).firings;

  test("changes no row of any table, and foretells what each rule really does", async () => {
    const [without, real] = [await aMonthWith([]), await aMonthWith(RULES)];
    for (const rule of RULES) await addRule(without, rule);
    const before = everyRow(without);

    const foretold = without.sql("select id, monitor from rules order by id").flatMap(({ id, monitor }) => {
      const firings = tested(without, id);
      return monitor ? [] : [firings];
    });
    const done = real
      .sql("select id from rules where monitor is null order by id")
      .map(({ id }) =>
        real
          .sql(
            "select scheduled_at as at, reason as what from runs where subject = 'rule' and subject_id = ? order by id",
            id,
          )
          .map(({ at, what }) => ({ at, what: worded(what) })),
      );

    expect(everyRow(without)).toEqual(before);
    expect(done.map(({ length }) => length)).toEqual([1, 1, 3, 1, 1, 1, 3, 4]);
    expect(foretold).toEqual(done);
  });

  test("looks back 30 days and no further", async () => {
    const { world, ana } = await startRules([]);
    await ana.say("/task Old @GB");
    await world.pass({ days: 2 });
    await ana.say("/task Reel @GB");
    await world.pass({ days: 29 });
    await addRule(world, STEPS);
    await onRule(ana, 4, "Test");

    expect(ana.last.text).toContain("acted once:\n• Fri 12 Mar 12:00: Reel → add the checklist Export");
  });
});

describe("Run now", () => {
  test("acts on the newest match that is still open, and then has nothing to do", async () => {
    const { world, ana } = await startRules([]);
    for (const title of ["Teaser", "Reel", "Poster"]) await ana.say(`/task ${title} @GB`);
    await onTask(ana, "Poster", /Done/);
    await addRule(world, STEPS);

    await onRule(ana, 4, "Run now");
    expect(ana.last.text).toBe("⚡ Done: Reel → add the checklist Export");

    await world.pass({ seconds: 5 });
    await onRule(ana, 4, "Run now");
    expect(ana.last.text).toContain("“Mine” had nothing to do: the task has those steps already.");
  });

  test("tells of all that match in one message, at night and while disabled, and once for two presses", async () => {
    const { world, ana } = await startRules([on("task.waiting", {}, notify())], { now: "2027-03-10T23:00" });
    await ana.say("/task the quote waiting for Dana");
    await ana.say("/task the logo waiting for Kim");
    await onRule(ana, 4, "Disable");
    const card = ana.last;
    await ana.press("Run now", card);
    await ana.press("Run now", card);

    expect(heard(world, /^🔔/)).toEqual([
      "03-10 23:00 🔔 2 tasks\n1. Follow up with Dana about the quote\n2. Follow up with Kim about the logo",
    ]);
  });

  test("says when nothing matches", async () => {
    const { world, ana } = await startRules([STEPS]);
    await onRule(ana, 4, "Run now");

    expect(ana.toasts.at(-1)).toContain("Nothing matches it now");
    expect(taskTitles(world)).toEqual([]);
  });
});
