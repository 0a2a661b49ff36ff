import { tasks } from "../../db/tables.ts";
import { post } from "../../engine/outbox/post.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { watchStock } from "../../engine/timers/stock.ts";
import { startOfDay } from "../../time/local.ts";
import { stockWarning } from "./cards/stock.ts";
import { lastsUntil } from "./stock.ts";

const DAYS_AHEAD = 7;

/** Warns once that the stock is running out. Only more of it makes another warning due. */
export function fireStock(scope: Scope, taskId: number): void {
  const task = scope.rows(tasks).get(taskId);
  if (!task?.stock) return;

  watchStock(scope, task);

  const until = task.stock.isWarned ? null : lastsUntil(scope, task, task.stock);
  if (until === null || until >= startOfDay(scope.now, zoneOf(scope, task), DAYS_AHEAD + 1)) return;

  scope.rows(tasks).set(taskId, { stock: { ...task.stock, isWarned: true } });
  post(scope, "notice", stockWarning(scope, task), { topicId: task.topicId, obeysQuietHours: true });
}
