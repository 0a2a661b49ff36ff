import type { Break } from "../../../db/shapes/breaks.ts";
import { type Broken, breaksOf } from "../../../engine/timers/breaks.ts";
import { daysOff } from "../../../time/holidays/days-off.ts";
import { asRule } from "../../../time/recurrence/cron-rules.ts";
import { countsWorkingDays } from "../../../time/recurrence/holidays.ts";
import { ruleSetInstants } from "../../../time/recurrence/instants.ts";
import { isSubDaily, type Rule } from "../../../time/recurrence/rule.ts";
import { type RuleSet, readRuleSet, zoneOfDates } from "../../../time/recurrence/rule-set.ts";
import { lastCounted, patternSeries, take } from "../../../time/recurrence/series.ts";
import { type Stamp, spanOf } from "../../../time/recurrence/stamp.ts";
import { DAY, MINUTE } from "../../../time/units.ts";
import { fromWall, sinceMidnight, skippedWallAt, toWall } from "../../../time/wall.ts";

const MINUTES_IN_A_DAY = 1440;
/** Calendars know no holidays, so the times that depend on them are written out for this long. */
const WRITTEN_OUT = 10 * 366 * DAY;
const MOST_DATES = 500;

/** One rule as RFC 5545 wants it: starting on an occurrence, with UNTIL in UTC and exceptions as times. */
export interface Repeat {
  zone: string;
  startWall: number;
  rule: Rule;
  exceptions: number[];
  /** All its times, in place of a rule that no calendar could follow. */
  dates?: number[] | undefined;
}

/** What is left of a repeat from the instant `from` on. Calendars take one rule per entry, so it may be several. */
export function repeatsOf(item: Broken, zone: string, from: number): Repeat[] {
  const timing = asRule(item.timing, { zone, now: from });
  if (!timing) return [];

  const own = readRuleSet(timing.rrule);
  const breaks: Break[] = [...breaksOf(item), ...(item.daysOff?.stretches ?? [])];
  const silenced = breaks
    .flatMap((each) =>
      take(ruleSetInstants(own, zone), Math.max(each.from, from) - 1, MINUTES_IN_A_DAY, each.to - 1),
    )
    .map((wall): Stamp => ({ wall, dateOnly: false, zone: "UTC" }));
  const set = { ...own, exceptions: [...own.exceptions, ...silenced] };
  const repeats = set.rules.flatMap((rule) => remainder(rule, set, zone, from) ?? []);

  // Each moved occurrence is an entry of its own.
  const moved = breaks.flatMap(({ movedTo = 0, doneAt }): Repeat[] => {
    const rule: Rule = { freq: "DAILY", interval: 1, count: 1 };

    return movedTo >= from && !doneAt
      ? [{ zone, startWall: toWall(movedTo, zone), rule, exceptions: [] }]
      : [];
  });

  return [...repeats, ...moved];
}

/** Null for a repeat at midnight or at several times of day, whose rule cannot simply be moved. */
export function aMinuteEarlier({ zone, startWall, rule, exceptions, dates }: Repeat): Repeat | null {
  const { byHour = [], byMinute = [], until } = rule;
  if (isSubDaily(rule) || byHour.length > 1 || byMinute.length > 1 || sinceMidnight(startWall) < MINUTE)
    return null;

  return {
    zone,
    startWall: startWall - MINUTE,
    rule: {
      ...rule,
      byHour: undefined,
      byMinute: undefined,
      until: until && { ...until, wall: until.wall - MINUTE },
    },
    exceptions: exceptions.map((at) => at - MINUTE),
    dates: dates?.map((at) => at - MINUTE),
  };
}

function remainder(rule: Rule, set: RuleSet, itemZone: string, from: number): Repeat | undefined {
  const zone = set.start.zone ?? itemZone;
  const dateZone = zoneOfDates(set, itemZone);
  const alone = { ...set, rules: [rule] };

  const first = ruleSetInstants(alone, itemZone)(from - 1);
  if (first === null) return undefined;

  if (rule.holiday || countsWorkingDays(rule)) {
    const dates = take(ruleSetInstants(alone, itemZone), first - 1, MOST_DATES, first + WRITTEN_OUT);

    return { zone, startWall: toWall(first, zone), rule, exceptions: [], dates };
  }

  // A 03:30 that stands for a skipped 02:30 would move every later ring by an hour.
  const startWall = patternSeries(
    rule,
    set.start.wall,
  )((skippedWallAt(first, zone) ?? toWall(first, zone)) - 1);
  if (startWall === null) return undefined;

  // COUNT is counted from the old start, so it becomes an end.
  const end = Math.min(
    rule.count === undefined ? Infinity : fromWall(lastCounted(rule, set), zone),
    rule.until ? spanOf(rule.until, dateZone).last : Infinity,
  );
  const until = end === Infinity ? undefined : { wall: end, dateOnly: false, zone: "UTC" };

  const plain = { ...rule, daysOff: undefined };
  const unexcepted = ruleSetInstants({ ...set, rules: [plain], exceptions: [] }, itemZone);
  const holidays = (rule.daysOff ? [...daysOff(rule.daysOff).keys()] : [])
    .filter((wall) => wall > first - 2 * DAY && wall < first + WRITTEN_OUT)
    .map((wall) => ({ wall, dateOnly: true }));
  const exceptions = [...set.exceptions, ...holidays]
    .map((stamp) => spanOf(stamp, dateZone))
    .flatMap((span) => take(unexcepted, Math.max(span.first - 1, first), MINUTES_IN_A_DAY, span.last));

  return { zone, startWall, rule: { ...plain, count: undefined, until }, exceptions };
}
