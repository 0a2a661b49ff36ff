// Two people, or one who forgot, may both say that the same dose is done.
import { and, desc, eq } from "drizzle-orm";
import { isTask, type Run, runs, type Task } from "../../db/tables.ts";
import { occurrencesOf } from "../../engine/runs/answering.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { startOfDay } from "../../time/local.ts";
import { repeats } from "../../time/occurrences.ts";
import { HOUR } from "../../time/units.ts";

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
