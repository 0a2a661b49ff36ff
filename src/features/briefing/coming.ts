// What is coming in a span, in order. Asked for one page, it opens only the items that can be on that page.

import { and, eq, lt } from "drizzle-orm";
import { eachInSteps, type Steps } from "../../base/steps.ts";
import { statement } from "../../db/layout.ts";
import { isTask, rules, schedules, type Task, tasks } from "../../db/tables.ts";
import { quietHoursEnd } from "../../engine/outbox/post.ts";
import { longRead, readRows } from "../../engine/patience.ts";
import { afterPause } from "../../engine/pause.ts";
import { isPolling } from "../../engine/plugins/config.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { allDelayedRings, type Coming, ringsFrom } from "../../engine/timers/forecast.ts";
import { keptAfter, nextSlot } from "../../engine/timers/slots.ts";
import { kindOf, type Timed } from "../../engine/timers/timed.ts";
import { timerDue } from "../../engine/timers/timers.ts";
import type { Only, Span } from "../../language/query.ts";
import { startOfDay } from "../../time/local.ts";
import { nextOccurrence, repeats } from "../../time/occurrences.ts";
import { DAY } from "../../time/units.ts";
import { runsRoundTheClock } from "../feeds/stories/announce.ts";
import { OPEN } from "../reminders/operations.ts";

/** A ring, a run or a task's deadline. */
export interface AgendaEntry extends Coming {
  /** The item's further times on that day, when they are too many for a line each. Worked out when first read. */
  readonly later: number[];
  /** How many those are, up to `MANY`. It is cheaper than the times. */
  readonly more: number;
}

/** Where an entry stands in the order. */
export interface Place {
  at: number;
  kind: ReturnType<typeof kindOf>;
  id: number;
}

export interface Selection {
  after?: Place | undefined;
  /** Earlier entries that stood for the rest of their day, so that their items need not be opened for it again. */
  spent?: Place[] | undefined;
  limit?: number | undefined;
  only?: Only | undefined;
  isImportant?: boolean | undefined;
  /** The days after today count as one, so that a daily repeat takes one line for all of them. */
  isFolded?: boolean | undefined;
}

/** A repeat with more times than this in a day gets one line. */
const LISTED_PER_DAY = 4;
const LISTED_WHEN_FOLDED = 3;
const MOST_COUNTED = 100;
export const MANY = 24;
/** In a longer span the whole of it stands for the day, so that daily repeats do not bury the rest. */
const LONGEST_BY_DAY = 15 * DAY;

const KINDS = ["task", "schedule", "rule"];

const placeOf = ({ item, at }: Coming): Place => ({ at, kind: kindOf(item), id: item.id });

function compare(one: Place, other: Place): number {
  return one.at - other.at || KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) || one.id - other.id;
}

const inOrder = (one: Coming, other: Coming): number =>
  one.at - other.at || compare(placeOf(one), placeOf(other));

export function comingEntries(scope: Scope, span: Span, selection: Selection = {}): AgendaEntry[] {
  return longRead(scope, "coming", findingEntries(scope, span, selection));
}

