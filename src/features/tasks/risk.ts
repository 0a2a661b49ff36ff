import { and, gt, isNotNull } from "drizzle-orm";
import { t } from "../../base/text/t.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { atTimeOfDay, localDate } from "../../time/local.ts";
import { MINUTE } from "../../time/units.ts";
import { ACTIVE, weekOf } from "./deadlines.ts";

/** A deadline by which more work is due than there are working hours left. */
export interface Risk {
  dueAt: number;
  /** All that is due by then, overdue work included. */
  work: Task[];
  workMinutes: number;
  minutesLeft: number;
}

/** In minutes. Each ticked step takes its share off the estimate. */
export function workLeft({ estimateMinutes, checklist }: Task): number {
  const share = checklist.length === 0 ? 1 : checklist.filter(({ done }) => !done).length / checklist.length;

  return Math.round((estimateMinutes ?? 0) * share);
}

/** By task id, for each task with such a deadline. */
export function risksOf(scope: Scope): Map<number, Risk> {
  const estimated = scope
    .rows(tasks)
    .all(and(ACTIVE, isNotNull(tasks.dueAt), gt(tasks.estimateMinutes, 0)), {
      orderBy: [tasks.dueAt, tasks.id],
    })
    .filter((task) => workLeft(task) > 0);
  const minutesUntil = workingClock(scope);
  const risks = new Map<number, Risk>();
  let workMinutes = 0;

  for (const [index, task] of estimated.entries()) {
    const dueAt = task.dueAt ?? 0;
    workMinutes += workLeft(task);
    if (dueAt < scope.now || estimated[index + 1]?.dueAt === dueAt) continue;

    const minutesLeft = minutesUntil(dueAt, workMinutes);
    if (workMinutes <= minutesLeft) continue;

    const risk = { dueAt, work: estimated.slice(0, index + 1), workMinutes, minutesLeft };
    for (const { id } of risk.work.filter((other) => other.dueAt === dueAt)) risks.set(id, risk);
  }

  return risks;
}

/** Counts working minutes from now to deadlines that come in order. It stops once there are `enough`. */
function workingClock(scope: Scope): (until: number, enough: number) => number {
  const { from, to, days } = weekOf(scope);
  const zone = zoneOf(scope);
  // A night shift that began yesterday may still be going.
  let day = -1;
  let counted = 0;

  return (until, enough) => {
    for (; counted < enough * MINUTE; day += 1) {
      const start = atTimeOfDay(scope.now, zone, from, day);
      const end = atTimeOfDay(scope.now, zone, to, to < from ? day + 1 : day);
      const isWorkday = days.includes(new Date(localDate(start, zone)).getUTCDay());
      const span = isWorkday ? Math.max(0, Math.min(end, until) - Math.max(start, scope.now)) : 0;

      if (end > until) return Math.round((counted + span) / MINUTE);
      counted += span;
    }

    return Math.round(counted / MINUTE);
  };
}

/** Work is counted in hours however long it is, since a working day is not 24 of them. */
export function formatWork(total: number): string {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  if (hours === 0) return t("{minutes} min", { minutes });

  return minutes === 0 ? t("{hours} h", { hours }) : t("{hours} h {minutes} min", { hours, minutes });
}
