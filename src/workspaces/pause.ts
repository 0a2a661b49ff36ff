import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { setTimer } from "../clock/timers.ts";
import { outbox, type Task } from "../db/tables.ts";
import { UserError } from "../errors.ts";
import { defineOperation } from "../operation.ts";
import { quietHoursEnd } from "../outbox/post.ts";
import { type Scope, updateWorkspace } from "./scope.ts";

export function isPaused(scope: Scope, at: number = scope.now): boolean {
  const { pausedAt, pausedUntil } = scope.workspace;

  return pausedAt !== null && pausedUntil !== null && pausedAt <= at && at < pausedUntil;
}

/** A pause never silences high priority, nor what was asked for during it. */
export function ringsThroughPause(scope: Scope, task: Task): boolean {
  return task.priority === "high" || task.createdAt > (scope.workspace.pausedAt ?? 0);
}

/** Why a repeat that is due at that instant stays silent. */
export function silenceReason(scope: Scope, at: number): string | null {
  if (scope.workspace.state === "closed") return "this chat had no access";

  return isPaused(scope, at) ? "this chat was paused" : null;
}

export const pauseWorkspace = defineOperation(
  "workspace.pause",
  z.object({ until: z.number().int() }),
  (scope, { until }): void => {
    if (until <= scope.now) throw new UserError("That time has passed. Name a later one.");

    endPauseAt(scope, until);
    if (!isPaused(scope)) updateWorkspace(scope, { pausedAt: scope.now });
  },
);

export const resumeWorkspace = defineOperation("workspace.resume", z.object({}), (scope): void => {
  if (isPaused(scope)) endPauseAt(scope, scope.now);
});

/** What a pause held does not ring in the night just because the pause ends then. */
export function afterPause(scope: Scope, until: number): number {
  return until > scope.now ? (quietHoursEnd(scope, until) ?? until) : until;
}

function endPauseAt(scope: Scope, until: number): void {
  updateWorkspace(scope, { pausedAt: isPaused(scope) ? scope.workspace.pausedAt : null, pausedUntil: until });

  for (const row of scope.rows(outbox).all(and(eq(outbox.status, "owed"), eq(outbox.heldFor, "the pause")))) {
    scope.rows(outbox).update(row.id, { notBefore: afterPause(scope, until) });
    setTimer(scope, "held", row.id, afterPause(scope, until));
  }
}
