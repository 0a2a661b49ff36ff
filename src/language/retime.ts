// A new time for something that has one. What the parts leave out stays as it is.
import { UserError } from "../base/errors.ts";
import { listOf, phrase, t } from "../base/text/t.ts";
import type { TimeContext } from "../time/context.ts";
import { localDateTime, startOfDay } from "../time/local.ts";
import { nextOccurrence, repeats, withTimeOfDay } from "../time/occurrences.ts";
import { carriedOn } from "../time/recurrence/carry-on.ts";
import { asRule } from "../time/recurrence/cron-rules.ts";
import { timesOfDay, withImpliedParts } from "../time/recurrence/implied.ts";
import { comesRound, limitsOf, withLimits } from "../time/recurrence/limits.ts";
import { isSubDaily } from "../time/recurrence/rule.ts";
import { readRuleSet } from "../time/recurrence/rule-set.ts";
import { withTimesOfDay } from "../time/recurrence/time-of-day.ts";
import { unevenWeekOf, withEachDay } from "../time/recurrence/week.ts";
import type { Timing } from "../time/timing.ts";
import { DAY, HOUR, MINUTE } from "../time/units.ts";
import { formatWallTime } from "./format.ts";
import { knowing } from "./time/known.ts";
import { ONE } from "./time/lengths.ts";
import {
  type Clock,
  exactClock,
  hasAny,
  hasOnly,
  namesHour,
  repeats as namesRepeat,
  type Parts,
} from "./time/parts.ts";
import type { TimeReading, When } from "./time/reading.ts";
import { Unread } from "./time/resolve/branches.ts";
import { later } from "./time/resolve/calendar.ts";
import { namedTimes, timeText } from "./time/resolve/hours.ts";
import { type Resolver, resolve } from "./time/resolve/reading.ts";
import { whenOf } from "./time/resolve/when.ts";
import { sortedSet } from "./time/sets.ts";

export interface TimeOptions {
  /** The time that is being changed. */
  base?: Timing | undefined;
  /** `base` is only the model's proposal. It may supply days, but settles no half of the day and no start. */
  isProposed?: boolean | undefined;
}

export function resolveAgainst(parts: Parts, context: TimeContext, options: TimeOptions): TimeReading {
  const { base } = options;
  const stored = options.isProposed ? undefined : base;

  // New days alone keep the time of day, and a new hour keeps its half of the day.
  const kept = base && onlyTimeOfDay(base, context);
  const setting = {
    ...context,
    movedFrom: stored && kept,
    dayParts: { ...context.dayParts, default: kept ?? context.dayParts.default },
  };

  if (base && isOneHour(parts)) return carryingOn(base, resolve(parts, setting, onDaysOf(base)), context);

  const areHours = hasOnly(parts, "clocks", "periods", "zones") && hasAny(parts, "clocks", "periods");
  if (base && repeats(base) && areHours)
    return carryingOn(base, resolve(parts, setting, atHoursOn(base)), context);

  // With no request around it, "first Monday of the month" is a schedule.
  const isMonthly = parts.nth && parts.monthsAhead === "any";
  const said: Parts = isMonthly ? { ...parts, recurs: true } : parts;
  const reading = resolve(
    said,
    base ? onDayOf(base, said, setting) : setting,
    stored && atOwnHours(stored, context),
  );

  if (!base) return knowing(reading, said);
  return said.start || !stored ? reading : carryingOn(stored, reading, context);
}

/** A repeat that is said again keeps the start, end and days off that the parts do not replace. */
export function keepingLimits(
  reading: TimeReading,
  parts: Parts,
  base: Timing,
  context: TimeContext,
): TimeReading {
  if (!namesRepeat(parts) || !repeats(base) || !comesRound(base, context.zone)) return reading;

  const { from, until, count, months, exceptions, daysOff } = limitsOf(base, context);

  return withEachTiming(reading, ({ timing, zone = context.zone }) => {
    const own = limitsOf(timing, { ...context, zone });
    const kept = {
      exceptions,
      ...(!parts.evenHolidays && { daysOff }),
      ...(!hasAny(parts, "months", "dates") && !own.months && { months }),
      ...(!parts.start && { from }),
      ...(!own.until && (own.count ? { count: own.count } : { until, count })),
    };

    return withLimits(timing, kept, { ...context, zone });
  });
}

/** A repeat's times of day, in milliseconds since midnight. None for one that counts minutes or hours. */
export function hoursOf(timing: Timing, context: TimeContext): number[] {
  const rule = asRule(timing, context);
  if (!rule) return [];

  const { start, rules } = readRuleSet(rule.rrule);
  return rules.some(isSubDaily)
    ? []
    : sortedSet(rules.flatMap((each) => timesOfDay(withImpliedParts(each, start.wall))));
}

