import type { TimeContext } from "../../../time/context.ts";
import { timesOfDay, withImpliedParts } from "../../../time/recurrence/implied.ts";
import { isSubDaily, PERIOD_LENGTHS, type Rule, ruleText } from "../../../time/recurrence/rule.ts";
import { DAY } from "../../../time/units.ts";
import { sortedSet } from "../../time/sets.ts";
import { describeDays, positions } from "./days.ts";
import { describeClockParts, describeTimes, everyStep, listTimes } from "./times.ts";
import { joinWords } from "./words.ts";

const PERIOD_NAMES = {
  SECONDLY: "second",
  MINUTELY: "minute",
  HOURLY: "hour",
  DAILY: "day",
  WEEKLY: "week",
  MONTHLY: "month",
  YEARLY: "year",
};

/** Rules with the same key ring on the same days, so their times can be told together. */
export function daysKey(rule: Rule, start: number): string | null {
  return fixedTimes(rule, start) && ruleText(daysOf(withImpliedParts(rule, start)));
}

/** The days and times of rules that share a `daysKey`, without their start or end. */
export function describePattern(rules: Rule[], start: number, context: TimeContext): string {
  const [rule] = rules;
  if (!rule) return "";

  const times = sortedSet(rules.flatMap((each) => fixedTimes(each, start) ?? []));
  if (times.length === 0) return partByPart(rule, start);

  const days = describeDays(daysOf(withImpliedParts(rule, start)));
  const words = describeTimes(times, days, context);
  if (words) return words;

  return rules.length === 1 ? partByPart(rule, start) : listTimes(times, days, context);
}

/** The times at which a rule rings on each of its days. Null if they vary, or if it names no time at all. */
function fixedTimes(rule: Rule, start: number): number[] | null {
  const times = timesOfDay(withImpliedParts(rule, start));
  if (!isSubDaily(rule)) return rule.bySetPos && (times.length > 1 || rule.freq === "DAILY") ? null : times;

  const period = PERIOD_LENGTHS[rule.freq] ?? DAY;
  if (rule.bySetPos || DAY % (period * rule.interval) !== 0 || !(rule.byHour || rule.byMinute)) return null;

  return times.filter(
    (time) => (Math.floor(time / period) - Math.floor(start / period)) % rule.interval === 0,
  );
}

function daysOf(rule: Rule): Rule {
  const days = { ...rule, byHour: undefined, byMinute: undefined, bySecond: undefined, count: undefined };
  return isSubDaily(rule) ? { ...days, freq: "DAILY", interval: 1 } : days;
}

function partByPart(rule: Rule, start: number): string {
  const full = withImpliedParts(rule, start);
  const times = isSubDaily(rule) ? rule : full;

  // With one time of day BYSETPOS picks days; here it picks among the times too.
  const days = describeDays(daysOf({ ...full, bySetPos: undefined }));
  const picked =
    rule.bySetPos && `(only the ${positions(rule.bySetPos)} of these each ${PERIOD_NAMES[rule.freq]})`;

  if (!isSubDaily(rule)) return joinWords(days.opening, describeClockParts(times), picked);

  const step = everyStep(rule.interval * (PERIOD_LENGTHS[rule.freq] ?? DAY));
  return joinWords(step, describeClockParts(times), days.closing, picked);
}
