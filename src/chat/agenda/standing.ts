// What has become of a list's row by now.
import { and, desc, eq, or } from "drizzle-orm";
import type { Wording } from "../../base/text/t.ts";
import type { ListRow } from "../../db/shapes/list.ts";
import { changes, isTask, type Run, rules, runs, schedules, type Task, tasks } from "../../db/tables.ts";
import { heldUntil, isOccasion } from "../../engine/runs/occurrence.ts";
import { runsOf } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { breakAt } from "../../engine/timers/breaks.ts";
import { whySkipped } from "../../engine/timers/fate.ts";
import type { Timed } from "../../engine/timers/timed.ts";
import { repeats } from "../../time/occurrences.ts";

type State =
  | { is: "coming" | "late" | "missed" | "ringing" | "passed" | "paused" | "deleted" }
  /** `at` is null where the time was not recorded. */
  | { is: "done" | "moved" | "snoozed"; at: number | null }
  | { is: "skipped"; reason: Wording | null };

export type Shown = Standing & { place: number };

export interface Standing {
  row: ListRow;
  item: Timed;
  run: Run | undefined;
  state: State;
  /** What takes back the change that was made from the list. */
  bulkId: number | undefined;
}

/** Undefined once the item has been purged. */
export function standingOf(scope: Scope, row: ListRow): Standing | undefined {
  const item: Timed | undefined = scope
    .rows({ task: tasks, schedule: schedules, rule: rules }[row.kind])
    .get(row.id);
  if (!item) return undefined;

  const run = runOf(scope, row);
  const acted =
    row.acted && scope.rows(changes).get(row.acted.bulkId)?.undoneAt === null ? row.acted : undefined;
  const state = stateOf(scope, { ...row, acted }, item, run);

  return { row, item, run, state, bulkId: state.is === "ringing" ? undefined : acted?.bulkId };
}

function runOf(scope: Scope, { kind, id, at, runId, as }: ListRow): Run | undefined {
  if (runId) return scope.rows(runs).get(runId);
  if (kind !== "task" || at === null || as === "done" || (at > scope.now && as !== "snooze"))
    return undefined;

  const isAt = or(eq(runs.scheduledAt, at), eq(runs.snoozedUntil, at));
  return scope.rows(runs).first(and(runsOf("task", id), eq(runs.cause, "timer"), isAt), desc(runs.id));
}

function stateOf(scope: Scope, row: ListRow, item: Timed, run: Run | undefined): State {
  const { at, acted } = row;

  if (run?.answer === "done") return { is: "done", at: run.answeredAt };
  if (row.as === "done" && !run) return { is: "done", at };
  if (item.deletedAt !== null) return { is: "deleted" };

  // That a course is over says nothing of any one dose.
  if ("status" in item && item.status === "done" && (!run || item.timing.kind === "once"))
    return { is: "done", at: item.completedAt };
  if (acted?.how === "skipped") return { is: "skipped", reason: null };
  if (run && "title" in item) return runState(scope, item, run);
  if (acted?.how === "done") return { is: "done", at: null };

  const { doneAt, movedTo } = (at !== null && breakAt(item, at)) || {};
  if (doneAt) return { is: "done", at: doneAt };
  if (movedTo) return { is: "moved", at: movedTo };

  if (isTask(item)) return deadlineState(scope, item, at);
  if (!item.enabled) return { is: "paused" };
  if (at === null || (row.as && !acted)) return { is: "coming" };
  if ("at" in item.timing && item.timing.at !== at) return { is: "moved", at: item.timing.at };

  const reason = whySkipped(scope, item, at);
  return reason && !("trigger" in item) ? { is: "skipped", reason } : { is: "coming" };
}

function runState(scope: Scope, task: Task, run: Run): State {
  if (isTask(task)) return { is: "missed" };
  if (run.status === "skipped") return { is: "skipped", reason: run.reason };
  if (run.answer === "skipped") return { is: "skipped", reason: null };
  if (task.timing.kind === "once" && task.timing.at !== run.scheduledAt)
    return { is: "moved", at: task.timing.at };
  if (isOccasion(task) && run.answer === null) return { is: "passed" };
  if (run.answer === "snoozed") return { is: "snoozed", at: run.snoozedUntil };

  return { is: heldUntil(scope, run) === null ? "ringing" : "coming" };
}

function deadlineState(scope: Scope, { dueAt, timing, completedAt }: Task, at: number | null): State {
  if (at === dueAt) return { is: at !== null && at < scope.now ? "late" : "coming" };
  if (!repeats(timing) || at === null || dueAt === null) return { is: "moved", at: dueAt };
  if (at > dueAt) return { is: "coming" };

  return completedAt === null ? { is: "moved", at: dueAt } : { is: "done", at: completedAt };
}

export const isPending = ({ state }: Standing): boolean =>
  ["coming", "late", "ringing", "snoozed"].includes(state.is);

/** Whether Done has one plain meaning for it. A later time of a repeat can be skipped instead. */
export function canFinish(standing: Standing): boolean {
  const { item, row, run } = standing;
  if (!("title" in item) || !isPending(standing)) return false;

  return isTask(item) ? row.at === item.dueAt : run !== undefined || "at" in item.timing;
}
