import { isDeepStrictEqual } from "node:util";
import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import type { Db } from "../../db/open.ts";
import { NOT_ERASED } from "../../db/schema/workspaces.ts";
import type { ActionType } from "../../db/shapes/rule-action.ts";
import {
  calendarEvents,
  type OutboxRow,
  outbox,
  rules,
  runs,
  schedules,
  type Task,
  tasks,
  workspaces,
} from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import { isBackground } from "../../engine/plugins/config.ts";
import { keepState, storedState } from "../../engine/plugins/state.ts";
import { type Scope, scopeFor } from "../../engine/scope.ts";
import { arm } from "../../engine/timers/arming.ts";
import type { Timed } from "../../engine/timers/timed.ts";
import { setTimer, timerDue } from "../../engine/timers/timers.ts";
import { armSteps } from "../../features/tasks/steps.ts";
import { repeats } from "../../time/occurrences.ts";
import { keepRuns, type Pair } from "./kept-runs.ts";
import { isSameRow } from "./replaced.ts";

const UNSENT: OutboxRow["status"][] = ["owed", "sending"];
const UNSENT_NUDGES = and(inArray(outbox.status, UNSENT), eq(outbox.kind, "nudge"));

// The kinds of message that are still worth sending late. A reply is out of date, and the audio of an episode may be gone.
const LASTING: OutboxRow["kind"][] = ["ring", "nudge", "script", "output", "missed", "event"];

// Rules with these actions need not run again. Any other must, since the restore took away the rows that it changed.
const ONLY_SENDS: ActionType[] = ["notify", "briefing", "run_schedule", "webhook"];

/**
 * Brings over what the clock has done since the backup, and the answers to it, so that nothing rings twice.
 * Returns the ids of the outbox rows that the replaced database shows to be owed still.
 */
export function keepHistory(core: Core, replaced: Db): number[] {
  const chats = core.db.select().from(workspaces).where(NOT_ERASED);

  return inBoth(chats, replaced.select().from(workspaces)).flatMap(([chat]) =>
    keepChat({ scope: scopeFor(core, chat), later: scopeFor({ ...core, db: replaced }, chat) }),
  );
}

function keepChat(pair: Pair): number[] {
  const { scope, later } = pair;

  for (const row of scope.rows(outbox).all(inArray(outbox.status, UNSENT))) {
    const laterRow = later.rows(outbox).get(row.id);
    if (laterRow?.status === "sent" && isSameRow(row, laterRow)) scope.rows(outbox).set(row.id, laterRow);
  }

  for (const [task, laterTask] of inBoth(scope.rows(tasks), later.rows(tasks))) {
    if (task.kind === "reminder") keepReminder(pair, task, laterTask);
    else keepTask(pair, task, laterTask);
  }

  for (const [schedule, { coveredThrough }] of inBoth(scope.rows(schedules), later.rows(schedules))) {
    // What a job has told the chat since the backup is not news again. A state of other settings is of no use.
    const [own, state] = [storedState(scope, schedule.id), storedState(later, schedule.id)];
    if (state && (!own || isDeepStrictEqual(own.config, state.config))) keepState(scope, state);

    // A poll runs again, since the stories that it saved are gone.
    const firedThrough = isBackground(scope.core, schedule) ? null : keepRuns(pair, schedule);
    if (firedThrough !== null)
      resume(scope, scope.rows(schedules).update(schedule.id, { firedThrough, coveredThrough }));
  }

  for (const [rule] of inBoth(scope.rows(rules), later.rows(rules))) {
    const firedThrough = ONLY_SENDS.includes(rule.action.type) ? keepRuns(pair, rule) : null;
    if (firedThrough !== null) resume(scope, scope.rows(rules).update(rule.id, { firedThrough }));
  }

  keepReview(pair);
  keepEventRings(pair);

  return later
    .rows(outbox)
    .all(and(inArray(outbox.status, UNSENT), inArray(outbox.kind, LASTING)))
    .filter((row) => isSameRow(row, scope.rows(outbox).get(row.id)))
    .map(({ id }) => id);
}

