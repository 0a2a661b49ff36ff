import { and, eq, isNull, ne } from "drizzle-orm";
import {
  feeds,
  notes,
  rules,
  runs,
  schedules,
  subscriptions,
  tasks,
  transactions,
} from "../../src/db/tables.ts";
import { workspaceOfChat } from "../../src/engine/chats.ts";
import { runsOf } from "../../src/engine/runs/runs.ts";
import { scopeFor, zoneOf } from "../../src/engine/scope.ts";
import { nextTimes } from "../../src/engine/timers/forecast.ts";
import { describeCondition } from "../../src/features/rules/describe-condition.ts";
import { localDateTime } from "../../src/time/local.ts";
import { warnsAt } from "../../src/time/warnings.ts";
import { ANA } from "../support/open-world.ts";

const MOST_TIMES = 30;

const pick = (row, ...fields) => Object.fromEntries(fields.map((field) => [field, row[field]]));

/**
 * Everything in Ana's chat, as flat items in the words that labels use. Each has a `kind`, an `id` and a `title`.
 * `next` is a task's deadline, or anything else's next three times, and `times` counts those up to 30.
 */
export function stateOf(world) {
  const workspace = workspaceOfChat(world.core, ANA.id);
  const scope = scopeFor(world.core, workspace);
  const live = (table, describe) =>
    scope
      .rows(table)
      .all(isNull(table.deletedAt))
      .map((row) => ({ id: row.id, ...describe(row) }));
  const local = (at) =>
    at &&
    localDateTime(at, zoneOf(scope))
      .slice(0, 16)
      .replace("T", " ")
      .replace(/^2027-/, "");

  function timed(row) {
    const coming = row.kind === "task" ? [row.dueAt].filter(Boolean) : nextTimes(scope, row, MOST_TIMES);
    const warnings = coming.length > 0 ? (row.warnings ?? []) : [];

    return {
      enabled: row.enabled,
      next: coming.slice(0, 3).map(local),
      times: coming.length,
      repeats: !["once", "none"].includes(row.timing.kind),
      warns: warnings.map((warning) => local(warnsAt(warning, coming[0], zoneOf(scope, row)))),
      timing: [row.timing, row.timezone, row.breaks],
    };
  }

  const charge = (row) => ({ title: row.merchant, ...pick(row, "minorUnits", "currency") });

  return [
    ...live(tasks, (row) => ({
      ...pick(row, "kind", "title", "priority", "status", "nag", "policy", "client", "details", "tags"),
      ...pick(row, "estimateMinutes", "waitingFor"),
      ...timed(row),
      steps: row.checklist.map(({ text }) => text),
      ticked: row.checklist.filter(({ done }) => done).map(({ text }) => text),
      confirmed: scope
        .rows(runs)
        .count(and(runsOf("task", row.id), eq(runs.answer, "done"), ne(runs.cause, "answer"))),
    })),
    ...live(schedules, (row) => ({
      ...row.config,
      kind: "schedule",
      title: row.name,
      jobType: row.jobType,
      ...timed(row),
      runs: scope.rows(runs).count(runsOf("schedule", row.id)),
    })),
    // The built-in rules are stored with a chat's first task, and count only when switched off.
    ...live(rules, (row) => ({
      kind: "rule",
      title: row.name,
      ...pick(row, "trigger", "action", "monitor"),
      condition: describeCondition(row.trigger, row.condition),
      ...timed(row),
    })).filter(({ monitor, enabled }) => !monitor || !enabled),
    ...live(notes, (row) => ({
      ...pick(row, "kind", "url", "tags"),
      title: row.text,
      archived: row.archivedAt !== null,
    })),
    ...live(feeds, (row) => ({
      kind: "feed",
      title: row.url,
      ...pick(row, "enabled", "include", "exclude", "waitsForDigest"),
    })),
    ...live(transactions, (row) => ({
      kind: "charge",
      ...charge(row),
      day: local(row.spentAt).slice(0, -6),
    })),
    ...live(subscriptions, (row) => ({
      kind: "subscription",
      ...charge(row),
      ...pick(row, "period", "status", "notifies"),
    })),
    { kind: "chat", id: 0, title: "", zone: zoneOf(scope), pausedUntil: local(workspace.pausedUntil) },
  ];
}
