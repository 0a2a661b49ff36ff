import { and, eq } from "drizzle-orm";
import { phrase, type Wording } from "../../base/text/t.ts";
import { outbox, type Run, runs, type Task, tasks } from "../../db/tables.ts";
import { supersedeRings } from "../../engine/outbox/owed.ts";
import { owe, RANKS } from "../../engine/outbox/post.ts";
import { afterPause, isPaused, ringsThroughPause } from "../../engine/pause.ts";
import { whyUnwanted } from "../../engine/runs/occurrence.ts";
import { addFinishedRun, addSkippedRun, type NewRun, runsOf, withoutRun } from "../../engine/runs/runs.ts";
import { addSilentRun } from "../../engine/runs/silenced.ts";
import { whyWarningIsStale } from "../../engine/runs/stale-warnings.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { breakAt, timesOf } from "../../engine/timers/breaks.ts";
import { type Fate, fateOf, whySkipped } from "../../engine/timers/fate.ts";
import { armOccasion } from "../../engine/timers/occasions.ts";
import { nextSlot } from "../../engine/timers/slots.ts";
import { setTimer, timerDue } from "../../engine/timers/timers.ts";
import { armWarnings, warningsAfter } from "../../engine/timers/warnings.ts";
import { occurrencesUpTo } from "../../time/occurrences.ts";
import type { Nag } from "../../time/timing.ts";
import { MINUTE } from "../../time/units.ts";
import { passSent } from "../agreements/sending.ts";
import { followSilence, watchRing } from "../agreements/watch.ts";
import { passRounds } from "../people/turns.ts";

export function fireReminder(scope: Scope, taskId: number, dueAt: number, lateBecause?: Wording): void {
  const task = scope.rows(tasks).get(taskId);
  if (!task) return;
  if (task.sentTo) {
    passSent(scope, task, dueAt);
    return;
  }

  const zone = zoneOf(scope, task);
  const { latest, earlier, earlierCount } = occurrencesUpTo(timesOf(task), zone, dueAt, scope.now);
  const next = nextSlot(scope, task, latest);

  setTimer(scope, "task", taskId, next);

  const occurrence = { subject: "task", subjectId: taskId, cause: "timer" } as const;

  // After downtime several are due. Only the newest that is not skipped rings, and it counts the others.
  const due = withoutRun(scope, "task", taskId, [...earlier, latest]);
  const wanted = due.filter((at) => whySkipped(scope, task, at) === null);
  const ringing = wanted.at(-1);
  let { lastRunId } = task;

  for (const scheduledAt of due) {
    if (scheduledAt !== ringing) {
      const reason =
        whySkipped(scope, task, scheduledAt) ??
        phrase("{cause}, so a later ring stands in for it", {
          cause: lateBecause ?? phrase("the bot was not running"),
        });

      addSilentRun(scope, task, scheduledAt, reason);
      continue;
    }

    const missed = wanted.length - 1 + earlierCount - earlier.length;
    const cameLate = task.createdAt > scheduledAt ? phrase("your message reached me after that time") : null;
    const run = ring(scope, task, { ...occurrence, scheduledAt, missed, reason: lateBecause ?? cameLate });

    lastRunId = run.id;
    setNag(scope, task, run);
    watchRing(scope, task, run);
    armOccasion(scope, task, scheduledAt);
  }
  if (ringing === undefined) followSilence(scope, task, latest);

  scope.rows(tasks).set(taskId, { firedThrough: latest, dueAt: next ?? latest, lastRunId });

  const counted = due.filter((at) => wanted.includes(at) || breakAt(task, at)?.doneAt);
  const unlisted = ringing === undefined ? 0 : earlierCount - earlier.length;
  const rung =
    ringing === undefined ? undefined : { id: lastRunId ?? 0, after: unlisted + counted.indexOf(ringing) };
  passRounds(scope, task, unlisted + counted.length, rung);

  // A repeat whose last times were skipped has no ring left whose Done would finish it.
  const isOver = next === null && breakAt(task, latest);
  if (isOver && (lastRunId === null || scope.rows(runs).get(lastRunId)?.answer === "done"))
    scope.rows(tasks).set(taskId, { status: "done" });
}

