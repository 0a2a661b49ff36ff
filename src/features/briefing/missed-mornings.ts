import { phrase } from "../../base/text/t.ts";
import type { Rule, Task } from "../../db/tables.ts";
import { claimsFiring, listeningTo, matches } from "../../engine/events/events.ts";
import { addRun, addSkippedRun } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { type Sighting, sightingsOf } from "../tasks/facts.ts";

const SEEN_EACH_MORNING = ["task.due_approaching", "task.overdue", "task.waiting"] as const;

/**
 * A rule such as "3 days before" holds on one morning only. If the bot was down on that morning, the rule fires
 * now, once, with today's facts. `missed` is oldest first, and `reviewAt` is the time of today's own review.
 */
export function fireMissedMornings(scope: Scope, active: Task[], missed: number[], reviewAt: number): void {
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
    addSkippedRun(
      scope,
      run,
      phrase("the bot was not running until after the deadline of “{title}”", { title: task.title }),
    );
  } else if (claimsFiring(scope, rule, task.id, present.spell)) {
    addRun(scope, { ...run, firedOn: { subjectId: task.id, facts: present.facts } });
  }
}