export const clockAt = (time: number): Clock =>
  exactClock(Math.floor(time / HOUR), Math.floor((time % HOUR) / MINUTE));

/** "On weekdays", said of something that rings twice a day, keeps both times. If its days differ, it asks whose. */
function atOwnHours(base: Timing, context: TimeContext): Resolver {
  return (parts, setting) => {
    const lacksHours =
      namesRepeat(parts) && !namesHour(parts) && !hasAny(parts, "periods", "timesPer", "afterDone");
    const hours = lacksHours ? hoursOf(base, context) : [];
    if (hours.length < 2) return whenOf(parts, setting);

    const options = [...(unevenWeekOf(base, context)?.values() ?? [])].map((value) => ({
      value,
      label: listOf(value.map((time) => formatWallTime(time, context))),
    }));
    const kept = options.length > 0 ? setting.ask({ question: t("At what time?"), options }) : hours;

    return whenOf({ ...parts, clocks: kept.map(clockAt) }, setting);
  };
}

/** "Weekly at 10" names no day, so it is read as of the day on which `base` rings next. */
function onDayOf<Context extends TimeContext>(base: Timing, parts: Parts, context: Context): Context {
  const next = nextOccurrence(base, context.zone, context.now);
  const needsDay = ["weeks", "months", "years"].includes(parts.every?.unit ?? "");

  return next !== null && needsDay && hasOnly(parts, "every", "recurs", "clocks", "periods", "count")
    ? { ...context, now: Math.max(context.now, startOfDay(next, context.zone)) }
    : context;
}

export function isOneHour(parts: Parts): boolean {
  return hasOnly(parts, "clocks", "periods") && (parts.clocks ?? parts.periods)?.length === 1;
}

function onlyTimeOfDay(base: Timing, { zone, now }: TimeContext): string | null {
  const at = "at" in base ? base.at : nextOccurrence(base, zone, now);
  const exact = at === null ? "" : localDateTime(at, zone).slice(-8);

  // The last second marks a whole day. Other seconds are only those at which it was typed.
  const time = exact === "23:59:59" ? exact : exact.slice(0, 5);

  return time && withTimeOfDay(base, zone, time) ? time : null;
}

/** "Mondays at 18:00 and Fridays at 20:00" has several hours, but only one on any day. */
export function differsOnlyByDay(timing: Timing, context: TimeContext): boolean {
  const week = unevenWeekOf(timing, context);

  return week !== undefined && [...week.values()].every((times) => times.length === 1);
}

function onDaysOf(base: Timing): Resolver {
  return (parts, setting) => {
    const [time = 0] = namedTimes(base.kind === "once" ? parts : { ...parts, recurs: true }, setting) ?? [];
    const moved = differsOnlyByDay(base, setting.context)
      ? withEachDay(base, setting.context, () => [time])
      : withTimeOfDay(base, setting.context.zone, timeText(time));

    if (!moved)
      throw new UserError(phrase("That rings more than once a day. Say the whole repeat, with its times."));
    if (time < DAY) return { timing: moved };
    if (moved.kind !== "once") throw new Unread(t("That time falls on the next day."));

    return { timing: { kind: "once", at: later(moved.at, ONE.days, setting.context.zone) } };
  };
}

function atHoursOn(base: Timing): Resolver {
  return (parts, setting) => {
    const times = namedTimes({ ...parts, recurs: true }, setting) ?? [];
    const moved =
      withEachDay(base, setting.context, () => times) ?? withTimesOfDay(base, setting.context.zone, times);
    if (!moved) throw new UserError(phrase("Say the whole repeat, with its days and its times."));

    return { timing: moved };
  };
}

/** Keeps the weeks and the remaining count of `base` in every time that a reading offers. */
function carryingOn(base: Timing, reading: TimeReading, context: TimeContext): TimeReading {
  return withEachTiming(reading, ({ timing, zone = context.zone }) =>
    carriedOn(base, timing, { ...context, zone }),
  );
}

/** Changes every time that a reading offers, so that a button does the same as typed words. */
export function withEachTiming(reading: TimeReading, change: (when: When) => Timing): TimeReading {
  const changed = <Offer extends When>(offer: Offer): Offer => ({ ...offer, timing: change(offer) });

  if (reading.kind === "unclear") return reading;
  if (reading.kind === "question") return { ...reading, choices: reading.choices.map(changed) };

  return { ...changed(reading), ...(reading.alternative && { alternative: changed(reading.alternative) }) };
}
