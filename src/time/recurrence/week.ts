// A daily or weekly repeat as the times of day that each weekday has, so that one weekday can change alone.
import { groupBy } from "../../base/group-by.ts";
import type { TimeContext } from "../context.ts";
import type { Timing } from "../timing.ts";
import { DAY } from "../units.ts";
import { midnightOf } from "../wall.ts";
import { asRule } from "./cron-rules.ts";
import { timesOfDay, withImpliedParts } from "./implied.ts";
import { limitsOf, withLimits } from "./limits.ts";
import { type Rule, ruleText } from "./rule.ts";
import { asTiming, type RuleSet, readRuleSet } from "./rule-set.ts";
import { clocksOf } from "./time-of-day.ts";

/** Milliseconds since midnight, in order, by weekday. Monday is 1 and Sunday is 7. */
export type Week = Map<number, number[]>;

const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];

/** What the rules must share: all but their weekdays and times. */
function frameOf({ byDay, byHour, byMinute, bySecond, count, until, ...rest }: Rule): Rule {
  return { ...rest, freq: "WEEKLY" };
}

const goesByWeekday = ({ freq, interval, byDay, bySetPos, byMonthDay, byYearDay }: Rule): boolean =>
  (freq === "WEEKLY" || (freq === "DAILY" && interval === 1)) &&
  !(bySetPos || byMonthDay || byYearDay || byDay?.some(({ nth }) => nth));

function weeklyRules(timing: Timing, context: TimeContext): RuleSet | undefined {
  const rule = asRule(timing, context);
  const set = rule && readRuleSet(rule.rrule);
  if (!set || (set.start.zone ?? context.zone) !== context.zone) return undefined;

  const rules = set.rules.map((each) => withImpliedParts(each, set.start.wall));
  const frames = new Set(rules.map((each) => ruleText(frameOf(each))));

  return frames.size === 1 && rules.every(goesByWeekday) ? { ...set, rules } : undefined;
}

/** Undefined for any other kind of repeat. */
export function weekOf(timing: Timing, context: TimeContext): Week | undefined {
  const rules = weeklyRules(timing, context)?.rules;
  if (!rules) return undefined;

  const timesOn = (day: number): number[] =>
    rules
      .filter(({ byDay }) => byDay?.some(({ weekday }) => weekday === day % 7) ?? true)
      .flatMap(timesOfDay);

  return tidied(new Map(WEEKDAYS.map((day) => [day, timesOn(day)])));
}

/** The week of a repeat whose days do not all have the same times. */
export function unevenWeekOf(timing: Timing, context: TimeContext): Week | undefined {
  const week = weekOf(timing, context);

  return week && new Set([...week.values()].map(String)).size > 1 ? week : undefined;
}

/** Changes the times of each day of such a repeat. Null for any other, or when that cannot be stored. */
export function withEachDay(
  timing: Timing,
  context: TimeContext,
  change: (times: number[]) => number[],
): Timing | null {
  const days = [...(unevenWeekOf(timing, context) ?? [])];
  const week: Week = new Map(days.map(([day, times]) => [day, change(times)]));
  const times = [...week.values()].flat();

  return times.length > 0 && times.every((time) => time < DAY) ? withWeek(timing, week, context) : null;
}

function tidied(week: Week): Week {
  const inOrder = (day: number): number[] => [...new Set(week.get(day))].sort((a, b) => a - b);

  return new Map(WEEKDAYS.filter((day) => week.get(day)?.length).map((day) => [day, inOrder(day)]));
}

/** The repeat at those times, with its start, end, weeks and days off. Null when that cannot be stored without loss. */
export function withWeek(timing: Timing, week: Week, context: TimeContext): Timing | null {
  const set = weeklyRules(timing, context);
  const { until, count, exceptions = [] } = limitsOf(timing, context);
  // An exception with a time names one of the old times.
  if (!set?.rules[0] || exceptions.some(({ dateOnly }) => !dateOnly)) return null;

  const frame = frameOf(set.rules[0]);
  const rules = [...groupBy([...tidied(week)], ([, times]) => times.join()).values()].flatMap((days) => {
    const byDay = days.map(([day]) => ({ weekday: day % 7, nth: 0 }));

    return clocksOf(days[0]?.[1] ?? []).map((clock): Rule => ({ ...frame, byDay, ...clock }));
  });
  const start = { ...set.start, wall: midnightOf(set.start.wall) };

  return withLimits(asTiming({ start, rules, exceptions }), { until, count }, context);
}
