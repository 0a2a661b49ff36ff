import { t } from "../../base/text/t.ts";
import { statement } from "../../db/layout.ts";
import type { Task } from "../../db/tables.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { atTimeOfDay, localDate } from "../../time/local.ts";
import { MINUTE } from "../../time/units.ts";
import { busyClock } from "./busy.ts";
import { weekOf } from "./deadlines.ts";

/** A deadline by which more work is due than there are working hours left. */
export interface Risk {
  dueAt: number;
  /** How many tasks are due by then, overdue ones included, and the ids of the last few. */
  count: number;
  lastIds: number[];
  workMinutes: number;
  minutesLeft: number;
}

/** In minutes. Each ticked step takes its share off the estimate. */
export function workLeft({
  estimateMinutes,
  checklist,
}: Pick<Task, "estimateMinutes" | "checklist">): number {
  const share = checklist.length === 0 ? 1 : checklist.filter(({ done }) => !done).length / checklist.length;

  return Math.round((estimateMinutes ?? 0) * share);
}

const MOST_NAMED = 6;

// Whole rows are slow to read.
const ESTIMATED = `
  select id, due_at, estimate_minutes, nullif(checklist, '[]') from tasks
  where workspace_id = ? and kind = 'task' and status in ('open', 'waiting') and deleted_at is null
    and due_at is not null and estimate_minutes > 0
  order by due_at, id`;

type Estimated = [id: number, dueAt: number, estimateMinutes: number, checklist: string | null];

/** By task id, for each task with such a deadline, soonest first. */
export function risksOf(scope: Scope): Map<number, Risk> {
  const estimated = (statement(scope.core.db, ESTIMATED).all(scope.workspace.id) as Estimated[])
    .map(([id, dueAt, estimateMinutes, checklist]) => ({
      id,
      dueAt,
      minutes: checklist ? workLeft({ estimateMinutes, checklist: JSON.parse(checklist) }) : estimateMinutes,
    }))
    .filter(({ minutes }) => minutes > 0);
  const ids = estimated.map(({ id }) => id);
  const minutesUntil = workingClock(scope);
  const risks = new Map<number, Risk>();
  let workMinutes = 0;
  let count = 0;

  for (const [index, { dueAt, minutes }] of estimated.entries()) {
    workMinutes += minutes;
    if (estimated[index + 1]?.dueAt === dueAt) continue;

    const dueThen = ids.slice(count, index + 1);
    count = index + 1;
    if (dueAt < scope.now) continue;

    const minutesLeft = minutesUntil(dueAt, workMinutes);
    if (workMinutes <= minutesLeft) continue;

    const lastIds = ids.slice(Math.max(0, count - MOST_NAMED), count);
    const risk = { dueAt, count, lastIds, workMinutes, minutesLeft };
    for (const id of dueThen) risks.set(id, risk);
  }

  return risks;
}

/** Counts the free working minutes from now to deadlines that come in order. It stops once there are `enough`. */
function workingClock(scope: Scope): (until: number, enough: number) => number {
  const { from, to, days } = weekOf(scope);
  const zone = zoneOf(scope);
  const shiftOn = (day: number): { day: number; start: number; end: number; isWorkday: boolean } => {
    const start = atTimeOfDay(scope.now, zone, from, day);
    const end = atTimeOfDay(scope.now, zone, to, to < from ? day + 1 : day);

    return { day, start, end, isWorkday: days.includes(new Date(localDate(start, zone)).getUTCDay()) };
  };

  // A night shift that began yesterday may still be going.
  let shift = shiftOn(-1);
  let counted = 0;
  const busyWithin = busyClock(scope);

  return (until, enough) => {
    for (; counted < enough * MINUTE; shift = shiftOn(shift.day + 1)) {
      const { start, end, isWorkday } = shift;
      const [first, last] = [Math.max(start, scope.now), Math.min(end, until)];
      const span = isWorkday && last > first ? last - first - busyWithin(first, last) : 0;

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
