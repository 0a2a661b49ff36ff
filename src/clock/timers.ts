import { and, eq, type SQL } from "drizzle-orm";
import { type Timer, timers } from "../db/tables.ts";
import type { Scope } from "../workspaces/scope.ts";

function timerFor(kind: Timer["kind"], subjectId: number): SQL | undefined {
  return and(eq(timers.kind, kind), eq(timers.subjectId, subjectId));
}

/** Sets the subject's one timer, or clears it when `dueAt` is null. */
export function setTimer(scope: Scope, kind: Timer["kind"], subjectId: number, dueAt: number | null): void {
  scope.rows(timers).delete(timerFor(kind, subjectId));
  if (dueAt === null) return;

  scope.rows(timers).insert({ kind, subjectId, dueAt });
  scope.core.afterCommit(() => scope.core.signals.emit("timer"));
}

export function timerDue(scope: Scope, kind: Timer["kind"], subjectId: number): number | null {
  return scope.rows(timers).first(timerFor(kind, subjectId))?.dueAt ?? null;
}
