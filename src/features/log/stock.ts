// The supply that a repeat uses up, a dose with each Done.

import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase, t } from "../../base/text/t.ts";
import { textSchema } from "../../db/shapes/fields.ts";
import type { Stock } from "../../db/shapes/stock.ts";
import { changes, isTask, runs, type Task, tasks } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { ringsFrom } from "../../engine/timers/forecast.ts";
import { nextSlots } from "../../engine/timers/slots.ts";
import { usedOf, watchStock } from "../../engine/timers/stock.ts";
import { timerDue } from "../../engine/timers/timers.ts";
import { doseInTitle, mayBeSameUnit } from "../../language/index.ts";
import { afterCompletion, repeats } from "../../time/occurrences.ts";
import { DAY } from "../../time/units.ts";
import { consentFor } from "../agreements/fate.ts";
import { type Twin, twinOf } from "../agreements/twins.ts";

const MOST_FORESEEN = 400;

const outOfRange = { error: () => t("Give an amount from 0 to {most, number}.", { most: LIMITS.stock }) };
const amount = z.number(outOfRange).min(0, outOfRange).max(LIMITS.stock, outOfRange);

export const stockInput = z.object({
  left: amount.optional().describe("How many there are now"),
  added: amount.optional().describe("A refill"),
  perDose: amount.min(0.01, { error: () => t("A dose must be more than nothing.") }).optional(),
  unit: textSchema("name", 30).optional().describe("Such as tablets"),
  warnAt: amount.optional().describe("Warns at this many left"),
  stops: z.boolean().optional().describe("Ends the counting"),
});

const rounded = (value: number): number => Math.round(value * 100) / 100;

/** A reminder for someone else has one stock on both rows, and its Dones in the other chat. */
function whereAnswered(scope: Scope, task: Task): Twin {
  return (consentFor(scope, task) === "agreed" && twinOf(scope, task)) || { scope, task };
}

function usedSince(own: Scope, item: Task, stock: Stock): number {
  const { scope, task } = whereAnswered(own, item);

  return usedOf(scope, task, stock);
}

export function stockLeft(scope: Scope, task: Task, stock: Stock): number {
  return Math.max(0, rounded(stock.amount - usedSince(scope, task, stock)));
}

/** The time that has come, and that the next Done is for. */
function waitingSince(own: Scope, item: Task): number | undefined {
  const { scope, task } = whereAnswered(own, item);
  if (isTask(task)) return task.dueAt !== null && task.dueAt < scope.now ? task.dueAt : undefined;

  const run = scope.rows(runs).get(task.lastRunId ?? 0);
  return run?.answer === null || run?.answer === "snoozed" ? run.scheduledAt : undefined;
}

/** The item's column after that change. */
function changedStock(scope: Scope, task: Task, input: z.output<typeof stockInput>): Stock | null {
  const { stock: old } = task;
  if (input.stops) return null;
  if (!repeats(task.timing)) throw new UserError(phrase("Only something that repeats can have a stock."));
  if (!old && input.left === undefined && input.added === undefined)
    throw new UserError(phrase("Say first how many there are, such as “30 tablets left”."), {
      field: "left",
    });

  if (old?.unit && input.left === undefined && !mayBeSameUnit(input.unit, old.unit))
    throw new UserError(phrase("That is counted in {unit}. Say how many of those.", { unit: old.unit }), {
      field: "unit",
    });

  const had = old ? stockLeft(scope, task, old) : 0;
  const left = rounded((input.left ?? had) + (input.added ?? 0));
  const unit = input.unit ?? old?.unit ?? null;
  const perDose = input.perDose ?? old?.perDose ?? doseInTitle(task.title, unit) ?? 1;

  // A refill keeps the count's date, so that an earlier Done can still be undone, but never for as long as runs are kept.
  const goesOn =
    old &&
    input.left === undefined &&
    perDose === old.perDose &&
    scope.now - old.countedAt < LIMITS.historyDays * DAY;
  const { countedAt, firstDue } = goesOn
    ? old
    : { countedAt: scope.saidAt, firstDue: waitingSince(scope, task) ?? scope.saidAt };
  const stock = {
    amount: left,
    perDose,
    unit,
    countedAt,
    firstDue,
    warnAt: input.warnAt ?? old?.warnAt,
    isWarned: input.warnAt === undefined && left <= had && old?.isWarned === true,
  };

  return { ...stock, amount: rounded(left + usedSince(scope, task, stock)) };
}

export const setStock = defineOperation(
  "stock.set",
  byId.extend(stockInput.shape),
  (scope, { id, ...input }): Change<"task"> => {
    const task = findItem(scope, "task", id);
    const change = changeItem(scope, "task", task, { stock: changedStock(scope, task, input) });
    watchStock(scope, change.item);

    return change;
  },
);

/** Makes the stock a part of the change that has just saved the item, so that one Undo takes back both. */
export function withStock(
  scope: Scope,
  change: Change<"task">,
  input: z.output<typeof stockInput>,
): Change<"task"> {
  const { item: task, changeId } = change;
  const saved = scope.rows(changes).get(changeId ?? 0);
  if (!saved) return setStock(scope, { id: task.id, ...input });

  const stock = changedStock(scope, task, input);
  const item = scope.rows(tasks).update(task.id, { stock });
  if (saved.after)
    scope
      .rows(changes)
      .set(saved.id, { before: { ...saved.before, stock: task.stock }, after: { ...saved.after, stock } });
  watchStock(scope, item);

  return { ...change, item };
}

/** The doses to come, with the one that waits for Done. */
function comingDoses(scope: Scope, task: Task, count: number): number[] {
  const { timing } = task;
  if (task.deletedAt !== null || task.status === "done" || !task.enabled) return [];

  if (timing.kind === "afterDone") {
    const doses = [Math.max(timing.at, scope.now)];
    while (doses.length < count) doses.push(afterCompletion(timing, zoneOf(scope, task), doses.at(-1) ?? 0));

    return doses;
  }
  if (isTask(task)) return nextSlots(scope, task, count);

  const rings = ringsFrom(scope, task, timerDue(scope, "task", task.id), count).map(({ at }) => at);
  return waitingSince(scope, task) === undefined ? rings : [scope.now, ...rings];
}

/** When the last dose that there is enough for is due. Null if the repeat ends first, is paused, or has hundreds to go. */
export function lastsUntil(scope: Scope, task: Task, stock: Stock): number | null {
  const doses = Math.floor(rounded(stockLeft(scope, task, stock) / stock.perDose));
  const coming = doses < MOST_FORESEEN ? comingDoses(scope, task, doses + 1) : [];

  return coming.length > doses ? Math.max(scope.now, coming[doses - 1] ?? 0) : null;
}
