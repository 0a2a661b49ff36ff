import { and, eq, isNull } from "drizzle-orm";
import { subscriptions, type Task, tasks } from "../../db/tables.ts";
import { emitEvent } from "../../engine/events/events.ts";
import { sightingsOf } from "../../engine/events/facts.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { setTimer, timerDue } from "../../engine/timers/timers.ts";
import { atTimeOfDay, startOfDay } from "../../time/local.ts";
import { HOUR } from "../../time/units.ts";
import { noticeRenewals } from "../money/renewals.ts";
import { fireMissedMornings } from "../rules/missed-mornings.ts";
import { ACTIVE } from "./deadlines.ts";
import { watch } from "./watch.ts";

const MOST_MORNINGS_MADE_UP = 31;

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
  const active = (): Task[] => scope.rows(tasks).all(ACTIVE, { orderBy: [tasks.dueAt] });
  const today = startOfDay(scope.now, zoneOf(scope));
  const thisMorning = nextMorning(scope, today - 1);

  watch(scope, "overdue", dueAt);
  watch(scope, "risk", dueAt);
  noticeRenewals(scope);
  fireMissedMornings(scope, active(), morningsBetween(scope, dueAt, today), Math.max(thisMorning, scope.now));

  // After downtime that ends before the morning, today's review is still to come, and rules must not fire twice.
  const isAhead = dueAt < today && scope.now < thisMorning;
  for (const task of isAhead ? [] : active()) {
    for (const { trigger, facts, episode } of sightingsOf(scope, task))
      emitEvent(scope, trigger, task.id, facts, episode);
  }

  const paying = scope
    .rows(subscriptions)
    .count(and(eq(subscriptions.status, "active"), isNull(subscriptions.deletedAt)));
  if (scope.rows(tasks).count(ACTIVE) + paying > 0) armReview(scope);
}

function morningsBetween(scope: Scope, first: number, end: number): number[] {
  const mornings: number[] = [];
  for (let at = first; at < end; at = nextMorning(scope, at)) mornings.push(at);

  return mornings.slice(-MOST_MORNINGS_MADE_UP);
}
