import { and, eq, isNull } from "drizzle-orm";
import { phrase } from "../../base/text/t.ts";
import { type Rule, subscriptions, type Task, tasks } from "../../db/tables.ts";
import { claimsFiring, emitEvent, listeningTo, matches } from "../../engine/events/events.ts";
import { addRun, addSkippedRun } from "../../engine/runs/runs.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { startOfDay } from "../../time/local.ts";
import { noticeRenewals } from "../money/renewals.ts";
import { ACTIVE } from "../tasks/deadlines.ts";
import { type Sighting, sightingsOf } from "../tasks/facts.ts";
import { armReview, nextMorning } from "../tasks/mornings.ts";
import { watch } from "../tasks/watch.ts";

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

const SEEN_EACH_MORNING = ["task.due_approaching", "task.overdue", "task.waiting"] as const;

/**
 * A rule such as "3 days before" holds on one morning only. If the bot was down on that morning, the rule fires
 * now, once, with today's facts. `missed` is oldest first, and `reviewAt` is the time of today's own review.
 */
function fireMissedMornings(scope: Scope, active: Task[], missed: number[], reviewAt: number): void {
  const listening = SEEN_EACH_MORNING.flatMap((trigger) => listeningTo(scope, trigger));
  if (listening.length === 0 || missed.length === 0) return;

  for (const task of active) {
    const seenAt = (now: number): Sighting[] => sightingsOf({ ...scope, now }, task);
    const mornings = missed
      .filter((at) => at >= (task.saidAt ?? task.createdAt))
      .map((at) => ({ at, sightings: seenAt(at) }));
    const atReview = seenAt(reviewAt);

    for (const rule of listening) {
      const setsOff = ({ trigger, facts }: Sighting): boolean =>
        trigger === rule.trigger && matches(rule, facts);
      if (atReview.some(setsOff)) continue;

      const morning = mornings.findLast(
        ({ at, sightings }) => at >= rule.createdAt && sightings.some(setsOff),
      );
      if (morning) fireLate(scope, rule, task, morning.at);
    }
  }
}

function fireLate(scope: Scope, rule: Rule, task: Task, scheduledAt: number): void {
  const run = { subject: "rule", subjectId: rule.id, cause: "event", scheduledAt } as const;
  const present = sightingsOf(scope, task).find(({ trigger }) => trigger === rule.trigger);

  if (!present) {
    const { title } = task;
    addSkippedRun(
      scope,
      run,
      phrase("the bot was not running until after the deadline of “{title}”", { title }),
    );
  } else if (claimsFiring(scope, rule, task.id, present.spell)) {
    addRun(scope, { ...run, firedOn: { subjectId: task.id, facts: present.facts } });
  }
}
