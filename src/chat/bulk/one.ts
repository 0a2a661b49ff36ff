// What an edit does to one of several. Nobody can be asked, so of a repeat only one time is ever touched.

import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { isTask, runs } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem, trashItem } from "../../engine/changes/items.ts";
import { answeredWith } from "../../engine/runs/answering.ts";
import { findOccurrence } from "../../engine/runs/occurrence.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { nextTimes } from "../../engine/timers/forecast.ts";
import { timerDue } from "../../engine/timers/timers.ts";
import { alreadyDone } from "../../features/log/cards/who.ts";
import { recentDone } from "../../features/log/twice.ts";
import { markDone, snoozeOccurrence } from "../../features/reminders/answers.ts";
import { saveReminder } from "../../features/reminders/operations.ts";
import { completeTask, saveTask } from "../../features/tasks/operations.ts";
import type { Edit } from "../../language/edit.ts";
import { exactClock, type Parts } from "../../language/time/parts.ts";
import { atTimeOfDay, localDateTime, localTime, startOfDay } from "../../time/local.ts";
import { nextOccurrence, repeats } from "../../time/occurrences.ts";
import { HOUR, MINUTE } from "../../time/units.ts";
import { isWholeDay, WHOLE_DAY } from "../../time/whole-day.ts";
import { tryEdit } from "../edits/apply.ts";
import { refOf } from "../edits/item.ts";
import type { Picked } from "./select.ts";

/** The day of an instant, with its hour unless it stands for a whole day. */
export function partsOf(at: number, zone: string): Parts {
  const [year, month = 1, day = 1, hour = 0, minute] = localDateTime(at, zone).split(/\D/).map(Number);

  return {
    dates: [{ year, month, day }],
    ...(!isWholeDay(at, zone) && { clocks: [exactClock(hour, minute)] }),
  };
}

/** The words for the picked time, where the item has others that it could be taken for. */
export function timeOf(scope: Scope, { item, at, runId, isOneOfMany }: Picked): Parts | undefined {
  if (isOneOfMany) throw new UserError(phrase("It comes too often for that. Pause it instead."));

  const isOwnDeadline = isTask(item) && item.dueAt === at;

  return at === undefined || runId || isOwnDeadline || "at" in item.timing
    ? undefined
    : partsOf(at, zoneOf(scope, item));
}

export function editOne(scope: Scope, { item }: Picked, edit: Edit): void {
  if (!tryEdit(scope, refOf(item), edit))
    throw new UserError(phrase("That could mean several things for it. Ask for it by name."));
}

export function finishOne(scope: Scope, pick: Picked): void {
  const { item, at, runId } = pick;

  // A line with no time of its own stands for the next round, once the one that it showed is done.
  const twice = at === undefined && !runId && isTask(item) && recentDone(scope, item);
  const run = scope.rows(runs).get(runId ?? 0);
  if (twice || run?.answer === "done") throw new UserError(alreadyDone(scope, twice || run));

  if (runId) markDone(scope, { id: runId });
  else if (isTask(item) && (at ?? 0) <= (item.dueAt ?? 0)) completeTask(scope, { id: item.id, dueAt: at });
  else editOne(scope, pick, { kind: "finish", on: timeOf(scope, pick) });
}

/** Deletes what happens once, and lets that one time of a repeat go. */
export function dropOne(scope: Scope, pick: Picked): void {
  const { item, runId } = pick;
  const ringsAgain = timerDue(scope, "task", item.id) !== null || item.timing.kind === "afterDone";

  if (repeats(item.timing) && (!runId || ringsAgain)) skipOne(scope, pick);
  else trashItem(scope, refOf(item).kind, item.id);
}

export function skipOne(scope: Scope, pick: Picked): void {
  const on = timeOf(scope, pick);

  if (pick.runId && !("at" in pick.item.timing)) {
    const { origin } = findOccurrence(scope, pick.runId);
    const change = letGo(scope, pick);

    if (origin.answer !== "done" && origin.aheadOf === null)
      answeredWith(scope, change, origin.scheduledAt, "skipped");
  } else editOne(scope, pick, { kind: "skip", days: on && { on: [on] } });
}

/** With no latest run, no ring of it waits for Done. */
function letGo(scope: Scope, { item }: Picked): Change<"task"> {
  return changeItem(scope, "task", findItem(scope, "task", item.id), { lastRunId: null });
}

/** To that instant or, if it stands for a whole day, to the item's own hour on that day. */
export function moveOne(scope: Scope, pick: Picked, to: number): void {
  const { item, runId } = pick;
  const { id, timing } = item;
  const from = pick.at ?? (isTask(item) ? item.dueAt : nextTimes(scope, item, 1)[0]) ?? null;
  const at = isWholeDay(to, zoneOf(scope)) ? onThatDay(scope, pick, from, to) : to;

  if ("title" in item && ("at" in timing || timing.kind === "none")) {
    const save = isTask(item) ? saveTask : saveReminder;

    save(scope, { id, timing: timing.kind === "afterDone" ? { ...timing, at } : { kind: "once", at } });
    return;
  }

  // Moving a dose on to the next, or past it, would make two of them.
  const following = nextOccurrence(timing, zoneOf(scope, item), Math.max(from ?? 0, scope.now));
  const isOvertaken = following !== null && following <= at;

  if (runId && !isOvertaken) snoozeOccurrence(scope, { id: runId, until: at });
  else if (runId) letGo(scope, pick);
  else if (isOvertaken) throw new UserError(phrase("It repeats, and comes round again by then."));
  else {
    const moved = partsOf(at, zoneOf(scope, item));

    editOne(scope, pick, { kind: "move", to: moved, on: timeOf(scope, pick), reach: "one" });
  }
}

/** Where its hour has passed, a task has until the end of the day, and a reminder rings soon. */
function onThatDay(scope: Scope, { item }: Picked, from: number | null, day: number): number {
  const zone = zoneOf(scope);
  if (from === null || (isTask(item) && isWholeDay(from, zoneOf(scope, item)))) return day;

  const sameHour = atTimeOfDay(day, zone, localTime(from, zone));
  if (sameHour > scope.now) return sameHour;

  return isTask(item) ? day : soon(scope);
}

/** The next full hour that is not about to strike, or late in the evening the day's last minute. */
function soon(scope: Scope): number {
  const zone = zoneOf(scope);
  const earliest = scope.now + 15 * MINUTE;
  const fullHour = atTimeOfDay(earliest, zone, `${localTime(earliest, zone).slice(0, 2)}:00`) + HOUR;
  const lastMinute = startOfDay(scope.now, zone, 1) - MINUTE;

  return lastMinute > scope.now ? Math.min(fullHour, lastMinute) : fullHour;
}

export type Day = "today" | "tomorrow" | "week";

/** As a whole day. Next week begins on its Monday. */
export function dayOf(scope: Scope, day: Day): number {
  const zone = zoneOf(scope);
  const weekday = new Date(localDateTime(scope.now, zone).slice(0, 10)).getUTCDay() || 7;

  return atTimeOfDay(scope.now, zone, WHOLE_DAY, { today: 0, tomorrow: 1, week: 8 - weekday }[day]);
}

export type Choice = Day | "done" | "drop";

/** What a button of the triage or of an overdue list does. */
export function settleOne(scope: Scope, pick: Picked, choice: Choice): void {
  if (choice === "done") finishOne(scope, pick);
  else if (choice === "drop") dropOne(scope, pick);
  else moveOne(scope, pick, dayOf(scope, choice));
}
