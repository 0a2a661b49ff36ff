import { and, eq, isNotNull, lt } from "drizzle-orm";
import { z } from "zod";
import { nextTimes, type Timed } from "../clock/arming.ts";
import { timerDue } from "../clock/timers.ts";
import { runs, type Task, tasks, timers } from "../db/tables.ts";
import { defineOperation } from "../operation.ts";
import { listSchedules } from "../schedules/operations.ts";
import { startOfDay } from "../time/local.ts";
import { DAY } from "../time/units.ts";
import { ACTIVE, isOverdue } from "../work/deadlines.ts";
import { silenceReason } from "../workspaces/pause.ts";
import { type Scope, zoneOf } from "../workspaces/scope.ts";
import { whySkipped } from "./firing.ts";
import type { Occurrence } from "./occurrence.ts";
import { OPEN } from "./operations.ts";

export interface AgendaEntry {
  item: Timed;
  at: number;
  snoozed?: boolean;
  /** Further rings of the same item on that day. */
  more: number;
}

export interface Agenda {
  overdue: Occurrence[];
  overdueTasks: Task[];
  entries: AgendaEntry[];
}

/** A repeat with more rings than this in a day gets one line. */
const RINGS_LISTED_PER_DAY = 4;
const MOST_RINGS_COUNTED = 100;

export const getAgenda = defineOperation(
  "agenda.get",
  z.object({ days: z.number().int().min(1).max(7) }),
  (scope, { days }): Agenda => {
    const bounds = Array.from({ length: days + 1 }, (_, day) => startOfDay(scope.now, zoneOf(scope), day));
    const end = bounds.at(-1) ?? scope.now;

    const items = [...scope.rows(tasks).all(and(OPEN, lt(tasks.dueAt, end))), ...listSchedules(scope, {})];
    const due = scope.rows(tasks).all(and(ACTIVE, lt(tasks.dueAt, end)), { orderBy: [tasks.dueAt] });
    const entries = [
      ...items.flatMap((item) => entriesOf(scope, item, bounds)),
      ...snoozedUntil(scope, end),
      ...due.flatMap((item) => (isOverdue(scope, item) ? [] : { item, at: item.dueAt ?? 0, more: 0 })),
    ];

    return {
      overdue: overdue(scope),
      overdueTasks: due.filter((task) => isOverdue(scope, task)),
      entries: entries.sort((one, other) => one.at - other.at),
    };
  },
);

function entriesOf(scope: Scope, item: Timed, bounds: number[]): AgendaEntry[] {
  const rings = (at: number): boolean =>
    "title" in item ? !whySkipped(scope, item, at, "at" in item.timing) : !silenceReason(scope, at);

  return bounds.slice(1).flatMap((end, day) => {
    const range = { from: day === 0 ? 0 : (bounds[day] ?? 0), to: end };
    const times = nextTimes(scope, item, MOST_RINGS_COUNTED, range).filter(rings);

    return times.length > RINGS_LISTED_PER_DAY
      ? times.slice(0, 1).map((at) => ({ item, at, more: times.length - 1 }))
      : times.map((at) => ({ item, at, more: 0 }));
  });
}

function snoozedUntil(scope: Scope, end: number): AgendaEntry[] {
  return scope
    .rows(timers)
    .all(and(eq(timers.kind, "again"), lt(timers.dueAt, end)))
    .flatMap(({ subjectId, dueAt }) => {
      const origin = scope.rows(runs).get(subjectId);
      const task =
        origin?.answer === "snoozed" && scope.rows(tasks).first(and(OPEN, eq(tasks.id, origin.subjectId)));

      return task ? [{ item: task, at: dueAt, snoozed: true, more: 0 }] : [];
    });
}

function overdue(scope: Scope): Occurrence[] {
  const stillMatters = (task: Task, rangAt: number): boolean =>
    scope.now - rangAt < DAY || timerDue(scope, "task", task.id) === null;

  return scope
    .rows(tasks)
    .all(and(OPEN, eq(tasks.enabled, true), isNotNull(tasks.lastRunId)))
    .flatMap((task) => {
      const origin = scope.rows(runs).get(task.lastRunId ?? 0);

      return origin?.answer === null && stillMatters(task, origin.scheduledAt) ? [{ task, origin }] : [];
    })
    .sort((one, other) => other.origin.scheduledAt - one.origin.scheduledAt);
}
