import type ICAL from "ical.js";
import { UserError } from "../../../../base/errors.ts";
import { phrase, t } from "../../../../base/text/t.ts";
import { oneLine } from "../../../../base/text/words.ts";
import { formatInstant, formatWallDate, formatWallTime } from "../../../../language/format.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { atTimeOfDay } from "../../../../time/local.ts";
import { checkTiming } from "../../../../time/rules.ts";
import { DAY, HOUR } from "../../../../time/units.ts";
import { fromWall, midnightOf, parseTimeOfDay, sinceMidnight, toWall } from "../../../../time/wall.ts";
import { alarmsOf } from "../../calendar/alarms.ts";
import { textOf } from "../../calendar/components.ts";
import { durationOf, instantOf, type Moment, momentsOf, wallIn, wallLength } from "../../calendar/moments.ts";
import type { ZoneFinder } from "../../calendar/zones.ts";
import type { Plan } from "../plan.ts";
import type { Entry } from "./entries.ts";
import { nextWall, type Series, shifted, timingOf } from "./series.ts";
import { plainPlan } from "./shared-fields.ts";

const WAKING = { from: 6 * HOUR, to: 22 * HOUR };
const MOST_ALARMS = 10;

export function eventPlans(entry: Entry, zones: ZoneFinder, context: TimeContext): Plan[] {
  const { start, anchor, series, component } = entry;
  const plan = plainPlan(entry);

  if (plan.ending) return [plan];
  if (!start || !anchor) throw new UserError(phrase("it has no start"));

  // Most of a calendar is long past, and is not worth working out its alarms.
  const isOver = series
    ? nextWall(series, context.now - DAY, context.zone) === null
    : start.wall < context.now - 2 * DAY;
  // A whole day that names no end lasts that day.
  const shortest = anchor.dateOnly ? DAY : 0;
  const length = Math.max(shortest, wallLength(component, anchor, zones, anchor.zone ?? context.zone));
  const begun = (): Plan[] => [withPlace(afterItsStart(plan, entry, start, length, context), component)];
  if (isOver) return begun();

  const usual = start.dateOnly ? parseTimeOfDay(context.dayParts.default) : 0;
  const [alarm = usual, ...earlier] = alarmOffsets(entry, anchor, zones, context.zone);

  const plans = series
    ? repeating(plan, series, start, { alarm, usual }, context)
    : [single(plan, start, [alarm, usual], context)];
  if (plans[0]?.ending) return begun();

  // A reminder has one time, so each earlier alarm is another reminder.
  for (const offset of earlier.slice(0, MOST_ALARMS - 1)) {
    const part = { ...plan, remarks: [], id: String(offset), belongsTo: plan.id };
    const made = series
      ? repeatingEarly(part, series, start, offset, context)
      : single(part, start, [offset], context);

    if (!made)
      plans[0]?.remarks.push(phrase("I can't repeat one of its earlier alarms, so that one is left out"));
    else if (!made.ending) plans.push(made);
  }
  if (earlier.length >= MOST_ALARMS)
    plans[0]?.remarks.push(phrase("only its last {count} alarms ring", { count: MOST_ALARMS }));

  return plans.map((made) => withPlace(made, component));
}

function withPlace(plan: Plan, event: ICAL.Component): Plan {
  return {
    ...plan,
    aside: [plan.aside, oneLine(textOf(event, "location"), 120)].filter(Boolean).join(" · "),
  };
}

/** With no start ahead, an event of several days that is still going on rings once, at the chat's default time. */
function afterItsStart(
  plan: Plan,
  { series }: Entry,
  start: Moment,
  length: number,
  context: TimeContext,
): Plan {
  const { now, zone, dayParts } = context;
  const began = series ? nextWall(series, now - length, zone) : start.wall;
  const end = began === null ? 0 : instantOf({ ...start, wall: began + length }, zone);
  if (end <= now) return { ...plan, ending: "past" };

  const today = atTimeOfDay(now, zone, dayParts.default);
  const at = today > now ? today : atTimeOfDay(now, zone, dayParts.default, 1);
  if (length <= DAY || at >= end) return { ...plan, ending: "underWay" };

  return {
    ...plan,
    timing: { kind: "once", at },
    aside: t("until {date}", { date: formatWallDate(toWall(end - 1, zone), context) }),
    remarks: [phrase("it has already begun, so it rings {time}", { time: formatInstant(at, context) })],
  };
}

