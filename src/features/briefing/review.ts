import { and, eq, isNull } from "drizzle-orm";
import { subscriptions, type Task, tasks } from "../../db/tables.ts";
import { emitEvent } from "../../engine/events/events.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { startOfDay } from "../../time/local.ts";
import { noticeRenewals } from "../money/renewals.ts";
import { ACTIVE } from "../tasks/deadlines.ts";
import { sightingsOf } from "../tasks/facts.ts";
import { armReview, nextMorning } from "../tasks/mornings.ts";
import { watch } from "../tasks/watch.ts";
import { fireMissedMornings } from "./missed-mornings.ts";

const MOST_MORNINGS_MADE_UP = 31;

/** Looks over the chat's tasks and subscriptions once each morning, all in one commit, so that its notices share a message. */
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
    for (const { trigger, facts, spell } of sightingsOf(scope, task))
      emitEvent(scope, trigger, task.id, facts, spell);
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
