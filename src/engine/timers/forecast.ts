import { and, eq, sql } from "drizzle-orm";
import { eachInSteps, type Steps } from "../../base/steps.ts";
import { statement } from "../../db/layout.ts";
import { type Run, runs, type Task, tasks } from "../../db/tables.ts";
import { nextOccurrence, occurrencesUpTo } from "../../time/occurrences.ts";
import { heldUntil, whyUnwanted } from "../runs/occurrence.ts";
import { type Scope, zoneOf } from "../scope.ts";
import { timesOf } from "./breaks.ts";
import { fateOf } from "./fate.ts";
import { kindOf, type Timed } from "./timed.ts";
import { timerDue } from "./timers.ts";

/** A moment at which the clock will ring a reminder, or run a schedule or a rule. */
export interface Coming {
  item: Timed;
  at: number;
  /** Set when that is later than the item's own time. */
  delayedBy?: "snooze" | "pause";
}

// A rule's condition may never hold. It is tried once for each day, so this looks over a year ahead.
const MOST_LEAPS = 400;

/** The rings of an item's times from `first` on, and before `end`. A pause may hold the last until after `end`. */
export function ringsFrom(
  scope: Scope,
  item: Timed,
  first: number | null,
  count: number,
  end = Infinity,
): Coming[] {
  const timing = timesOf(item);
  const zone = zoneOf(scope, item);
  const coming: Coming[] = [];

  for (let at = first, leaps = 0; at !== null && at < end && coming.length < count && leaps < MOST_LEAPS; ) {
    const fate = fateOf(scope, item, at);

    if (fate.kind !== "skipped") {
      coming.push(fate.kind === "held" ? { item, at: fate.until, delayedBy: "pause" } : { item, at });
      at = nextOccurrence(timing, zone, at);
      continue;
    }
    if (fate.until === Infinity) break;

    // If the repeat ends before `until`, its last time is still checked, since a pause holds that one.
    const resumed: number =
      nextOccurrence(timing, zone, fate.until - 1) ??
      occurrencesUpTo(timing, zone, at, fate.until - 1).latest;
    at = resumed > at ? resumed : null;
    leaps += 1;
  }

  return coming;
}

/** The reminder's times that have come already, and that a snooze or a pause will bring back. */
export function delayedRings(scope: Scope, item: Task): Coming[] {
  const isPending = sql`(
    exists (select 1 from outbox indexed by outbox_run where run_id = ${runs.id} and outbox.status = 'owed')
    or exists (
      select 1 from timers
      where timers.workspace_id = ${scope.workspace.id} and kind = 'again' and timers.subject_id = ${runs.id}
    )
  )`;

  return scope
    .rows(runs)
    .all(
      and(
        eq(runs.subject, "task"),
        eq(runs.subjectId, item.id),
        sql`${runs.answer} is not 'done'`,
        isPending,
      ),
    )
    .flatMap((run) => delayedRing(scope, item, run));
}

const PENDING_RUNS = `
  select run_id from outbox where status = 'owed' and workspace_id = :id and not_before is not null
  union select subject_id from timers where workspace_id = :id and kind = 'again'`;

/** The same for all reminders. */
export function allDelayedRings(scope: Scope): Steps<Coming[]> {
  const pending = statement(scope.core.db, PENDING_RUNS).all({ id: scope.workspace.id }) as [number | null][];

  return eachInSteps(pending, ([id]) => {
    const run = scope.rows(runs).get(id ?? 0);
    const item = run?.subject === "task" && scope.rows(tasks).get(run.subjectId);

    return item ? delayedRing(scope, item, run) : [];
  });
}

function delayedRing(scope: Scope, item: Task, run: Run): Coming[] {
  if (run.cause !== "timer") return [];

  const isSnoozed = run.answer === "snoozed";
  const at = isSnoozed ? timerDue(scope, "again", run.id) : heldUntil(scope, run);
  const isWanted = whyUnwanted(item, isSnoozed ? { ...run, answer: null } : run) === null;

  return at !== null && isWanted ? [{ item, at, delayedBy: isSnoozed ? "snooze" : "pause" }] : [];
}

/** When the item will next ring or run, which is what receipts show. */
export function nextTimes(scope: Scope, item: Timed, count: number): number[] {
  const coming = [
    ...ringsFrom(scope, item, timerDue(scope, kindOf(item), item.id), count),
    ...("title" in item ? delayedRings(scope, item) : []),
  ];

  return [...new Set(coming.map(({ at }) => at))].sort((one, other) => one - other).slice(0, count);
}
