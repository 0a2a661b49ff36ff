import { and, eq } from "drizzle-orm";
import { outbox, type Run, type Task } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import type { Nag } from "../../time/timing.ts";

/** Nags count from the ring that the person got: the end of a snooze or of a pause's hold, if there was one. */
export function nagSpan(scope: Scope, { forMs }: Nag, origin: Run): { anchor: number; end: number } {
  const held = scope.rows(outbox).first(and(eq(outbox.runId, origin.id), eq(outbox.heldFor, "the pause")));
  const anchor = origin.snoozedUntil ?? held?.notBefore ?? origin.scheduledAt;

  return { anchor, end: Math.max(anchor, origin.createdAt) + forMs };
}

/** Sets the next nag, if the nagging lasts that long. */
export function setNag(scope: Scope, { nag }: Task, origin: Run): void {
  if (!nag) return;

  const { anchor, end } = nagSpan(scope, nag, origin);
  const next = anchor + (Math.floor(Math.max(0, scope.now - anchor) / nag.everyMs) + 1) * nag.everyMs;

  setTimer(scope, "again", origin.id, next <= end ? next : null);
}
