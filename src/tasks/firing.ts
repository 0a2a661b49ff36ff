import { setTimer } from "../clock/timers.ts";
import { type Run, runs, type Task, tasks } from "../db/tables.ts";
import { quietHoursEnd } from "../outbox/post.ts";
import { addSkippedRun, withoutRun } from "../runs/runs.ts";
import { nextOccurrence, occurrencesUpTo } from "../time/occurrences.ts";
import { ringsThroughPause, silenceReason } from "../workspaces/pause.ts";
import { type Scope, zoneOf } from "../workspaces/scope.ts";
import { whyUnwanted } from "./occurrence.ts";
import { ring } from "./ringing.ts";

export function fireTask(scope: Scope, taskId: number, dueAt: number, lateBecause?: string): void {
  const task = scope.rows(tasks).get(taskId);
  if (!task) return;

  const zone = zoneOf(scope, task);
  const { latest, earlier, earlierCount } = occurrencesUpTo(task.timing, zone, dueAt, scope.now);
  const next = nextOccurrence(task.timing, zone, latest);

  setTimer(scope, "task", taskId, next);

  const occurrence = { subject: "task", subjectId: taskId, cause: "timer" } as const;
  const skipReason = (at: number): string | null =>
    whySkipped(scope, task, at, next === null && at === latest);

  // The newest that was wanted rings, and stands in for those before it.
  const due = withoutRun(scope, "task", taskId, [...earlier, latest]);
  const wanted = due.filter((at) => skipReason(at) === null);
  const ringing = wanted.at(-1);
  let { lastRunId } = task;

  for (const scheduledAt of due) {
    if (scheduledAt !== ringing) {
      const reason = skipReason(scheduledAt) ?? "the bot was not running, so a later ring stands in for it";
      addSkippedRun(scope, { ...occurrence, scheduledAt }, reason);
      continue;
    }

    const missed = wanted.length - 1 + earlierCount - earlier.length;
    const run = ring(scope, task, {
      ...occurrence,
      scheduledAt,
      missed,
      reason:
        lateBecause ?? (task.createdAt > scheduledAt ? "your message reached me after that time" : null),
    });

    lastRunId = run.id;
    setNag(scope, task, run);
  }

  scope.rows(tasks).set(taskId, { firedThrough: latest, dueAt: next ?? latest, lastRunId });
}

export function whySkipped(scope: Scope, task: Task, at: number, isLast: boolean): string | null {
  if (at <= (task.skipThrough ?? 0)) return "you skipped it";

  // A pause holds a last ring instead of dropping it.
  const outlastsPause = isLast || ringsThroughPause(scope, task);
  return outlastsPause && scope.workspace.state !== "closed" ? null : silenceReason(scope, at);
}

/** A snooze has ended, or it is time to nag. */
export function fireAgain(scope: Scope, originId: number, dueAt: number): void {
  const origin = scope.rows(runs).get(originId);
  const task = origin && scope.rows(tasks).get(origin.subjectId);
  if (!origin || !task) return;

  const cause = origin.answer === "snoozed" ? "snooze" : "nag";
  const woken = cause === "snooze" ? scope.rows(runs).update(originId, { answer: null }) : origin;
  const again = { subject: "task", subjectId: task.id, cause, scheduledAt: dueAt, originId } as const;

  // Nagging is about the latest occurrence only.
  if (cause === "nag" && (task.lastRunId !== originId || !task.nag)) return;

  const reason = whyUnwanted(task, woken);
  if (reason) {
    addSkippedRun(scope, again, reason);
    return;
  }

  ring(scope, task, again);
  setNag(scope, task, woken, cause === "nag");
}

export function setNag(scope: Scope, task: Task, origin: Run, afterNag = false): void {
  if (!task.nag) return;

  const { everyMs, forMs } = task.nag;
  const began = Math.max(origin.createdAt, origin.snoozedUntil ?? 0);
  const anchor = origin.snoozedUntil ?? origin.scheduledAt;

  // One nag waits out the quiet hours. Others behind it would only pile up.
  const from = (afterNag && quietHoursEnd(scope)) || scope.now;
  const next = anchor + (Math.floor((from - anchor) / everyMs) + 1) * everyMs;

  setTimer(scope, "again", origin.id, next <= began + forMs ? next : null);
}
