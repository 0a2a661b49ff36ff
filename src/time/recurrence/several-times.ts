import type { Timing } from "../timing.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../units.ts";
import { midnightOf, sinceMidnight, toWall } from "../wall.ts";
import { cronLine } from "./cron.ts";
import { timesOfDay, withImpliedParts } from "./implied.ts";
import { isSubDaily, type Rule, ruleText } from "./rule.ts";
import { type RuleSet, readRuleSet, ruleSetText } from "./rule-set.ts";
import { type Stamp, spanOf } from "./stamp.ts";

/** The same days at these times, in milliseconds since midnight. Null when that cannot be stored without loss. */
export function withTimesOfDay(timing: Timing, zone: string, times: number[]): Timing | null {
  const sorted = times.toSorted((a, b) => a - b);
  if (sorted.length === 0 || sorted.some((time) => time >= DAY)) return null;

  if (timing.kind === "rrule") return moveRuleSet(readRuleSet(timing.rrule), zone, sorted);
  if (timing.kind !== "cron" && timing.kind !== "preset") return null;

  const [clock, second] = clocksOf(sorted);
  const days = cronLine(timing).trim().split(/\s+/).slice(2);

  return clock && !second ? { kind: "cron", cron: [clock.byMinute, clock.byHour, ...days].join(" ") } : null;
}

function moveRuleSet(set: RuleSet, zone: string, times: number[]): Timing | null {
  const rules = set.rules.map((rule) => withImpliedParts(rule, set.start.wall));
  const clocks = clocksOf(times);
  const [first] = rules;
  const hasOneSetOfDays = new Set(rules.map((rule) => ruleText({ ...rule, ...clocks[0] }))).size === 1;
  if (!first || !hasOneSetOfDays || isSubDaily(first) || (set.start.zone ?? zone) !== zone) return null;

  // A count belongs to one rule, BYSETPOS would pick among the times, and a timed exception names an old time.
  const splitsCount = first.count !== undefined && clocks.length + rules.length > 2;
  const picksTimes = first.bySetPos && clocks.some(({ byHour }) => byHour.length > 1);
  if (splitsCount || picksTimes || set.exceptions.some(({ dateOnly }) => !dateOnly)) return null;

  const old = rules.flatMap(timesOfDay);
  const until = first.until && movedEnd(toWall(spanOf(first.until, zone).last, zone), old, times);
  const start = { ...set.start, wall: midnightOf(set.start.wall) + Math.min(...times) };

  return {
    kind: "rrule",
    rrule: ruleSetText({
      ...set,
      start,
      rules: clocks.map((clock): Rule => ({ ...first, ...clock, until })),
    }),
  };
}

/** A course that ends after the first of a day's two doses still does. */
function movedEnd(end: number, before: number[], after: number[]): Stamp {
  const rung = before.filter((time) => time <= sinceMidnight(end)).length;
  const last = rung === 0 ? -SECOND : rung === before.length ? undefined : after[rung - 1];

  return { wall: midnightOf(end) + (last ?? DAY - SECOND), dateOnly: false };
}

/** One rule or cron line holds all the times that share a minute. */
function clocksOf(times: number[]): Record<"byHour" | "byMinute" | "bySecond", number[]>[] {
  const minuteOf = (time: number): number => Math.floor((time % HOUR) / MINUTE);

  return [...new Set(times.map(minuteOf))].map((minute) => ({
    byHour: times.filter((time) => minuteOf(time) === minute).map((time) => Math.floor(time / HOUR)),
    byMinute: [minute],
    bySecond: [0],
  }));
}
