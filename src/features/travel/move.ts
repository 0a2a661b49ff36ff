// Moves a chat's times after a change to its zone, its morning or its working hours.

import { and, desc, eq, isNull } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { isSamePhrase, phrase } from "../../base/text/t.ts";
import { isTask, rules, runs, schedules, type Timer, tasks, timers } from "../../db/tables.ts";
import { findItem } from "../../engine/changes/items.ts";
import { runsOf, skipRun } from "../../engine/runs/runs.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import { setDue } from "../../engine/timers/arming.ts";
import { breakColumns, rezonedBreaks, timesOf } from "../../engine/timers/breaks.ts";
import { JUMPED } from "../../engine/timers/fate.ts";
import { eachRow, STEPS_AT_ONCE, startLongWork } from "../../engine/timers/long.ts";
import { kindOf, type Timed } from "../../engine/timers/timed.ts";
import { setTimer, timerDue } from "../../engine/timers/timers.ts";
import { armWarnings } from "../../engine/timers/warnings.ts";
import { followsZone, occurrencesUpTo, rezone } from "../../time/occurrences.ts";
import { refreshDaysOff } from "../calendars/days-off.ts";
import { checkAllCalendars } from "../calendars/firing.ts";
import { fireReminder } from "../reminders/firing.ts";
import { OPEN } from "../reminders/operations.ts";
import { fireRule } from "../rules/firing.ts";
import { fireSchedule } from "../schedules/firing.ts";
import { ACTIVE } from "../tasks/deadlines.ts";
import { moveReview } from "../tasks/mornings.ts";
import { moveTask } from "../tasks/rearm.ts";

export interface Move {
  moved: Timed[];
  /** How many keep their instant. */
  kept: number;
  /** False in a large chat, where the clock moves the rest. The chat's own timers wait for that. */
  isComplete: boolean;
}

export function startMove(scope: Scope, from: string): Move {
  if (timerDue(scope, "move", scope.workspace.id) !== null)
    throw new UserError(phrase("I am still moving your times after the last change. Try again in a moment."));

  const tally = { moved: [], kept: 0 };
  // Where the work cannot be finished at once, a few steps give the receipt its examples.
  const atOnce = scope.rows(tasks).count(OPEN) > STEPS_AT_ONCE ? 10 : STEPS_AT_ONCE;
  const isComplete = startLongWork(scope, "move", (own, timer) => moving(own, timer, tally), {
    progress: { from },
    atOnce,
  });
  moveReview(scope);

  return { ...tally, isComplete };
}

export function* moving(
  scope: Scope,
  timer: Timer,
  tally: Omit<Move, "isComplete"> = { moved: [], kept: 0 },
): Steps {
  const to = zoneOf(scope);
  const from = timer.progress?.from ?? to;

  /** What was made or given a time since the change is in the new zone already. */
  function isNew(item: Timed): boolean {
    const kind = isTask(item) ? "step" : kindOf(item);
    const own = scope.rows(timers).first(and(eq(timers.kind, kind), eq(timers.subjectId, item.id)));

    return item.createdAt > timer.dueAt || (own?.id ?? 0) > timer.id;
  }

  function move(given: Timed): void {
    if (isNew(given)) return;

    const stored = "trigger" in given ? given : refreshDaysOff(scope, given);

    const item = takeBackJump(scope, stored, from, to);
    const isArmed = timerDue(scope, kindOf(item), item.id) !== null;

    // Items that are switched off move too, so that their last ring and skipped time are right when resumed.
    const followed = item.timezone === null && followsZone(item.timing) && follow(scope, item, from, to);
    if (isArmed && followed) tally.moved.push(followed);
    else if (isArmed) tally.kept += 1;

    // A reminder that keeps its instant still has "the night before" at another.
    if ("title" in item && item.warnings.length > 0) armWarnings(scope, findItem(scope, "task", item.id));
  }

  if (from !== to) {
    checkAllCalendars(scope);
    yield* eachRow(scope, timer, { pass: 1, table: tasks, where: OPEN }, move);
    yield* eachRow(scope, timer, { pass: 2, table: schedules, where: isNull(schedules.deletedAt) }, move);
    yield* eachRow(scope, timer, { pass: 3, table: rules, where: isNull(rules.monitor) }, move);
  }

  yield* eachRow(scope, timer, { pass: 4, table: tasks, where: ACTIVE }, (task) => {
    if (isNew(task)) return;

    moveTask(scope, task, from);
    refreshDaysOff(scope, findItem(scope, "task", task.id));
  });
}

/**
 * A move east rings at once the times that it jumps over. If the next move, such as Undo, puts them ahead
 * again, they are due again, unless the user pressed Done.
 */
function takeBackJump(scope: Scope, item: Timed, from: string, to: string): Timed {
  const ofItem = and(runsOf(kindOf(item), item.id), eq(runs.cause, "timer"));
  const last = scope.rows(runs).first(ofItem, desc(runs.id));
  if (last?.scheduledAt !== item.firedThrough || !isSamePhrase(last.reason, JUMPED)) return item;
  if (last.answer === "done" || !item.enabled || item.deletedAt !== null || item.timezone) return item;

  const slot = scope
    .rows(runs)
    .all(and(ofItem, eq(runs.createdAt, last.createdAt)), { orderBy: [runs.scheduledAt] })
    .find(({ scheduledAt }) => (rezone(item.timing, from, to, scheduledAt) ?? 0) > scope.now);
  if (!slot) return item;

  // The ring that came early stops nagging, and is not counted as missed when the next one rings.
  if (last.subject === "task" && last.answer === null) {
    skipRun(scope, last, JUMPED);
    setTimer(scope, "again", last.id, null);
  }

  setDue(scope, item, slot.scheduledAt);
  return { ...item, firedThrough: null };
}

/** Moves an item's next time to the same hour in the new zone. If that hour has passed there, it rings now. */
function follow(scope: Scope, item: Timed, from: string, to: string): Timed {
  const move = (at: number | null): number | null => at && rezone(timesOf(item), from, to, at);
  const breaks = breakColumns(item, rezonedBreaks(item, from, to, scope.now));
  const firedThrough = move(item.firedThrough);
  const slot = move(timerDue(scope, kindOf(item), item.id));

  const jumped = slot !== null && slot <= scope.now;
  const dueAt = jumped ? occurrencesUpTo(timesOf({ ...item, ...breaks }), to, slot, scope.now).latest : slot;
  setDue(scope, item, dueAt);

  if ("title" in item) {
    scope.rows(tasks).update(item.id, { firedThrough, ...breaks });
    if (jumped) fireReminder(scope, item.id, slot, JUMPED);
  } else if ("trigger" in item) {
    scope.rows(rules).update(item.id, { firedThrough });
    if (jumped && dueAt !== null) fireRule(scope, item.id, dueAt, JUMPED);
  } else {
    scope.rows(schedules).update(item.id, { firedThrough, ...breaks });
    if (jumped && dueAt !== null) fireSchedule(scope, item.id, dueAt, JUMPED);
  }

  return findItem(scope, kindOf(item), item.id);
}
