import type ICAL from "ical.js";
import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { stampValue } from "../../../time/recurrence/stamp.ts";
import { DAY } from "../../../time/units.ts";
import { midnightOf, sinceMidnight } from "../../../time/wall.ts";
import { isCancelled, sequenceOf } from "./components.ts";
import { lengthOfEvent, periodsOf, type Reading } from "./event.ts";
import type { Family } from "./families.ts";
import { CALENDAR_LIMITS } from "./limits.ts";
import { clockOf, dayMeant, type Moment, momentsOf, type WallClock } from "./moments.ts";
import { inHomeZone, isOnceADay, ruleLines, ruleOf, rulesOf } from "./rules.ts";
import { type Stepper, tooOften } from "./steps.ts";

export interface Occurrence {
  /** Which time of a repeat it is, or was before it moved. Empty for an event that does not repeat. */
  slot: string;
  component: ICAL.Component;
  start: Moment;
  /** Only where an RDATE gives its own. */
  end?: number | undefined;
}

/** A component that replaces the time `was` and, with RANGE=THISANDFUTURE, those after it. */
interface Change {
  component: ICAL.Component;
  was: Moment;
  start: Moment;
}

/** The times that an event has before any is changed, on the wall clock of its start. */
interface Times {
  start: Moment;
  clock: WallClock;
  /** The time that an EXDATE, an RDATE or a RECURRENCE-ID names. */
  named(moment: Moment): number;
  between(first: number, last: number): number[];
  isExcluded(wall: number): boolean;
  slotOf(wall: number): string;
}

/** Those near the span, cancelled ones included. The caller cuts them to it exactly. */
export function occurrencesOf({ main, changes }: Family, reading: Reading, step: Stepper): Occurrence[] {
  const changed = changes.flatMap((component) =>
    momentsOf(component, "recurrence-id", reading.zones).map(
      (was): Change => ({ component, was, start: momentsOf(component, "dtstart", reading.zones)[0] ?? was }),
    ),
  );

  // Someone who is invited to one time of a repeat gets only that one.
  if (!main) return changed.map(({ was, ...change }) => ({ ...change, slot: stampValue(was) }));
  if (isCancelled(main)) return [];

  const times = timesOf(main, reading, step);
  const replaced = new Map(
    changed
      .filter((change) => !isLeftOver(change, main, times))
      .sort((one, other) => sequenceOf(one.component) - sequenceOf(other.component))
      .map((change) => [times.named(change.was), change]),
  );

  const moved = [...replaced]
    .filter(([wall, change]) => !times.isExcluded(wall) || isNewMove(change, main, times))
    .map(([wall, { component, start }]): Occurrence => ({ slot: times.slotOf(wall), component, start }));

  return [...unchanged(main, times, replaced, reading), ...moved];
}

function unchanged(
  main: ICAL.Component,
  times: Times,
  replaced: Map<number, Change>,
  reading: Reading,
): Occurrence[] {
  const { clock } = times;
  const ends = new Map(periodsOf(main, reading).map(({ start, end }) => [times.named(start), end]));

  const stretches = [
    { from: -Infinity, shift: 0, component: main, start: times.start },
    ...[...replaced]
      .filter(([, { component }]) => changesLaterOnes(component))
      .map(([from, { component, start }]) => ({ from, shift: clock.wallOf(start) - from, component, start }))
      .sort((one, other) => one.from - other.from),
  ];

  return stretches.flatMap(({ from, shift, component, start }, index) => {
    // No wall clock is two days from another.
    const first = Math.max(from, reading.from - shift - lengthOfEvent(component, reading).roughly - 2 * DAY);
    const last = Math.min((stretches[index + 1]?.from ?? Infinity) - 1, reading.to - shift + 2 * DAY);

    const startAt = (wall: number): Moment =>
      start.dateOnly
        ? { wall: midnightOf(wall), dateOnly: true }
        : times.start.written
          ? { wall: clock.instantAt(wall), dateOnly: false, zone: "UTC" }
          : { wall, dateOnly: false, zone: times.start.zone };

    return times
      .between(first, last)
      .filter((wall) => !replaced.has(wall) && !times.isExcluded(wall))
      .map((wall) => ({
        slot: times.slotOf(wall),
        component,
        start: startAt(wall + shift),
        end: component === main ? ends.get(wall) : undefined,
      }));
  });
}