export function* findingEntries(scope: Scope, span: Span, selection: Selection = {}): Steps<AgendaEntry[]> {
  const { after, spent = [], limit = Infinity, only, isImportant } = selection;
  const from = Math.max(span.from, after?.at ?? 0);
  const days = daysOf(scope, span, selection.isFolded).filter(({ to }) => to > from);
  const isAhead = (coming: Coming): boolean =>
    coming.at >= from && coming.at < span.to && (!after || compare(placeOf(coming), after) > 0);

  let found: AgendaEntry[] = [];
  const isTooLate = (place: Place): boolean => {
    const last = found[limit - 1];
    return last !== undefined && compare(place, placeOf(last)) > 0;
  };

  const [day = span] = days;
  const dayStart = day.to - day.from > LONGEST_BY_DAY ? 0 : startOfDay(day.from, zoneOf(scope));
  const done = new Set(spent.filter(({ at, kind }) => kind === "task" && at >= dayStart).map(({ id }) => id));
  const earliest = (yield* candidates(scope, { from, to: span.to }, selection))
    .map((each) => (!each.item && done.has(each.id) ? { ...each, at: Math.max(each.at, day.to) } : each))
    .filter(({ at }) => at < span.to)
    .sort(compare);

  for (const candidate of earliest) {
    if (isTooLate(candidate)) break;

    const item = candidate.item ?? scope.rows(tasks).get(candidate.id);
    const itsDays = days.filter(({ to }) => to > candidate.at);

    for (const entry of item ? entriesOf(scope, item, itsDays, selection.isFolded) : []) {
      if (isTooLate(placeOf(entry))) break;
      if (!isAhead(entry)) continue;

      found.push(entry);
      if (found.length >= limit) found = found.sort(inOrder).slice(0, limit);
    }
    yield;
  }

  // A snooze that ends at the reminder's next time shares that ring.
  const listed = new Set<string>();
  yield* eachInSteps(found, ({ item, at }) => "title" in item && listed.add(`${item.id} ${at}`));

  const delayed = (
    only === "task" ? [] : [...(yield* allDelayedRings(scope)), ...(yield* toBeHeld(scope, span))]
  )
    .filter((coming) => isAhead(coming) && !listed.has(`${coming.item.id} ${coming.at}`))
    .filter(({ item }) => !isImportant || ("priority" in item && item.priority === "high"))
    .map((coming) => ({ ...coming, later: [], more: 0 }));

  return [...found, ...delayed].sort(inOrder).slice(0, limit);
}

function daysOf(scope: Scope, span: Span, isFolded = false): Span[] {
  if (span.to - span.from > LONGEST_BY_DAY) return [span];

  const days: Span[] = [];
  for (let { from } = span; from < span.to; ) {
    const to = isFolded && from > scope.now ? span.to : Math.min(span.to, startOfDay(from, zoneOf(scope), 1));

    days.push({ from, to });
    from = to;
  }

  return days;
}

// Reading whole rows is slow, so this takes only what tells how early each item can come.
const CANDIDATES = `
  select id, due_at, iif(due_at < :from and breaks = '[]', timing, null), timezone from tasks
  where workspace_id = :workspace and status in ('open', 'waiting') and deleted_at is null and due_at < :to
    and (due_at >= :from or timing ->> 'kind' != 'once')
    and (:only is null or kind = :only) and (:priority is null or priority = :priority)`;

/** The items that may come in the span, each at a time before which it does not. */
function* candidates(
  scope: Scope,
  span: Span,
  { only, isImportant }: Selection,
): Steps<(Place & { item?: Timed })[]> {
  const values = { workspace: scope.workspace.id, only: only ?? null, priority: isImportant ? "high" : null };
  const rows = statement(scope.core.db, CANDIDATES).all({ ...span, ...values }) as [
    id: number,
    dueAt: number,
    timing: string | null,
    timezone: string | null,
  ][];

  const firsts = new Map<string, number>();
  const places = yield* eachInSteps(rows, ([id, dueAt, timing, timezone]): Place => {
    if (timing === null) return { kind: "task", id, at: Math.max(dueAt, span.from) };

    const key = `${timezone} ${timing}`;
    const at =
      firsts.get(key) ??
      nextOccurrence(JSON.parse(timing), zoneOf(scope, { timezone }), span.from - 1) ??
      span.to;
    firsts.set(key, at);

    return { kind: "task", id, at };
  });

  const isShown = (item: Timed): boolean => !("jobType" in item && isPolling(scope.core, item));
  const others =
    only || isImportant ? [] : [...scope.rows(schedules).all(), ...scope.rows(rules).all()].filter(isShown);

  const timed = yield* eachInSteps(others, (item) => {
    const at = Math.max(span.from, timerDue(scope, kindOf(item), item.id) ?? span.to);

    return { ...placeOf({ item, at }), item };
  });

  return [...places, ...timed];
}

