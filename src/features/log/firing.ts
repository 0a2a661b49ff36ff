import type { Stock } from "../../db/shapes/stock.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { post } from "../../engine/outbox/post.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { watchStock } from "../../engine/timers/stock.ts";
import { startOfDay } from "../../time/local.ts";
import { stockWarning } from "./cards/stock.ts";
import { lastsUntil, stockLeft } from "./stock.ts";

const DAYS_AHEAD = 7;

function isLow(scope: Scope, task: Task, stock: Stock): boolean {
  if (stock.warnAt !== undefined)
    return task.deletedAt === null && task.status !== "done" && stockLeft(scope, task, stock) <= stock.warnAt;

  return (
    (lastsUntil(scope, task, stock) ?? Infinity) < startOfDay(scope.now, zoneOf(scope, task), DAYS_AHEAD + 1)
  );
}

/** Warns once that the stock is running out. Only more of it makes another warning due. */
export function fireStock(scope: Scope, taskId: number): void {
  const task = scope.rows(tasks).get(taskId);
  if (!task?.stock) return;

  watchStock(scope, task);

  if (task.stock.isWarned || !isLow(scope, task, task.stock)) return;

  scope.rows(tasks).set(taskId, { stock: { ...task.stock, isWarned: true } });
  post(scope, "notice", stockWarning(scope, task), { topicId: task.topicId, obeysQuietHours: true });
}