function inBoth<Item extends { id: number; createdAt: number }>(
  own: { all(): Item[] },
  later: { all(): Item[] },
): [Item, Item][] {
  const byId = new Map(later.all().map((item) => [item.id, item]));

  return own.all().flatMap((item): [Item, Item][] => {
    const laterItem = byId.get(item.id);

    return laterItem && isSameRow(item, laterItem) ? [[item, laterItem]] : [];
  });
}

/** Counts from the item's last run and not from now, so that what fell due while the bot was stopped still comes. */
function resume(scope: Scope, item: Timed): void {
  arm({ ...scope, saidAt: item.firedThrough ?? 0 }, item);
}

/** An event that has rung since does not ring again. */
function keepEventRings({ scope, later }: Pair): void {
  const rows = scope.rows(calendarEvents);

  for (const { id, key, startsAt, rungAt, rungFor, ringAt } of later
    .rows(calendarEvents)
    .all(isNotNull(calendarEvents.rungAt))) {
    const own = rows.get(id, eq(calendarEvents.key, key));
    if (own && (own.rungAt ?? 0) < (rungAt ?? 0))
      rows.set(id, { rungAt, rungFor, ringAt: own.startsAt === startsAt ? ringAt : null });
  }
}

/** A morning's review is not repeated once its notices have gone out. */
function keepReview({ scope, later }: Pair): void {
  const { id } = scope.workspace;
  const [pending, next] = [timerDue(scope, "review", id), timerDue(later, "review", id)];
  const isOwed = later.rows(outbox).count(UNSENT_NUDGES) > 0;

  if (pending !== null && next !== null && next > pending && !isOwed) setTimer(scope, "review", id, next);
}

function keepReminder(pair: Pair, task: Task, laterTask: Task): void {
  const { scope } = pair;
  const pending = timerDue(scope, "task", task.id);
  const rungThrough = keepRuns(pair, task);
  keepRound(scope, task, laterTask);

  // While its time is still ahead, a reminder is as the backup has it.
  if (task.status === "done" || (rungThrough === null && pending !== null && pending > scope.now)) return;

  const { status, timing, lastRunId } = laterTask;
  const isDone = status === "done" && !repeats(task.timing);
  const hasRestarted =
    task.timing.kind === "afterDone" && timing.kind === "afterDone" && timing.at > task.timing.at;
  if (rungThrough === null && !isDone && !hasRestarted) return;

  const kept = scope.rows(tasks).update(task.id, {
    firedThrough: rungThrough ?? task.firedThrough,
    ...(lastRunId !== null && scope.rows(runs).get(lastRunId) && { lastRunId }),
    ...(isDone && { status }),
    ...(hasRestarted && { timing }),
  });
  resume(scope, kept);
}

/** Whoever has had their turn does not get it again. */
function keepRound(scope: Scope, task: Task, { round }: Task): void {
  if (round > task.round) scope.rows(tasks).set(task.id, { round });
}

/** For a task with a notice or a deadline that has come since the backup. */
function keepTask(pair: Pair, task: Task, laterTask: Task): void {
  const { scope, later } = pair;
  const next = Math.min(timerDue(scope, "step", task.id) ?? Infinity, task.dueAt ?? Infinity);
  if (task.status === "done" || next > scope.now) return;

  const isCompleted = (laterTask.completedAt ?? 0) > (task.completedAt ?? 0);
  const isUnchanged =
    laterTask.deletedAt === null &&
    laterTask.completedAt === task.completedAt &&
    isDeepStrictEqual([laterTask.timing, laterTask.policy], [task.timing, task.policy]);
  const isOwed = and(UNSENT_NUDGES, sql`${outbox.nudge} ->> '$.taskId' = ${task.id}`);
  if (!isCompleted && (!isUnchanged || later.rows(outbox).count(isOwed) > 0)) return;

  keepRuns(pair, task);
  keepRound(scope, task, laterTask);

  const { status, completedAt, dueAt, timing, checklist } = laterTask;
  const kept = scope
    .rows(tasks)
    .update(task.id, isCompleted ? { status, completedAt, dueAt, timing, checklist } : { dueAt });

  // The replaced database has sent every notice before the one that it waits for, so those are not armed again.
  const waitsFor = timerDue(later, "step", task.id) ?? Infinity;
  setTimer(scope, "step", task.id, null);
  armSteps({ ...scope, now: Math.min(scope.now, waitsFor - 1) }, kept);
}