/** Lazily, since a page seldom needs more than an item's first. */
function* entriesOf(scope: Scope, item: Timed, days: Span[], isFolded = false): Generator<AgendaEntry> {
  for (const day of days) {
    const most = isFolded && day.from > scope.now ? LISTED_WHEN_FOLDED : LISTED_PER_DAY;
    const [first] = timesIn(scope, item, day, 1);
    if (first === undefined) continue;

    let few: number[] | undefined;
    let later: number[] | undefined;
    const further = (count: number): number[] =>
      listed().length > 0 ? [] : timesIn(scope, item, day, count).slice(1);
    const listed = (): number[] => {
      few ??= repeats(item.timing) ? timesIn(scope, item, day, most + 1) : [first];
      return few.length > most || isHeldAtNight(scope, item) ? [] : few;
    };

    yield {
      item,
      at: first,
      get later() {
        later ??= further(MOST_COUNTED);
        return later;
      },
      get more() {
        return further(MANY + 1).length;
      },
    };
    for (const at of listed().slice(1)) yield { item, at, later: [], more: 0 };
  }
}

/** The item's first rings, runs or deadlines in the span, without those that a snooze or a pause delays. */
export function timesIn(scope: Scope, item: Timed, span: Span, count: number): number[] {
  if (isTask(item)) return deadlinesIn(scope, item, span, count);
  if (!isHeldAtNight(scope, item)) return ringsIn(scope, item, span, count).flatMap(onTime);

  // The night's stories arrive as one message when quiet hours end.
  const arrivals: number[] = [];
  for (let from = span.from - DAY / 2; arrivals.length < count; ) {
    const [run] = ringsIn(scope, item, { from, to: span.to }, 1);
    const at = run && (quietHoursEnd(scope, run.at) ?? run.at);
    if (at === undefined || at >= span.to) break;

    if (at >= span.from) arrivals.push(at);
    from = at + 1;
  }

  return arrivals;
}

const onTime = ({ at, delayedBy }: Coming): number[] => (delayedBy ? [] : [at]);

function ringsIn(scope: Scope, item: Timed, { from, to }: Span, count: number): Coming[] {
  const dueAt = timerDue(scope, kindOf(item), item.id);
  if (dueAt === null) return [];

  const first = dueAt >= from ? dueAt : nextSlot(scope, item, from - 1);
  const rings = ringsFrom(scope, item, first, count, to);

  // A pause holds one ring at most, which must not use up the count.
  return rings.some(({ delayedBy }) => delayedBy) ? ringsFrom(scope, item, first, count + 1, to) : rings;
}

/** The rings that the chat's pause is going to hold, if they then come in the span. */
function* toBeHeld(scope: Scope, { from, to }: Span): Steps<Coming[]> {
  const { pausedAt, pausedUntil } = scope.workspace;
  if (pausedAt === null || pausedUntil === null || pausedUntil <= scope.now) return [];

  const release = afterPause(scope, pausedUntil);
  if (release < from || release >= to) return [];

  const due = yield* readRows(scope, tasks, and(OPEN, eq(tasks.enabled, true), lt(tasks.dueAt, pausedUntil)));

  return yield* eachInSteps(due, (item) =>
    ringsIn(scope, item, { from: pausedAt, to: pausedUntil }, 1).filter(({ delayedBy }) => delayedBy),
  );
}

/** A schedule that looks for stories all day. It gets one line a day. */
function isHeldAtNight(scope: Scope, item: Timed): boolean {
  if (!("jobType" in item)) return false;

  const jobType = scope.core.jobTypes.find(({ type }) => type === item.jobType);
  return Boolean(jobType?.findsStories) && runsRoundTheClock(scope, item);
}

/** A repeating task comes due again whether or not it was done, and a pause of the chat moves no deadline. */
function deadlinesIn(scope: Scope, task: Task, { from, to }: Span, count: number): number[] {
  const { dueAt } = task;
  if (dueAt === null) return [];

  return [dueAt, ...keptAfter(scope, task, Math.max(dueAt, from - 1), count, to - 1)]
    .filter((at) => at >= from && at < to)
    .slice(0, count);
}