function changesLaterOnes(component: ICAL.Component): boolean {
  return /^THISANDFUTURE$/i.test(
    component.getFirstProperty("recurrence-id")?.getFirstParameter("range") ?? "",
  );
}

/** Some apps exclude a time when they move it, so a move that is newer than the repeat stands. */
function isNewMove({ component, was, start }: Change, main: ICAL.Component, times: Times): boolean {
  return times.named(start) !== times.named(was) && sequenceOf(component) > sequenceOf(main);
}

/** A copy of an earlier version of the whole repeat, for a time that it no longer has. */
function isLeftOver({ component, was }: Change, main: ICAL.Component, times: Times): boolean {
  const wall = times.named(was);

  return (
    component.hasProperty("x-rrule") &&
    sequenceOf(component) < sequenceOf(main) &&
    times.between(wall, wall).length === 0
  );
}

function timesOf(main: ICAL.Component, { zones, zone }: Reading, step: Stepper): Times {
  const [written] = momentsOf(main, "dtstart", zones);
  if (!written) throw new UserError(phrase("it has no start"));

  const [lines, exceptLines] = [ruleLines(main, "x-rrule"), ruleLines(main, "x-exrule")];
  if (lines.length + exceptLines.length > CALENDAR_LIMITS.rulesOfOneEvent) throw tooOften();

  const start = inHomeZone(written, lines, zones);
  const clock = clockOf(start, zone);
  const origin = start.written?.wall ?? start.wall;
  const rules = rulesOf(start, lines, zone);
  const exceptRules = exceptLines.map((line) => ruleOf(start, line, zone));

  const named = (moment: Moment): number => {
    if (start.dateOnly) return dayMeant(moment, zone);
    if (moment.dateOnly) return moment.wall + sinceMidnight(origin);

    // In UTC, a time that the clocks skip is written as the one to which it moves.
    const wall = clock.wallOf(moment);
    const usual = midnightOf(wall) + sinceMidnight(origin);
    return usual !== wall && clock.instantAt(usual) === clock.instantAt(wall) ? usual : wall;
  };

  const excluded = momentsOf(main, "exdate", zones);
  const excludedTimes = new Set(excluded.map(named));
  const excludedDays = new Set(excluded.filter(({ dateOnly }) => dateOnly).map(({ wall }) => wall));

  const added = momentsOf(main, "rdate", zones).map(named);
  // Deleting a repeat from its first time on leaves a rule that ends before it starts.
  const isEmptied = rules.length > 0 && rules.every(({ until }) => until && until.wall < midnightOf(origin));
  const singles = isEmptied ? added : [origin, ...added];
  const isDaily = rules.every(isOnceADay);

  const given = (some: typeof rules, first: number, last: number): number[] =>
    some
      .flatMap((rule) => step(rule, origin, first, last))
      .map((wall) => (start.dateOnly ? midnightOf(wall) : wall));

  return {
    start,
    clock,
    named,
    isExcluded: (wall) => excludedTimes.has(wall) || excludedDays.has(midnightOf(wall)),
    between(first, last) {
      const excepted = new Set(given(exceptRules, first, last));
      const all = [...singles.filter((wall) => wall >= first && wall <= last), ...given(rules, first, last)];

      return [...new Set(all)].filter((wall) => !excepted.has(wall));
    },
    slotOf(wall) {
      if (wall === origin && rules.length + added.length === 0) return "";

      // The day alone, so that each time is still itself when the whole repeat moves to another hour.
      return stampValue({ wall, dateOnly: isDaily && sinceMidnight(wall) === sinceMidnight(origin) });
    },
  };
}
