// Each time is listed by itself, and no repeat as a rule. The times come from the clock's own forecast,
// so skips, moves, pauses, holidays and clock changes are right, and no app can read a rule differently.
import { and, desc, eq, gte, sql } from "drizzle-orm";
import type { Steps } from "../../base/steps.ts";
import { statement } from "../../db/layout.ts";
import { isTask, runs, type Task, tasks } from "../../db/tables.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { delayedRings, ringsFrom } from "../../engine/timers/forecast.ts";
import { keptAfter, nextSlot } from "../../engine/timers/slots.ts";
import { timerDue } from "../../engine/timers/timers.ts";
import { startOfDay } from "../../time/local.ts";
import { repeats } from "../../time/occurrences.ts";

export const SERVED = {
  events: 5000,
  items: 2500,
  timesOfARepeat: 200,
  daysBack: 7,
  daysAhead: 366,
} as const;

/** One ring or deadline. */
export interface Entry {
  item: Task;
  at: number;
  /** The same after a move. */
  uid: string;
}

/** Days, not instants, so that the list stays the same from one request to the next. */
interface Days {
  first: number;
  today: number;
  end: number;
}

// What is sent to someone else rings in their chat, and is in their calendar.
const NEAREST = `
  select id, status != 'done' and timing ->> 'kind' != 'once' from tasks
  where workspace_id = :workspace and deleted_at is null and sent_to is null and due_at is not null
    and (status != 'done' or (kind = 'reminder' and due_at >= :first))
  order by due_at < :first, abs(due_at - :today), id limit :most`;

/** Converts each entry as it is found, so that the work stays in small steps. */
export function* mapEntries<Result>(scope: Scope, convert: (entry: Entry) => Result): Steps<Result[]> {
  const day = (offset: number): number => startOfDay(scope.now, zoneOf(scope), offset);
  const days: Days = { first: day(-SERVED.daysBack), today: day(0), end: day(SERVED.daysAhead) };

  const rows = statement(scope.core.db, NEAREST).all({
    workspace: scope.workspace.id,
    first: days.first,
    today: days.today,
    most: SERVED.items,
  }) as [id: number, isRepeat: number][];

  // Repeats share what the others leave, so that a frequent one crowds nothing out.
  const repeatCount = rows.filter(([, isRepeat]) => isRepeat).length;
  const left = SERVED.events - (rows.length - repeatCount);
  const share = Math.min(SERVED.timesOfARepeat, Math.floor(left / Math.max(1, repeatCount)));
  const results: Result[] = [];

  for (const [id, isRepeat] of rows) {
    yield;

    const item = scope.rows(tasks).get(id);
    if (!item) continue;

    for (const at of yield* timesOf(scope, item, days, isRepeat ? share : 1)) {
      results.push(convert({ item, at, uid: uidOf(item, at) }));
      yield;
    }
  }

  return results;
}

function uidOf({ id, createdAt, timing, breaks }: Task, at: number): string {
  const ownTime = breaks.find(({ movedTo }) => movedTo === at)?.from ?? at;

  return `${[createdAt, id, ...(repeats(timing) ? [ownTime] : [])].join(".")}@tickler`;
}

/** What is to come has the room first. */
function* timesOf(scope: Scope, item: Task, days: Days, most: number): Steps<number[]> {
  const rung = isTask(item) ? [] : ringsSince(scope, item, days.first, Math.ceil(most / 4));
  const room = Math.max(most - rung.length, Math.ceil(most / 2));
  const coming = new Set<number>();

  for (const at of isTask(item) ? deadlines(scope, item, days) : rings(scope, item, days)) {
    if (coming.add(at).size >= room) break;
    yield;
  }

  return [...new Set([...coming, ...rung])].slice(0, most).sort((one, other) => one - other);
}

/** The newest first. */
function ringsSince(scope: Scope, { id }: Task, first: number, limit: number): number[] {
  const hasRung = and(
    eq(runs.subject, "task"),
    eq(runs.subjectId, id),
    sql`${runs.cause} = 'timer' and ${runs.status} = 'success' and ${runs.answer} is not 'skipped'`,
    gte(runs.scheduledAt, first),
  );

  return scope
    .rows(runs)
    .all(hasRung, { orderBy: [desc(runs.id)], limit })
    .map(({ scheduledAt }) => scheduledAt);
}

function* rings(scope: Scope, item: Task, { end }: Days): Generator<number> {
  for (const { at } of delayedRings(scope, item)) if (at < end) yield at;

  for (let slot = timerDue(scope, "task", item.id); slot !== null; ) {
    const [ring] = ringsFrom(scope, item, slot, 1, repeats(item.timing) ? end : Infinity);
    if (!ring || (ring.delayedBy && ring.at >= end)) return;

    yield ring.at;

    // A pause holds only its last time, and may release that after the next one.
    const after = ring.delayedBy ? (scope.workspace.pausedUntil ?? ring.at) - 1 : ring.at;
    slot = nextSlot(scope, item, Math.max(slot, after));
  }
}

/** A deadline that has passed stays on its day until the task is done. */
function* deadlines(scope: Scope, task: Task, { today, end }: Days): Generator<number> {
  for (let at = task.dueAt ?? undefined; at !== undefined; ) {
    yield at;
    [at] = keptAfter(scope, task, Math.max(at, today - 1), 1, end);
  }
}
