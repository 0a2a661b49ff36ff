import { phrase, type Wording } from "../../base/text/t.ts";
import { DEFAULT_LATE_LIMIT_HOURS } from "../../db/shapes/preferences.ts";
import { type Run, type Schedule, schedules } from "../../db/tables.ts";
import { owe, RANKS } from "../../engine/outbox/post.ts";
import { isPolling } from "../../engine/plugins/config.ts";
import { recordFailure } from "../../engine/runs/retries.ts";
import { addRun, addSkippedRun, skipRun, unfinishedRun, withoutRun } from "../../engine/runs/runs.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { setDue } from "../../engine/timers/arming.ts";
import { timesOf } from "../../engine/timers/breaks.ts";
import { whySkipped } from "../../engine/timers/fate.ts";
import { nextSlot } from "../../engine/timers/slots.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { occurrencesUpTo } from "../../time/occurrences.ts";
import { HOUR } from "../../time/units.ts";

/** With `lateBecause`, it runs however late it is. */
export function fireSchedule(scope: Scope, scheduleId: number, dueAt: number, lateBecause?: Wording): void {
  const schedule = scope.rows(schedules).get(scheduleId);
  if (!schedule) return;

  const zone = zoneOf(scope, schedule);
  const { latest, earlier } = occurrencesUpTo(timesOf(schedule), zone, dueAt, scope.now);

  scope.rows(schedules).update(scheduleId, { firedThrough: latest });
  setDue(scope, schedule, nextSlot(scope, schedule, latest));

  const missed: Run[] = [];

  for (const scheduledAt of withoutRun(scope, "schedule", scheduleId, [...earlier, latest])) {
    const occurrence = { subject: "schedule", subjectId: scheduleId, cause: "timer", scheduledAt } as const;
    const silence = whySkipped(scope, schedule, scheduledAt);

    if (silence) {
      addSkippedRun(scope, occurrence, silence);
    } else if (scheduledAt < latest || (isTooLate(scope, schedule, scheduledAt) && !lateBecause)) {
      missed.push(addSkippedRun(scope, occurrence, phrase("the bot was not running")));
    } else if (makeWay(scope, schedule)) {
      addRun(scope, { ...occurrence, reason: lateBecause });
    } else {
      addSkippedRun(scope, occurrence, phrase("the run before it was still going"));
    }
  }

  const newest = missed.at(-1);
  if (newest && !isPolling(scope.core, schedule)) reportMissed(scope, schedule, newest);
}

export function isTooLate(scope: Scope, schedule: Schedule, scheduledAt: number): boolean {
  return !isPolling(scope.core, schedule) && isPastLateLimit(scope, scheduledAt);
}

export function isPastLateLimit(scope: Scope, scheduledAt: number): boolean {
  return (
    scope.now - scheduledAt >= (scope.workspace.preferences.lateLimitHours ?? DEFAULT_LATE_LIMIT_HOURS) * HOUR
  );
}

export function reportMissed(scope: Scope, schedule: Schedule, run: Run): void {
  owe(scope, { kind: "missed", runId: run.id, topicId: schedule.topicId, rank: RANKS.low });
}

/** A schedule never overlaps itself: a run that is only queued is ended. Returns false if one is under way. */
function makeWay(scope: Scope, schedule: Schedule): boolean {
  const previous = unfinishedRun(scope, schedule.id);
  if (!previous) return true;
  if (previous.status === "running" || previous.status === "reading") return false;

  setTimer(scope, "retry", previous.id, null);

  if (previous.status === "retrying") recordFailure(scope, previous);
  else skipRun(scope, previous, phrase("the next run was due before it began"));

  return true;
}
