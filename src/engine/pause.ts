import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../base/errors.ts";
import { outbox } from "../db/tables.ts";
import { setNag } from "../features/reminders/nags.ts";
import { findOccurrence } from "../features/reminders/occurrence.ts";
import { requireInvited } from "./access/guests.ts";
import { noteSetting } from "./changes/last.ts";
import { defineOperation } from "./operation.ts";
import { quietHoursEnd } from "./outbox/post.ts";
import { type Scope, updateWorkspace } from "./scope.ts";
import type { Timed } from "./timers/arming.ts";
import { setTimer } from "./timers/timers.ts";

export function isPaused(scope: Scope, at: number = scope.now): boolean {
  const { pausedAt, pausedUntil } = scope.workspace;

  return pausedAt !== null && pausedUntil !== null && pausedAt <= at && at < pausedUntil;
}

/** A pause never silences what the user kept, high priority, or a reminder that was asked for during it. */
export function ringsThroughPause(scope: Scope, item: Timed): boolean {
  if (item.keptInPause) return true;

  return "priority" in item && (item.priority === "high" || item.createdAt > (scope.workspace.pausedAt ?? 0));
}

/** Why output that an event sets off at that instant stays silent. */
export function silenceReason(scope: Scope, at: number): string | null {
  if (scope.workspace.state === "closed") return "this chat had no access";

  return isPaused(scope, at) ? "this chat was paused" : null;
}

export const pauseWorkspace = defineOperation(
  "workspace.pause",
  z.object({ until: z.number().int() }),
  (scope, { until }): void => {
    requireInvited(scope);
    if (until <= scope.now) throw new UserError("That time has passed. Name a later one.");

    const pausedAt = isPaused(scope) ? scope.workspace.pausedAt : scope.now;
    updateWorkspace(scope, { pausedAt, pausedUntil: until });
    noteSetting(scope);
    moveHeld(scope);
  },
);

export const resumeWorkspace = defineOperation("workspace.resume", z.object({}), (scope): void => {
  requireInvited(scope);
  if (!isPaused(scope)) return;

  updateWorkspace(scope, { pausedUntil: scope.now });
  noteSetting(scope);
  moveHeld(scope);
});

/** What a pause held does not ring in the night just because the pause ends then. */
export function afterPause(scope: Scope, until: number): number {
  return until > scope.now ? (quietHoursEnd(scope, until) ?? until) : scope.now;
}

/** After the pause's end, the zone or the quiet hours have changed. */
export function moveHeld(scope: Scope): void {
  const notBefore = afterPause(scope, scope.workspace.pausedUntil ?? 0);

  for (const row of scope.rows(outbox).all(and(eq(outbox.status, "owed"), eq(outbox.heldFor, "the pause")))) {
    scope.rows(outbox).update(row.id, { notBefore });
    setTimer(scope, "held", row.id, notBefore);

    if (row.kind !== "ring" || row.runId === null) continue;

    const { task, origin } = findOccurrence(scope, row.runId, { orDeleted: true });
    if (origin.answer === null) setNag(scope, task, origin);
  }
}
