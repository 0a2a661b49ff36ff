// What got done and what slipped in the last days, for the weekly review and for a model.
import { and, eq, gte, isNull, sql } from "drizzle-orm";
import { groupBy } from "../../base/group-by.ts";
import { eachInSteps, type Steps } from "../../base/steps.ts";
import { folded } from "../../base/text/words.ts";
import { changes, type Task, tasks } from "../../db/tables.ts";
import { longRead, longRows } from "../../engine/patience.ts";
import { isOccasion } from "../../engine/runs/occurrence.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import type { Span } from "../../language/query.ts";
import { atTimeOfDay, localTime, startOfDay } from "../../time/local.ts";
import { HOUR } from "../../time/units.ts";
import { completions, occurrences, UNANSWERED } from "./history.ts";
import { allOverdue } from "./overdue.ts";

/** One item, with how often that happened to it. */
export interface Outcome {
  task: Task;
  /** `missed` is a round of a repeating task, or a ring that nobody confirmed. */
  as: "done" | "overdue" | "postponed" | "missed";
  times: number;
  /** When it was last done or missed, or the deadline that it did not meet. */
  at: number;
}

export interface ClientOutcomes {
  /** Null for the tasks that have none, and for the reminders. */
  client: string | null;
  isReminders: boolean;
  done: Outcome[];
  slipped: Outcome[];
}

export interface LookBack {
  span: Span;
  /** The clients by name, then the other tasks, then the reminders. */
  groups: ClientOutcomes[];
  /** More happened than is counted. */
  isCut: boolean;
}

const MOST_COUNTED = 3000;

type Event = Pick<Outcome, "as" | "at"> & { id: number };

/** It starts at this time of day, so that one review begins where the last one ended. */
export function lookBack(scope: Scope, days: number): LookBack {
  const { now } = scope;
  const zone = zoneOf(scope);
  const span = { from: atTimeOfDay(now, zone, localTime(now, zone), -days), to: now + 1 };

  const done = completions(scope, span, MOST_COUNTED);
  const missed = occurrences(scope, span, MOST_COUNTED, UNANSWERED);
  const overdue = allOverdue(scope).filter(({ runId }) => runId === null);

  const events: Event[] = [
    ...done.map(({ id, at }): Event => ({ id, at, as: "done" })),
    ...overdue.map(({ id, at }): Event => ({ id, at, as: "overdue" })),
    ...postponements(scope, span),
    ...missed.map(({ subjectId: id, scheduledAt: at }): Event => ({ id, at, as: "missed" })),
  ];

  return {
    span,
    groups: byClient(longRead(scope, "outcomes", outcomesOf(scope, events))),
    isCut: Math.max(done.length, missed.length) === MOST_COUNTED,
  };
}

/** Deadlines of today or before that were moved later. A repeat's moves on by itself, and keeps its timing. */
function postponements(scope: Scope, { from }: Span): Event[] {
  const was = sql`${changes.before} ->> '$.timing.at'`;
  const isPutOff = and(
    eq(changes.kind, "task"),
    gte(changes.createdAt, from),
    isNull(changes.undoneAt),
    sql`${changes.before} ->> '$.timing.kind' = 'once' and ${was} < ${startOfDay(scope.now, zoneOf(scope), 1)}`,
    sql`${changes.after} ->> '$.timing.at' > ${was}`,
  );

  const read = eachInSteps(
    longRows(scope, changes, isPutOff),
    ({ itemId: id, before, createdAt }): Event[] => {
      const task = scope.rows(tasks).get(id);
      const { at } = before.timing as { at: number };
      // A new time right after it was made is a correction.
      const hasSlipped =
        task?.kind === "task" &&
        task.status !== "done" &&
        (task.dueAt ?? 0) > at &&
        createdAt - task.createdAt > HOUR;

      return hasSlipped ? [{ id, at, as: "postponed" }] : [];
    },
  );

  return longRead(scope, "postponed", read);
}

/** An item is once among the done and once among the slipped at most, as its first event has it. */
function outcomesOf(scope: Scope, events: Event[]): Steps<Outcome[]> {
  const byItem = groupBy(events, ({ id, as }) => (as === "done" ? id : -id));

  return eachInSteps(byItem.values(), ([first, ...others]) => {
    const task = first && scope.rows(tasks).get(first.id);
    if (!task || task.deletedAt !== null || (first.as === "missed" && isOccasion(task))) return [];

    return { task, as: first.as, at: first.at, times: 1 + others.filter(({ as }) => as === first.as).length };
  });
}

function byClient(outcomes: Outcome[]): ClientOutcomes[] {
  const keyOf = ({ task }: Outcome): string =>
    task.kind === "reminder" ? "3" : task.client ? `1${folded(task.client)}` : "2";

  return [...groupBy(outcomes, keyOf)]
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([key, own]) => ({
      client: own[0]?.task.client ?? null,
      isReminders: key === "3",
      done: own.filter(({ as }) => as === "done").reverse(),
      slipped: own.filter(({ as }) => as !== "done"),
    }));
}

/** How many items got done or slipped. Reminders do not count. */
export function tasksIn({ groups }: LookBack, side: "done" | "slipped"): number {
  return groups.reduce((sum, group) => sum + (group.isReminders ? 0 : group[side].length), 0);
}
