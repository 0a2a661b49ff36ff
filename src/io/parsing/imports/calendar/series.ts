import { UserError } from "../../../../base/errors.ts";
import { phrase } from "../../../../base/text/t.ts";
import { withImpliedParts } from "../../../../time/recurrence/implied.ts";
import { ruleSetInstants } from "../../../../time/recurrence/instants.ts";
import { isSubDaily, type Rule } from "../../../../time/recurrence/rule.ts";
import { asTiming, type RuleSet } from "../../../../time/recurrence/rule-set.ts";
import { lastCounted, take } from "../../../../time/recurrence/series.ts";
import type { Stamp } from "../../../../time/recurrence/stamp.ts";
import { type Timing, timingSchema } from "../../../../time/timing.ts";
import { DAY, SECOND } from "../../../../time/units.ts";
import { fromWall, midnightOf, sinceMidnight, toWall } from "../../../../time/wall.ts";
import { dayMeant, type Moment, wallIn } from "../../calendar/moments.ts";
import { isOnceADay, rulesOf } from "../../calendar/rules.ts";

/** A repeat with all its times on one wall clock, so that it can be moved by addition. */
export interface Series {
  start: number;
  zone: string | undefined;
  rules: Rule[];
  exceptions: Stamp[];
}

const TIMES_COMPARED = 30;

const floating = (wall: number): Stamp => ({ wall, dateOnly: false });

export function seriesOf(start: Moment, lines: string[], exceptions: Stamp[], chatZone: string): Series {
  if (start.written) throw new UserError(phrase("it repeats in a time zone whose rules match no real one"));

  const zone = start.zone ?? chatZone;
  const rules = rulesOf(start, lines, chatZone);
  const local = exceptions.map((stamp): Stamp => {
    if (start.dateOnly) return floating(dayMeant(stamp, chatZone));
    if (!stamp.dateOnly) return floating(wallIn(stamp, zone));

    return rules.every(isOnceADay) ? floating(stamp.wall + sinceMidnight(start.wall)) : stamp;
  });

  return { start: start.wall, zone: start.zone, rules, exceptions: local };
}

/** The part from one wall time up to, and without, another. `from` must be one of its times. */
export function between(series: Series, from: number, to: number): Series {
  const rules = series.rules.map((rule): Rule => {
    const last = Math.min(to - SECOND, rule.until?.wall ?? Infinity, lastCounted(rule, wallSet(series)));
    return { ...rule, count: undefined, until: Number.isFinite(last) ? floating(last) : undefined };
  });

  return { ...series, start: from, rules };
}

/** Every time moved by `by`. Null where no rule says that, as for the day before each first Monday. */
export function shifted(series: Series, by: number): Series | null {
  if (by === 0) return series;

  const days = (midnightOf(series.start + by) - midnightOf(series.start)) / DAY;
  const moved: Series = {
    ...series,
    start: series.start + by,
    rules: series.rules.map((rule) => shiftedRule(rule, series.start, by, days)),
    exceptions: series.exceptions.map((stamp) => (stamp.dateOnly ? stamp : floating(stamp.wall + by))),
  };

  const staysInItsDay =
    days === 0 && !series.rules.some((rule) => rule.byHour || rule.byMinute || isSubDaily(rule));
  if (staysInItsDay) return moved;

  const expected = firstWalls(series).map((wall) => wall + by);
  return firstWalls(moved).join() === expected.join() ? moved : null;
}

function shiftedRule(rule: Rule, start: number, by: number, days: number): Rule {
  const clock = new Date(start + by);
  const moved: Rule = {
    ...rule,
    until: rule.until && floating(rule.until.wall + by),
    byHour: rule.byHour?.length === 1 ? [clock.getUTCHours()] : rule.byHour,
    byMinute: rule.byMinute?.length === 1 ? [clock.getUTCMinutes()] : rule.byMinute,
    bySecond: rule.bySecond && [clock.getUTCSeconds()],
  };
  if (days === 0) return moved;

  const turned = (weekday: number): number => (((weekday + days) % 7) + 7) % 7;
  if (rule.byDay) {
    const byDay = rule.byDay.map(({ weekday, nth }) => ({ weekday: turned(weekday), nth }));
    return { ...moved, byDay, weekStart: rule.interval > 1 ? turned(rule.weekStart ?? 1) : undefined };
  }

  // The day before the 1st is the last of the month before.
  const { byMonthDay, byMonth } = withImpliedParts(rule, start);
  return {
    ...moved,
    byMonthDay: byMonthDay?.map((day) => (day > 0 && day + days < 1 ? day + days - 1 : day + days)),
    byMonth: byMonth?.length === 1 ? [clock.getUTCMonth() + 1] : byMonth,
  };
}

function wallSet({ start, rules, exceptions }: Series): RuleSet {
  return { start: floating(start), rules, exceptions };
}

function firstWalls(series: Series): number[] {
  return take(ruleSetInstants(wallSet(series), "UTC"), series.start - 1, TIMES_COMPARED);
}

export function includes(series: Series, wall: number): boolean {
  return ruleSetInstants(wallSet(series), "UTC")(wall - 1) === wall;
}

/** Its first wall time after an instant. */
export function nextWall(series: Series, after: number, chatZone: string): number | null {
  return ruleSetInstants(wallSet(series), "UTC")(toWall(after, series.zone ?? chatZone));
}

/** Exceptions that have passed are dropped, as years of them would not fit. */
export function timingOf({ start, zone, rules, exceptions }: Series, now: number): Timing {
  const inUtc = (stamp: Stamp): Stamp =>
    zone ? { wall: fromWall(stamp.wall, zone), dateOnly: false, zone: "UTC" } : stamp;

  const ahead = new Map(
    exceptions.filter(({ wall }) => wall > now - 2 * DAY).map((stamp) => [stamp.wall, stamp]),
  );
  const unchecked = asTiming({
    start: { ...floating(start), zone },
    rules: rules.map((rule) => ({ ...rule, until: rule.until && inUtc(rule.until) })),
    exceptions: [...ahead.values()].map((stamp) => ({ ...stamp, zone })),
  });

  const timing = timingSchema.safeParse(unchecked);
  if (!timing.success)
    throw new UserError(
      phrase(
        "its repeat has {count, plural, one {# exception} other {# exceptions}} ahead, more than I can keep",
        { count: ahead.size },
      ),
    );

  return timing.data;
}
