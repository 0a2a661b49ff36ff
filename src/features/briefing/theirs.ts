// What is for one person among a group's items.
import { and, isNotNull, isNull, ne, type SQL, sql } from "drizzle-orm";
import { eachInSteps, type Steps } from "../../base/steps.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { readRows } from "../../engine/patience.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { holds } from "../../engine/timers/breaks.ts";
import { delayedRings } from "../../engine/timers/forecast.ts";
import type { Only, Span } from "../../language/query.ts";
import { sameWallTime } from "../../time/occurrences.ts";
import { DAY } from "../../time/units.ts";
import { isWholeDay } from "../../time/whole-day.ts";
import { isFor } from "../people/assignment.ts";
import { timesIn } from "./coming.ts";
import { findingOverdue } from "./overdue.ts";

export interface Theirs {
  task: Task;
  at: number;
  runId?: number | undefined;
  as?: "overdue" | "snooze" | "pause" | undefined;
  /** How many further times of theirs it stands for. */
  more: number;
}

export interface Sought {
  /** Without it, only what is overdue. */
  span?: Span | undefined;
  /** What has been overdue since before then is left out. Without it, nothing overdue is found. */
  overdueSince?: number | undefined;
  only?: Only | undefined;
  /** The zone whose days `span` is, if not the group's. */
  readIn?: string | undefined;
}

// Enough to reach anyone's turn, and to say "many more".
const MOST_TIMES = 50;
const LISTED_SINGLY = 4;

/** The open items that may be that person's. `isFor` has the last word. */
export function mayBeFor(userId: number): SQL | undefined {
  return and(
    isNotNull(tasks.assignment),
    ne(tasks.status, "done"),
    isNull(tasks.deletedAt),
    sql`(${tasks.assignment} ->> 'kind' = 'everyone' or instr(${tasks.assignment}, ${String(userId)}))`,
  );
}

export const overdueFirst = (one: Pick<Theirs, "as" | "at">, other: Pick<Theirs, "as" | "at">): number =>
  Number(other.as === "overdue") - Number(one.as === "overdue") || one.at - other.at;

/** A deadline with no hour ends with its date wherever it is read. Any other time is the same instant. */
export function timeIn(task: Task, at: number, zone: string, readIn: string): number {
  const own = task.timezone ?? zone;

  return task.kind === "task" && isWholeDay(at, own) ? sameWallTime(at, own, readIn) : at;
}

export function* findingTheirs(scope: Scope, userId: number, sought: Sought): Steps<Theirs[]> {
  const { overdueSince = Infinity, only } = sought;
  const all = (yield* readRows(scope, tasks, mayBeFor(userId))).filter(({ kind }) => !only || kind === only);
  const byId = new Map(all.map((task) => [task.id, task]));

  const late = yield* eachInSteps(
    overdueSince < Infinity ? yield* findingOverdue(scope) : [],
    ({ id, at, runId }): Theirs | [] => {
      const task = byId.get(id);

      return task && at >= overdueSince && isFor(scope, task, userId, at)
        ? { task, at, runId: runId ?? undefined, as: "overdue", more: 0 }
        : [];
    },
  );
  const coming = yield* eachInSteps(all, (task) => comingFor(scope, task, userId, sought), 1);

  return [...late, ...coming].sort(overdueFirst);
}

function comingFor(
  scope: Scope,
  task: Task,
  userId: number,
  { span, readIn = zoneOf(scope) }: Sought,
): Theirs[] {
  if (!span) return [];

  const slack = task.kind === "task" ? DAY : 0;
  const searched = { from: Math.max(span.from - slack, scope.now), to: span.to + slack };
  const delayed = task.kind === "task" ? [] : delayedRings(scope, task);
  const times = [
    ...timesIn(scope, task, searched, MOST_TIMES).map((at) => ({ task, at, more: 0 })),
    ...delayed.map(({ at, delayedBy }) => ({ task, at, as: delayedBy, more: 0 })),
  ];

  const own = times
    .filter(
      ({ at }) => holds(span, timeIn(task, at, zoneOf(scope), readIn)) && isFor(scope, task, userId, at),
    )
    .sort((one, other) => one.at - other.at);

  return own.length > LISTED_SINGLY
    ? own.slice(0, 1).map((first) => ({ ...first, more: own.length - 1 }))
    : own;
}