/** A snooze has ended, or it is time to nag. */
export function fireAgain(scope: Scope, originId: number, dueAt: number): void {
  const origin = scope.rows(runs).get(originId);
  const task = origin && scope.rows(tasks).get(origin.subjectId);
  if (!origin || !task) return;

  const cause = origin.answer === "snoozed" ? "snooze" : "nag";
  const woken =
    cause === "snooze"
      ? scope.rows(runs).update(originId, { answer: null, answeredAt: null, answeredBy: null })
      : origin;
  const again = { subject: "task", subjectId: task.id, cause, scheduledAt: dueAt, originId } as const;

  // Nagging is about the latest occurrence only.
  if (cause === "nag" && (task.lastRunId !== originId || !task.nag)) return;

  const isOver = cause === "nag" && task.nag && scope.now >= nagSpan(scope, task.nag, origin).end + MINUTE;
  const reason =
    whyUnwanted(task, woken) ??
    whyWarningIsStale(scope, task, origin, dueAt) ??
    (isOver && phrase("the bot was not running until the nags had ended"));
  if (reason) {
    addSkippedRun(scope, again, reason);
    return;
  }

  const fate = fateOf(scope, task, dueAt, cause);
  if (fate.kind === "skipped") addSkippedRun(scope, again, fate.reason);
  else ring(scope, task, again);

  if (cause === "snooze" && fate.kind !== "skipped") watchRing(scope, task, woken);
  setNag(scope, task, woken);
}

/** After downtime several are due. Only the newest for an occurrence that is still ahead goes out. */
export function fireWarnings(scope: Scope, taskId: number, since: number): void {
  const task = scope.rows(tasks).get(taskId);
  if (!task || task.sentTo) return;

  const ahead = nextSlot(scope, task, scope.now);
  const found = [...warningsAfter(scope, task, since - 1), ...warningsAfter(scope, task, since - 1, ahead)];
  const due = found.filter(({ at }) => at <= scope.now).sort((one, other) => one.at - other.at);

  for (const { at: scheduledAt, aheadOf } of due) {
    const isSame = and(runsOf("task", taskId), eq(runs.aheadOf, aheadOf), eq(runs.scheduledAt, scheduledAt));
    if (scope.rows(runs).first(isSame)) continue;

    const warning = { subject: "task", subjectId: taskId, cause: "warning", scheduledAt, aheadOf } as const;
    const reason = whyWarningIsStale(scope, task, warning, scheduledAt);

    if (reason) addSkippedRun(scope, warning, reason);
    else ring(scope, task, warning);
  }

  armWarnings(scope, task);
}

/** Undo can bring back a reminder whose time has passed meanwhile. */
export function fireIfPassed(scope: Scope, id: number): void {
  const dueAt = timerDue(scope, "task", id);

  if (dueAt !== null && dueAt < scope.now)
    fireReminder(scope, id, dueAt, phrase("you restored it after its time"));
}

/** The run and its message are stored in the clock's own commit, so all that is due together shares a message. */
function ring(scope: Scope, task: Task, values: NewRun): Run {
  const fate =
    values.cause === "warning"
      ? warningFate(scope, task)
      : fateOf(scope, task, values.scheduledAt, values.cause);
  const run = addFinishedRun(scope, values);

  if (fate.kind !== "held" && task.lastRunId !== null && (run.cause === "timer" || run.cause === "nag"))
    supersedeRings(scope, run, task.lastRunId);

  owe(scope, {
    kind: "ring",
    runId: run.id,
    topicId: task.topicId,
    rank: RANKS[task.priority],
    ...(fate.kind === "held" && { notBefore: fate.until, heldFor: "the pause" }),
  });
  return run;
}

/** A pause holds a warning, which then goes out if its occurrence is still ahead. */
function warningFate(scope: Scope, task: Task): Fate {
  return isPaused(scope) && !ringsThroughPause(scope, task)
    ? { kind: "held", until: afterPause(scope, scope.workspace.pausedUntil ?? 0) }
    : { kind: "rings" };
}

/** Nags count from the ring that the person got: the end of a snooze or of a pause's hold, if there was one, or from when they were asked for. */
function nagSpan(scope: Scope, { forMs }: Nag, origin: Run): { anchor: number; end: number } {
  const held = scope.rows(outbox).first(and(eq(outbox.runId, origin.id), eq(outbox.heldFor, "the pause")));
  const anchor = Math.max(
    origin.snoozedUntil ?? held?.notBefore ?? origin.scheduledAt,
    origin.naggedFrom ?? 0,
  );

  return { anchor, end: Math.max(anchor, origin.createdAt) + forMs };
}

/** Sets the next nag, if the nagging lasts that long. */
export function setNag(scope: Scope, { nag }: Task, origin: Run): void {
  if (!nag || origin.aheadOf !== null) return;

  const { anchor, end } = nagSpan(scope, nag, origin);
  const next = anchor + (Math.floor(Math.max(0, scope.now - anchor) / nag.everyMs) + 1) * nag.everyMs;

  setTimer(scope, "again", origin.id, next <= end ? next : null);
}
