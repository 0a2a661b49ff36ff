import { and, eq, isNotNull, isNull, lt } from "drizzle-orm";
import { z } from "zod";
import { rules, runs, schedules, type Task, tasks } from "../../db/tables.ts";
import { defineOperation } from "../../engine/operation.ts";
import { quietHoursEnd } from "../../engine/outbox/post.ts";
import { isMissed } from "../../engine/runs/missed.ts";
import { heldUntil, type Occurrence, rangAt, whyUnwanted } from "../../engine/runs/occurrence.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { type Coming, delayedRings, ringsFrom } from "../../engine/timers/forecast.ts";
import { kindOf, type Timed } from "../../engine/timers/timed.ts";
import { timerDue } from "../../engine/timers/timers.ts";
import { startOfDay } from "../../time/local.ts";
import { nextOccurrence } from "../../time/occurrences.ts";
import { instantsOf } from "../../time/recurrence/instants.ts";
import { take } from "../../time/recurrence/series.ts";
import { runsRoundTheClock } from "../feeds/stories/announce.ts";
import { OPEN } from "../reminders/operations.ts";
import { ACTIVE } from "../tasks/deadlines.ts";

/** A ring, a run or a task's deadline. */
export interface AgendaEntry extends Coming {
  /** The item's further times on that day, when they are too many for a line each. */
  later: number[];
}

export interface Agenda {
  overdue: Occurrence[];
  overdueTasks: Task[];
  entries: AgendaEntry[];
}

interface Day {
  start: number;
  end: number;
}

/** A repeat with more times than this in a day gets one line. */
const LISTED_PER_DAY = 4;
export const MOST_COUNTED = 100;

export const getAgenda = defineOperation(
  "agenda.get",
  z.object({ days: z.number().int().min(1).max(7) }),
  (scope, { days }): Agenda => ({
    overdue: overdue(scope),
    overdueTasks: scope.rows(tasks).all(and(ACTIVE, lt(tasks.dueAt, scope.now)), { orderBy: [tasks.dueAt] }),
    entries: entriesBefore(scope, startOfDay(scope.now, zoneOf(scope), days)),
  }),
);

/** All that is coming before `end`, in order. */
function entriesBefore(scope: Scope, end: number): AgendaEntry[] {
  const days: Day[] = [];
  for (let start = 0; start < end; ) {
    const day = { start, end: Math.min(end, startOfDay(scope.now, zoneOf(scope), days.length + 1)) };

    days.push(day);
    start = day.end;
  }

  const isNear = lt(tasks.dueAt, end);
  const reminders = scope.rows(tasks).all(and(OPEN, isNear));
  const timed = [...reminders, ...scope.rows(schedules).all(), ...scope.rows(rules).all()];
  const deadlines = scope.rows(tasks).all(and(ACTIVE, isNear));
  const entries = [
    ...timed.flatMap((item) => ringsByDay(scope, item, days)),
    ...deadlines.flatMap((task) => deadlinesByDay(scope, task, days)),
  ].flatMap((ofDay) => asEntries(scope, ofDay));

  // A snooze that ends at the reminder's next time shares that ring.
  const listed = new Set(entries.map(({ item, at }) => "title" in item && `${item.id} ${at}`));
  const delayed = delayedRings(scope).filter(({ item, at }) => !listed.has(`${item.id} ${at}`));

  return [...entries, ...delayed.map((coming) => ({ ...coming, later: [] }))]
    .filter(({ at }) => at < end)
    .sort((one, other) => one.at - other.at);
}

function ringsByDay(scope: Scope, item: Timed, days: Day[]): Coming[][] {
  const dueAt = timerDue(scope, kindOf(item), item.id);
  if (dueAt === null) return [];

  const byDay = days.map(({ start, end }) => {
    const first = dueAt >= start ? dueAt : nextOccurrence(item.timing, zoneOf(scope, item), start - 1);

    return ringsFrom(scope, item, first, MOST_COUNTED, end);
  });
  if (!isHeldAtNight(scope, item)) return byDay;

  // The night's stories arrive as one message when quiet hours end.
  const arrivals = [...new Set(byDay.flat().map(({ at }) => quietHoursEnd(scope, at) ?? at))];
  return days.map(({ start, end }) =>
    arrivals.filter((at) => at >= start && at < end).map((at) => ({ item, at })),
  );
}

