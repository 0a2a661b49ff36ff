import { and, desc, gt, isNull, lt } from "drizzle-orm";
import { phrase } from "../../base/text/t.ts";
import { runs, type Task } from "../../db/tables.ts";
import { addSkippedRun, runsOf, withoutRun } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { repeats } from "../../time/occurrences.ts";

/** A repeat is about to move on from a deadline that was not met. */
export function recordMissed(scope: Scope, { id }: Task, dueAt: number): void {
  for (const scheduledAt of withoutRun(scope, "task", id, [dueAt])) {
    const run = { subject: "task", subjectId: id, cause: "timer", scheduledAt } as const;
    addSkippedRun(scope, run, phrase("missed, as it was not done before its next round began"));
  }
}

/** The last deadline that a repeat missed, unless it has been done or given a new time since. */
export function missedDeadline(scope: Scope, { id, timing, dueAt, saidAt }: Task): number | undefined {
  if (!repeats(timing)) return undefined;

  const since = and(
    runsOf("task", id),
    isNull(runs.answer),
    gt(runs.createdAt, saidAt ?? 0),
    lt(runs.scheduledAt, dueAt ?? 0),
  );
  return scope.rows(runs).first(since, desc(runs.id))?.scheduledAt;
}
