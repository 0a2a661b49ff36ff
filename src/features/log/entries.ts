// What became of each time of a repeat. The runs are the record, and nothing else is stored.

import { and, isNull, sql } from "drizzle-orm";
import { groupBy } from "../../base/group-by.ts";
import { LIMITS } from "../../base/limits.ts";
import { isSamePhrase } from "../../base/text/t.ts";
import { statement } from "../../db/layout.ts";
import { REPEATS, type Run, type Task, tasks } from "../../db/tables.ts";
import { longRows } from "../../engine/patience.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { MOVED, SKIPPED } from "../../engine/timers/breaks.ts";
import { CHAT_PAUSED, JUMPED, NO_ACCESS } from "../../engine/timers/fate.ts";
import { namesOccasion } from "../../language/index.ts";
import { startOfDay } from "../../time/local.ts";
import { repeats } from "../../time/occurrences.ts";

/** `missed` says only that nobody confirmed it. `open` still waits for its answer. */
export const OUTCOMES = ["done", "skipped", "missed", "open"] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface Entry extends Pick<Run, "answeredAt" | "answeredBy"> {
  runId: number;
  at: number;
  outcome: Outcome;
}

type Recorded = Pick<
  Run,
  "id" | "scheduledAt" | "status" | "reason" | "answer" | "answeredAt" | "answeredBy"
>;
type Logged = Pick<Task, "lastRunId" | "timing">;

/** A birthday comes round whatever anyone does. */
export const hasLog = (task: Pick<Task, "timing" | "title">): boolean =>
  repeats(task.timing) && !namesOccasion(task.title);

/** Those that go on first. */
export function loggedItems(scope: Scope): Task[] {
  return longRows(scope, tasks, and(isNull(tasks.deletedAt), sql.raw(REPEATS)))
    .filter(hasLog)
    .sort((one, other) => Number(one.status === "done") - Number(other.status === "done"));
}

/** Null for a time that came at another time instead. */
function outcomeOf({ id, status, reason, answer }: Recorded, { lastRunId }: Logged): Outcome | null {
  if (answer === "done" || answer === "skipped") return answer;
  if (status !== "skipped") return answer === "snoozed" || id === lastRunId ? "open" : "missed";
  if ([MOVED, JUMPED].some((each) => isSamePhrase(reason, each))) return null;

  return [SKIPPED, CHAT_PAUSED, NO_ACCESS].some((each) => isSamePhrase(reason, each)) ? "skipped" : "missed";
}

export function entryOf(run: Recorded, task: Logged, now: number): Entry | null {
  const { id: runId, scheduledAt } = run;
  const outcome = outcomeOf(run, task);
  if (outcome === null || (outcome === "skipped" && scheduledAt > now)) return null;

  const { answeredAt = null, answeredBy = null } = run.answer === outcome ? run : {};
  // What counts from its last Done has no time of its own to be early for.
  const at = task.timing.kind === "afterDone" ? Math.min(scheduledAt, answeredAt ?? Infinity) : scheduledAt;

  return { runId, at, outcome, answeredAt, answeredBy };
}

// Whole rows are slow to read, and there may be thousands.
const RECORDED = `
  select id, scheduled_at, status, iif(answer is null, reason, null), answer, answered_at, answered_by from runs
  where workspace_id = ? and subject = 'task' and subject_id = ? and cause in ('timer', 'answer')
  order by id desc limit ${LIMITS.answersPerItem}`;

type Row = [number, number, Run["status"], string | null, Run["answer"], number | null, number | null];

/** Newest first. */
export function entriesOf(scope: Scope, task: Task): Entry[] {
  const rows = hasLog(task)
    ? (statement(scope.core.db, RECORDED).all(scope.workspace.id, task.id) as Row[])
    : [];

  return rows
    .flatMap(([id, scheduledAt, status, reason, answer, answeredAt, answeredBy]) => {
      const run = {
        id,
        scheduledAt,
        status,
        reason: reason && JSON.parse(reason),
        answer,
        answeredAt,
        answeredBy,
      };

      return entryOf(run, task, scope.now) ?? [];
    })
    .sort((one, other) => other.at - one.at);
}

/** The Dones since the last miss. A skip neither counts nor ends it. */
export function streakOf(entries: Entry[]): Entry[] {
  const end = entries.findIndex(({ outcome }) => outcome === "missed");

  return entries.slice(0, end < 0 ? undefined : end).filter(({ outcome }) => outcome === "done");
}

export function totalsOf(entries: Entry[]): Record<Outcome, number> {
  const groups = groupBy(entries, ({ outcome }) => outcome);
  const count = (outcome: Outcome): number => groups.get(outcome)?.length ?? 0;

  return { done: count("done"), skipped: count("skipped"), missed: count("missed"), open: count("open") };
}

export interface Day {
  start: number;
  /** In the order of the day. */
  entries: Entry[];
}

/** The newest `most` days that have entries, newest first. */
export function daysOf(scope: Scope, task: Task, entries: Entry[], most: number): Day[] {
  const days: Day[] = [];

  for (const entry of entries) {
    const day = days.at(-1);

    if (day && entry.at >= day.start) day.entries.unshift(entry);
    else if (days.length === most) break;
    else days.push({ start: startOfDay(entry.at, zoneOf(scope, task)), entries: [entry] });
  }

  return days;
}
