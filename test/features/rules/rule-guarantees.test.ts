import { describe, expect, test } from "vitest";
import { faultyQueue } from "../../support/faulty-queue.ts";
import { addRule, heard, notify, on, onRule, ruleRuns, startRules, timesHeard } from "../../support/rules.ts";
import { eventually, openSchedule } from "../../support/schedules.ts";
import { seedNotes, seedSchedule } from "../../support/seed.ts";

const PING = on("note.created", {}, notify("Ping {{note_title}}"), "Mine");
const STEPS = on("task.created", { client: "GB" }, { type: "add_checklist", items: ["Export"] }, "Mine");

const statuses = (world) => ruleRuns(world).map(({ status }) => status);

/** Makes a write to the table fail, until the returned function is called. */
function breakWrites(world, when) {
  const sqlite = world.core.db.$client;
  sqlite.exec(`create temp trigger broken before ${when} begin select raise(abort, 'Out of order'); end`);

  return () => sqlite.exec("drop trigger broken");
}

test.each([
  [
    "field",
    on("task.created", { customer: "GB" }, notify()),
    /no field "customer"\. It has: task_title, .*client/,
  ],
  [
    "template name",
    on("task.waiting", {}, notify("Ask {{who}}")),
    /no \{\{who\}\}\. It has: .*\{\{waiting_for\}\}/,
  ],
  ["name in a step", on("task.created", {}, { type: "add_checklist", items: ["{{who}}"] }), /no \{\{who\}\}/],
])("an unknown %s is refused on saving, with the valid ones", async (_, rule, refusal) => {
  const { world } = await startRules([]);

  await expect(addRule(world, rule)).rejects.toThrow(refusal);
  expect(world.sql("select id from rules where monitor is null")).toEqual([]);
});

describe("once per event", () => {
  async function withWaitingRun() {
    const queue = faultyQueue();
    const { world, ana } = await startRules([PING], { wrapQueue: queue.wrap });
    await onRule(ana, 4);
    const card = ana.last;

    queue.mode = "drops";
    ana.raw.say("/note one");
    await eventually(world, () => expect(statuses(world)).toEqual(["queued"]));

    async function mendQueue() {
      queue.mode = "works";
      world.clock.skip(60_000);
      await world.settle();
    }

    return { world, ana, queue, card, mendQueue };
  }

  test("when the queue refuses the job", async () => {
    const queue = faultyQueue();
    const { world, ana } = await startRules([PING], { wrapQueue: queue.wrap });
    queue.mode = "refuses";
    await ana.say("/note one");
    expect(heard(world, /Ping one/)).toHaveLength(1);

    queue.mode = "works";
    world.clock.skip(60_000);
    await world.restart();
    expect(heard(world, /Ping one/)).toHaveLength(1);
  });

  test("when the queue loses the job and comes back", async () => {
    const { world, mendQueue } = await withWaitingRun();
    await mendQueue();
    await mendQueue();

    expect(heard(world, /Ping one/)).toHaveLength(1);
    expect(statuses(world)).toEqual(["success"]);
  });

  test("through restarts with an emptied queue", async () => {
    const { world, queue } = await withWaitingRun();
    await world.stop();
    queue.mode = "works";
    await world.start();
    await world.restart();

    expect(heard(world, /Ping one/)).toHaveLength(1);
  });

  test("a wait is told once, through a restart on each day", async () => {
    const { world, ana } = await startRules([on("task.waiting", {}, notify())]);
    await ana.say("/task the quote waiting for Dana");
    for (const day of [11, 12, 13]) await world.restart(`2027-03-${day}T10:00`);

    expect(heard(world, /^🔔/)).toEqual(["03-11 10:00 🔔 Follow up with Dana about the quote"]);
  });

  test("an event commits with its cause, or neither does", async () => {
    const { world } = await startRules([PING]);
    breakWrites(world, "insert on runs");

    await expect(seedNotes(world, ["one"])).rejects.toThrow();
    expect(world.sql("select id from notes union all select id from events")).toEqual([]);
  });

  test.each([
    ["Disable", "you disabled the rule"],
    ["Delete", "you deleted the rule"],
  ])("%s cancels a run that waits", async (button, reason) => {
    const { world, ana, card, mendQueue } = await withWaitingRun();
    const { text } = card;
    ana.raw.press(button, card);
    await eventually(world, () => expect(card.text).not.toBe(text));
    await mendQueue();

    expect(ruleRuns(world)).toMatchObject([{ status: "skipped", reason }]);
    expect(heard(world, /Ping one/)).toEqual([]);
  });
});

describe.each([
  ["notice", notify("Ping"), /^🔔 Ping/],
  ["briefing", { type: "briefing" }, /the quote/],
])("a %s that quiet hours hold", (_, action, pattern) => {
  test.each([
    ["is sent in the morning", [], 1],
    ["is cancelled by Disable", ["Disable"], 0],
    ["is cancelled by Delete", ["Delete"], 0],
  ])("%s", async (_, buttons, count) => {
    const { world, ana } = await startRules([on("note.created", {}, action)], { now: "2027-03-10T23:00" });
    await ana.say("/task the quote waiting for Dana");
    await ana.say("/note one");
    await onRule(ana, 4, ...buttons);
    await world.passUntil("2027-03-11T12:00");

    expect(timesHeard(world, pattern).filter((time) => time.startsWith("03-11"))).toHaveLength(count);
  });
});

describe("failures", () => {
  test("a failed run is retried, and acts once", async () => {
    const { world, ana } = await startRules([STEPS]);
    const mend = breakWrites(world, "update of checklist on tasks");
    await ana.say("/task Reel @GB");
    await world.pass({ seconds: 30 });
    mend();
    await world.pass({ minutes: 10 });

    expect(ruleRuns(world)).toMatchObject([{ status: "success", attempts: 3 }]);
    expect(world.sql("select id from changes where rule_id is not null")).toHaveLength(1);
    expect(heard(world, /failed/)).toEqual([]);
  });

  test("failure is told once, and again only after the rule has worked", async () => {
    const { world, ana } = await startRules([STEPS]);

    for (const title of ["Reel", "Logo", "Works", "Poster"]) {
      const mend = title === "Works" ? undefined : breakWrites(world, "update of checklist on tasks");
      await ana.say(`/task ${title} @GB`);
      await world.pass({ minutes: 10 });
      mend?.();
    }

    expect(ruleRuns(world).map(({ attempts }) => attempts)).toEqual([4, 4, 1, 4]);
    expect(heard(world, /failed/)).toEqual(
      ["12:06", "12:36"].map(
        (time) => `03-10 ${time} ⚠️ The rule “Mine” failed: Out of order. /rules has its history.`,
      ),
    );
  });

  test("a rule whose schedule is gone says so, and is not retried", async () => {
    const { world, ana } = await startRules([]);
    await seedSchedule(world);
    await addRule(world, on("note.created", {}, { type: "run_schedule", scheduleId: 1 }));
    await openSchedule(ana);
    await ana.press("Delete");
    await ana.say("/note one");

    expect(ana.last.text).toContain("failed: That schedule no longer exists. /rules");
    expect(ruleRuns(world)).toMatchObject([{ status: "failed", attempts: 1 }]);
  });
});
