// Two people, or one who forgot, may both say that the same dose is done.

import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { isTask, type Run, runs, type Task, tasks } from "../../db/tables.ts";
import { itemFinder } from "../../engine/named.ts";
import { longRows } from "../../engine/patience.ts";
import { lastDone, occurrencesOf } from "../../engine/runs/answering.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { startOfDay } from "../../time/local.ts";
import { repeats } from "../../time/occurrences.ts";
import { DAY, HOUR } from "../../time/units.ts";

/** The latest of the item's times that is done. One that was put right since is an older one. */
export function latestDone(scope: Scope, { id }: Task): Run | undefined {
  return scope
    .rows(runs)
    .first(and(occurrencesOf(id), eq(runs.answer, "done")), desc(runs.scheduledAt), desc(runs.id));
}

/** The Done that another one now may only be repeating, so that it must not finish `next` unasked. */
export function recentDone(scope: Scope, task: Task, next = task.dueAt): Run | undefined {
  const now = scope.saidAt;
  if (next === null || next <= now || !repeats(task.timing)) return undefined;

  const run = latestDone(scope, task);
  const at = run?.answeredAt ?? -Infinity;
  const zone = zoneOf(scope, task);
  const isToday = at >= startOfDay(now, zone);
  // A task is done at any time of its day, so for it the days decide.
  const byDay = isTask(task) && (isToday || next < startOfDay(now, zone, 1));

  return now - at < HOUR || (byDay ? isToday : now - at < next - now) ? run : undefined;
}

/** The last day's Done for a finished item that the words name. */
export function finishedAs(scope: Scope, words: string, suits?: (title: string) => boolean): Run | undefined {
  const isRecent = sql`coalesce(${tasks.completedAt}, ${tasks.dueAt}) > ${scope.now - 7 * DAY}`;
  const finished = longRows(scope, tasks, and(eq(tasks.status, "done"), isNull(tasks.deletedAt), isRecent));
  const [task] = itemFinder(scope, finished.reverse())(words, suits).fitting;
  const run = task && lastDone(scope, task.id);

  return run?.answeredAt && scope.now - run.answeredAt < DAY ? run : undefined;
}