/** A schedule that looks for stories all day, such as the check of feeds. It gets one line a day. */
function isHeldAtNight(scope: Scope, item: Timed): boolean {
  if (!("jobType" in item)) return false;

  const jobType = scope.core.jobTypes.find(({ type }) => type === item.jobType);
  return Boolean(jobType?.findsStories || jobType?.background) && runsRoundTheClock(scope, item);
}

/** A repeating task comes due again whether or not it was done, and a pause moves no deadline. */
function deadlinesByDay(scope: Scope, item: Task, days: Day[]): Coming[][] {
  const dueAt = item.dueAt ?? 0;
  const series = instantsOf(item.timing, zoneOf(scope, item));

  return days.map(({ start, end }) => {
    const from = Math.max(start, scope.now);
    const following = take(series, Math.max(dueAt, from - 1), MOST_COUNTED, end - 1);

    return [dueAt, ...following].filter((at) => at >= from && at < end).map((at) => ({ item, at }));
  });
}

function asEntries(scope: Scope, ofDay: Coming[]): AgendaEntry[] {
  const [first, ...rest] = ofDay.filter(({ delayedBy }) => !delayedBy);
  const isFew = !first || (rest.length < LISTED_PER_DAY && !isHeldAtNight(scope, first.item));
  if (isFew) return ofDay.map((coming) => ({ ...coming, later: [] }));

  const held = ofDay.filter(({ delayedBy }) => delayedBy);
  return [{ ...first, later: rest.map(({ at }) => at) }, ...asEntries(scope, held)];
}

/** What has rung and waits for Done, newest first. */
function overdue(scope: Scope): Occurrence[] {
  // Besides each reminder's latest occurrence, an earlier one may have come back from a snooze.
  const latest = scope.rows(tasks).all(and(OPEN, isNotNull(tasks.lastRunId)));
  const woken = scope
    .rows(runs)
    .all(and(eq(runs.subject, "task"), isNull(runs.answer), isNotNull(runs.snoozedUntil)));

  return latest
    .flatMap((task) => {
      const origin = scope.rows(runs).get(task.lastRunId ?? 0);
      const earlier = woken.filter(
        (run) =>
          run.subjectId === task.id &&
          run.id !== origin?.id &&
          !("at" in task.timing || isMissed(scope, task, run)),
      );

      return [...(origin ? [origin] : []), ...earlier].map((run) => ({ task, origin: run }));
    })
    .filter(({ task, origin }) => whyUnwanted(task, origin) === null && heldUntil(scope, origin) === null)
    .sort((one, other) => rangAt(other.origin) - rangAt(one.origin));
}

export const isImportant = (item: object): boolean => "priority" in item && item.priority === "high";

/** A part of a list that is too long to show. What has high priority is taken first, and the order is kept. */
export function importantPart<Entry extends { item: object }>(
  all: Entry[],
  count: number,
  offset = 0,
): Entry[] {
  const rank = ({ item }: Entry): number => Number(isImportant(item));
  const taken = new Set(all.toSorted((one, other) => rank(other) - rank(one)).slice(offset, offset + count));

  return all.filter((entry) => taken.has(entry));
}

/** Each reminder's next ring and each task's next deadline, up to and including `until`. */
export function upcomingTasks(scope: Scope, until: number, limit: number): { item: Task; at: number }[] {
  const firsts = new Map<number, { item: Task; at: number }>();

  for (const { item, at } of entriesBefore(scope, until + 1)) {
    if ("title" in item && at > scope.now && !firsts.has(item.id)) firsts.set(item.id, { item, at });
  }

  return importantPart([...firsts.values()], limit);
}