/** From the start to each alarm that is not after it, the latest first. */
function alarmOffsets({ component }: Entry, anchor: Moment, zones: ZoneFinder, zone: string): number[] {
  const start = instantOf(anchor, zone);
  const [last] = momentsOf(component, "dtend", zones);
  const end = last ? instantOf(last, zone) : start + durationOf(component);

  // A whole day starts at midnight, so a calendar's default of "30 minutes before" would ring at night.
  const fits = (offset: number): boolean =>
    anchor.dateOnly
      ? offset < DAY && sinceMidnight(offset) >= WAKING.from && sinceMidnight(offset) < WAKING.to
      : offset <= 0;

  const offsets = alarmsOf(component, { start, end }, zones, zone).map((at) => at - start);
  return [...new Set(offsets.filter(fits))].sort((one, other) => other - one);
}

/** Rings at the first of `offsets` that is still ahead. */
function single(plan: Plan, start: Moment, offsets: number[], context: TimeContext): Plan {
  const { now, zone } = context;

  // Days go by the wall clock, and hours by elapsed time (RFC 5545, 3.3.6).
  const ringAt = (offset: number): number => {
    const rest = start.dateOnly ? 0 : offset % DAY;
    return instantOf({ ...start, wall: start.wall + offset - rest }, zone) + rest;
  };

  const at = offsets.map(ringAt).find((instant) => instant > now);
  if (at === undefined) return { ...plan, ending: "past" };

  const wall = wallIn(start, zone);
  const isOtherDay = midnightOf(wall) !== midnightOf(toWall(at, zone));
  const day = isOtherDay && t("on {date}", { date: formatWallDate(wall, { ...context, now: at }) });
  const time = !start.dateOnly && at !== instantOf(start, zone) && formatWallTime(wall, context);

  return { ...plan, timing: { kind: "once", at }, aside: startWords(day, time) };
}

function repeating(
  plan: Plan,
  series: Series,
  start: Moment,
  { alarm, usual }: { alarm: number; usual: number },
  context: TimeContext,
): Plan[] {
  const { now, zone } = context;
  const early = shifted(series, alarm);
  const rings = early ?? shifted(series, usual) ?? series;
  const offset = rings.start - series.start;

  const next = nextWall(series, now - usual, zone);
  if (next === null) return [{ ...plan, ending: "past" }];

  const nextOnly = single(plan, { ...start, wall: next, zone: series.zone }, [usual], context);
  if (nextWall(rings, now, zone) === null) return [nextOnly];

  const whole: Plan = {
    ...ringing(plan, series, rings, start, context),
    remarks: early ? [] : [phrase("I can't repeat its alarm, so it rings when it starts")],
  };

  const hasMissedAlarm = fromWall(next + offset, series.zone ?? zone) <= now;
  return hasMissedAlarm ? [whole, { ...nextOnly, id: "first", belongsTo: plan.id }] : [whole];
}

/** Null where no rule gives the times of that alarm. */
function repeatingEarly(
  plan: Plan,
  series: Series,
  start: Moment,
  offset: number,
  context: TimeContext,
): Plan | null {
  const rings = shifted(series, offset);
  if (!rings) return null;

  const isOver = nextWall(rings, context.now, context.zone) === null;
  return isOver ? { ...plan, ending: "past" } : ringing(plan, series, rings, start, context);
}

/** Rings at the times of `rings`, and says when `series` starts. */
function ringing(plan: Plan, series: Series, rings: Series, start: Moment, context: TimeContext): Plan {
  const { now, zone } = context;
  const timing = timingOf(rings, now);
  checkTiming(timing, zone, now);

  const days = (midnightOf(series.start) - midnightOf(rings.start)) / DAY;
  const elsewhere = series.zone && series.zone !== zone ? series.zone : null;
  const day = days > 0 && t("{days, plural, =1 {the next day} other {# days later}}", { days });
  const clock = formatWallTime(series.start, context) + (elsewhere ? ` ${elsewhere}` : "");
  const time = !start.dateOnly && rings.start !== series.start && clock;

  return { ...plan, timing, timezone: elsewhere, aside: startWords(day, time) };
}

function startWords(day: string | false, time: string | false): string | undefined {
  if (day) return time ? t("starts {day} at {time}", { day, time }) : t("starts {day}", { day });

  return time ? t("starts at {time}", { time }) : undefined;
}
