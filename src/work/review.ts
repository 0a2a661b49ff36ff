import { and, eq, isNull } from "drizzle-orm";
import { setTimer, timerDue } from "../clock/timers.ts";
import { subscriptions, tasks } from "../db/tables.ts";
import { noticeRenewals } from "../money/renewals.ts";
import { emitEvent } from "../rules/events.ts";
import { sightingsOf } from "../rules/facts.ts";
import { atTimeOfDay } from "../time/local.ts";
import { HOUR } from "../time/units.ts";
import { type Scope, timeContext } from "../workspaces/scope.ts";
import { ACTIVE } from "./deadlines.ts";
import { watch } from "./watch.ts";

export function nextMorning(scope: Scope, after: number = scope.now): number {
  const { zone, dayParts } = timeContext(scope);
  const sameDay = atTimeOfDay(after, zone, dayParts.morning);

  return sameDay > after ? sameDay : atTimeOfDay(after, zone, dayParts.morning, 1);
}

/** A chat with no tasks or subscriptions has no morning review. */
export function armReview(scope: Scope): void {
  const { id } = scope.workspace;

  if (timerDue(scope, "review", id) === null) setTimer(scope, "review", id, nextMorning(scope));
}

/** After the zone or the morning has changed. It does not come twice in one day. */
export function moveReview(scope: Scope): void {
  const { id } = scope.workspace;
  const pending = timerDue(scope, "review", id);

  if (pending !== null)
    setTimer(scope, "review", id, nextMorning(scope, Math.max(scope.now, pending - 12 * HOUR)));
}

/** Looks over the chat's work once each morning, all in one commit, so that its notices share a message. */
export function fireReview(scope: Scope, _workspaceId: number, dueAt: number): void {
  watch(scope, "overdue", dueAt);
  watch(scope, "risk", dueAt);
  noticeRenewals(scope);

  const active = scope.rows(tasks).all(ACTIVE, { orderBy: [tasks.dueAt] });
  for (const task of active) {
    for (const { trigger, facts, episode } of sightingsOf(scope, task))
      emitEvent(scope, trigger, task.id, facts, episode);
  }

  const paying = scope
    .rows(subscriptions)
    .count(and(eq(subscriptions.status, "active"), isNull(subscriptions.deletedAt)));
  if (active.length + paying > 0) armReview(scope);
}
