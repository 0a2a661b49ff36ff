// "Except during School holidays". A repeat carries the days that it skips, so that the clock, agendas and receipts
// all find them where they find its other breaks. They are worked out again whenever the calendar changes.

import { isDeepStrictEqual } from "node:util";
import type { SQL } from "drizzle-orm";
import { and, eq, isNotNull, isNull, or, sql } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import { wordsIn } from "../../base/text/words.ts";
import type { Stretch } from "../../db/shapes/breaks.ts";
import type { DaysOff, ExceptDuring } from "../../db/shapes/calendar.ts";
import { exceptDuringSchema } from "../../db/shapes/calendar.ts";
import type { Schedule, Task } from "../../db/tables.ts";
import { calendarEvents, calendars, isTask, schedules, tasks } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem, writeColumns } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";
import { zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import { breakAt } from "../../engine/timers/breaks.ts";
import { keptAfter } from "../../engine/timers/slots.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { hasInAnyCase } from "../tasks/any-case.ts";
import { calendarName, calendarsNamed, FOLLOWED, spanOfEvent } from "./events.ts";

type Repeat = Task | Schedule;

/** Commas part the names of several kinds of day: "easter holidays, inset day". */
const namesIn = (words: string | undefined): string[] => words?.split(", ") ?? [];

/** In wall time, with those that touch joined. */
function wholeDaysOf(scope: Scope, { calendarId, words = "" }: ExceptDuring): Stretch[] {
  const { workspaceId, isWholeDay, startsAt, endsAt, goneAt, title } = calendarEvents;
  // A word must start one of the title's, so "term" finds "Half-term" and not "Midterms".
  const hasWords = namesIn(words).map((name) =>
    and(...wordsIn(name).map((word) => hasInAnyCase(sql`(' ' || replace(${title}, '-', ' '))`, ` ${word}`))),
  );

  const rows = scope.core.db
    .selectDistinct({ from: startsAt, to: endsAt })
    .from(calendarEvents)
    .where(
      and(
        eq(workspaceId, scope.workspace.id),
        eq(isWholeDay, true),
        sql`+${calendarEvents.calendarId} = ${calendarId}`,
        isNull(goneAt),
        or(...hasWords),
      ),
    )
    .orderBy(startsAt)
    .all();
  const stretches: Stretch[] = [];

  for (const row of rows) {
    const last = stretches.at(-1);
    if (last && row.from <= last.to) last.to = Math.max(last.to, row.to);
    else stretches.push(row);
  }

  return stretches;
}

/** What "during School holidays" means: a calendar of that name, or else whole-day events with those words. */
export function daysOffNamed(scope: Scope, words: string): ExceptDuring | undefined {
  const [calendar, other] = calendarsNamed(scope, words).fitting;
  if (calendar) return other ? undefined : { calendarId: calendar.id };
  if (wordsIn(words).length === 0 || words.length > LIMITS.nameLength) return undefined;

  // "School holidays" are also the holidays in the school's calendar.
  const [first = "", ...rest] = wordsIn(words);
  const owners = rest.length > 0 ? calendarsNamed(scope, first).fitting : [];

  return [
    ...scope
      .rows(calendars)
      .ids(FOLLOWED)
      .map((calendarId) => ({ calendarId, words })),
    ...owners.map(({ id }) => ({ calendarId: id, words: rest.join(" ") })),
  ].find((named) => wholeDaysOf(scope, named).length > 0);
}

/** What a repeat skips once it also skips `days`, or ceases to. Its other days stay skipped. */
export function withDaysOff(
  scope: Scope,
  item: Repeat,
  days: ExceptDuring,
  skips: boolean,
): ExceptDuring | null {
  const { exceptDuring: had, daysOff } = item;
  if (!had || !daysOff) return skips ? days : null;

  if (skips && had.calendarId !== days.calendarId)
    throw new UserError(
      phrase(
        "A repeat can skip the days of one calendar only, so nothing is changed. To end what it skips now, say “{title} also during {name}”.",
        { title: nameOf(item), name: namesIn(daysOff.name)[0] ?? "" },
      ),
    );

  if (!had.words || !days.words) return skips ? days : null;

  const meant = wholeDaysOf(scope, days);
  const others = namesIn(had.words).filter((words) =>
    wholeDaysOf(scope, { ...had, words }).some(
      ({ from, to }) => !meant.some((each) => each.from <= from && each.to >= to),
    ),
  );
  const names = skips ? [...others, days.words] : others;

  return names.length > 0 ? { ...had, words: names.join(", ") } : null;
}

/** Brings an item's days off up to date. `known` saves working the same days out for each of many items. */
export function refreshDaysOff(scope: Scope, item: Repeat, known = new Map<string, Stretch[]>()): Repeat {
  const { exceptDuring, timing } = item;
  const calendar =
    exceptDuring && !("at" in timing) && scope.rows(calendars).get(exceptDuring.calendarId, FOLLOWED);
  let daysOff: DaysOff | null = null;

  if (calendar) {
    const key = JSON.stringify(exceptDuring);
    const days = known.get(key) ?? wholeDaysOf(scope, exceptDuring);
    known.set(key, days);

    daysOff = {
      name: exceptDuring.words ?? calendarName(calendar),
      stretches: days.map(({ from: startsAt, to: endsAt }) =>
        spanOfEvent({ isWholeDay: true, startsAt, endsAt }, zoneOf(scope, item)),
      ),
    };
  }

  if (isDeepStrictEqual(daysOff, item.daysOff)) return item;

  scope.rows("title" in item ? tasks : schedules).set(item.id, { daysOff });
  if (isTask(item) && item.status !== "done") moveDeadline(scope, item, { ...item, daysOff });

  return { ...item, daysOff };
}

/** A reminder's times are judged as they come, but a task has its deadline stored. One that has passed stays. */
function moveDeadline(scope: Scope, before: Task, task: Task): void {
  const { dueAt } = task;
  if (dueAt === null || dueAt < scope.now) return;

  const wasOff = (before.daysOff?.stretches ?? [])
    .filter(({ from, to }) => to > scope.now && from < dueAt)
    .flatMap(({ from, to }) =>
      keptAfter(scope, task, Math.max(from - 1, scope.now), 1, Math.min(to, dueAt) - 1),
    );
  const [next = dueAt] = [...wasOff, ...(breakAt(task, dueAt) ? keptAfter(scope, task, dueAt, 1) : [])];

  if (next !== dueAt) writeColumns(scope, "task", task.id, { dueAt: next });
}

export function skipping(table: typeof tasks | typeof schedules, calendarId: number): SQL | undefined {
  return and(
    isNotNull(table.exceptDuring),
    sql`${table.exceptDuring} ->> 'calendarId' = ${calendarId}`,
    isNull(table.deletedAt),
  );
}

export function* refreshAllDaysOff(scope: Scope, calendarId: number): Steps {
  const known = new Map<string, Stretch[]>();

  for (const table of [tasks, schedules]) {
    for (const id of scope.rows(table).ids(skipping(table, calendarId))) {
      const item = scope.rows(table).get(id);
      if (item) refreshDaysOff(scope, item, known);
      yield;
    }
  }
}

const BEARING_COLUMNS = ["exceptDuring", "timing", "timezone", "deletedAt"];

export function afterRepeatWrite(scope: Scope, item: Repeat, columns: string[]): void {
  if (!(item.exceptDuring ?? item.daysOff) || !BEARING_COLUMNS.some((column) => columns.includes(column)))
    return;

  // The copy that rings is in a chat that does not have this calendar.
  if (item.exceptDuring && "sentTo" in item && (item.sentTo ?? item.sentBy))
    throw new UserError(
      phrase("A reminder between two chats cannot skip a calendar's days. Nothing was changed."),
    );

  refreshDaysOff(scope, item);
}

/** Makes a repeat skip a calendar's whole days, or with null cease to. */
export const skipDuring = defineOperation(
  "calendar.skip",
  byId.extend({ kind: z.enum(["task", "schedule"]), exceptDuring: exceptDuringSchema.nullable() }),
  (scope, { kind, id, exceptDuring }): Change<"task"> | Change<"schedule"> => {
    const item = findItem(scope, kind, id);

    if (exceptDuring) {
      findItem(scope, "calendar", exceptDuring.calendarId);
      if ("at" in item.timing || item.timing.kind === "none")
        throw new UserError(phrase("Only something that repeats on set days can skip a calendar's days."));
    }

    return changeItem(scope, kind, item, { exceptDuring }) as Change<"task"> | Change<"schedule">;
  },
);
