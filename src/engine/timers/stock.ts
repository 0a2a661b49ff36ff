import { and, eq, gte } from "drizzle-orm";
import type { Stock } from "../../db/shapes/stock.ts";
import { runs, type Task } from "../../db/tables.ts";
import { atTimeOfDay } from "../../time/local.ts";
import { occurrencesOf } from "../runs/answering.ts";
import { type Scope, timeContext } from "../scope.ts";
import { setTimer, timerDue } from "./timers.ts";

/** A stock is looked at each morning, since a skip, a pause or a new time all move the day that it runs out. */
export function watchStock(scope: Scope, { id, stock }: Task): void {
  if (!stock || (timerDue(scope, "stock", id) ?? 0) > scope.now) return;

  const { zone, dayParts } = timeContext(scope);
  const today = atTimeOfDay(scope.now, zone, dayParts.morning);

  setTimer(scope, "stock", id, today > scope.now ? today : atTimeOfDay(scope.now, zone, dayParts.morning, 1));
}

/** What the item's Dones have taken since the count. */
export function usedOf(scope: Scope, { id }: Task, { countedAt, firstDue, perDose }: Stock): number {
  const isSince = and(gte(runs.answeredAt, countedAt), gte(runs.scheduledAt, firstDue));

  return perDose * scope.rows(runs).count(and(occurrencesOf(id), eq(runs.answer, "done"), isSince));
}
