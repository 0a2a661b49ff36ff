import { isNull } from "drizzle-orm";
import { feeds, notes, rules, runs, schedules, tasks, transactions } from "../../src/db/tables.ts";
import { workspaceOfChat } from "../../src/engine/chats.ts";
import { runsOf } from "../../src/engine/runs/runs.ts";
import { scopeFor, zoneOf } from "../../src/engine/scope.ts";
import { nextTimes } from "../../src/engine/timers/forecast.ts";
import { describeCondition } from "../../src/features/rules/describe-condition.ts";
import { localDateTime } from "../../src/time/local.ts";
import { ANA } from "../support/open-world.ts";

/** What is stored, in the shape of a case's `expect`. */
export function storedIn(world) {
  const scope = scopeFor(world.core, workspaceOfChat(world.core, ANA.id));
  const live = (table) => scope.rows(table).all(isNull(table.deletedAt));
  const local = (at) => localDateTime(at, zoneOf(scope)).slice(5, 16).replace("T", " ");
  const next = (item) => nextTimes(scope, item, 3).map(local);

  return {
    schedules: live(schedules).map((item) => {
      const { jobType, config, enabled } = item;

      return {
        jobType,
        config,
        enabled,
        next: next(item),
        runs: scope.rows(runs).count(runsOf("schedule", item.id)),
      };
    }),
    reminders: live(tasks)
      .filter(({ policy }) => !policy)
      .map((item) => ({ title: item.title, priority: item.priority, next: next(item) })),
    tasks: live(tasks)
      .filter(({ policy }) => policy)
      .map((item) => ({
        ...item,
        due: item.dueAt && local(item.dueAt),
        steps: item.checklist.map(({ text }) => text),
      })),
    rules: live(rules)
      .filter(({ monitor }) => !monitor)
      .map(({ trigger, condition, action }) => ({
        trigger,
        action,
        condition: describeCondition(trigger, condition),
      })),
    charges: live(transactions).map(({ merchant, minorUnits, currency }) => ({
      merchant,
      minorUnits,
      currency,
    })),
    notes: live(notes).map(({ kind, text }) => ({ kind, text })),
    feeds: live(feeds).map(({ include, exclude }) => ({ include, exclude })),
    reply: world.ana.last?.text,
  };
}

export const NOTHING = {
  schedules: [],
  reminders: [],
  tasks: [],
  rules: [],
  charges: [],
  notes: [],
  feeds: [],
};

export function passes(expected, stored) {
  return matches({ ...NOTHING, ...expected }, stored);
}

/** Lists must have the same members, in any order. Objects may have more keys. */
function matches(expected, actual) {
  if (expected instanceof RegExp) return typeof actual === "string" && expected.test(actual);

  if (Array.isArray(expected)) {
    return (
      actual?.length === expected.length &&
      expected.every((one) => actual.some((other) => matches(one, other)))
    );
  }

  if (typeof expected === "object" && expected !== null)
    return Object.entries(expected).every(([key, value]) => matches(value, actual?.[key]));

  return String(expected).toLowerCase() === String(actual).toLowerCase();
}
