import type { TimeContext } from "../context.ts";
import { HOUR, MINUTE, SECOND } from "../units.ts";
import { midnightOf, parseTimeOfDay, toWall } from "../wall.ts";
import { withImpliedParts } from "./implied.ts";
import { isPlainInterval, isSubDaily, PERIOD_LENGTHS, type Rule } from "./rule.ts";
import type { RuleLines, RuleSet } from "./rule-set.ts";
import { patternSeries } from "./series.ts";

/** Gives typed rules the start, or the time of day, that they left out. */
export function anchor({ start, rules, exceptions }: RuleLines, context: TimeContext): RuleSet {
  if (start && !start.dateOnly) return { start, rules, exceptions };

  if (start) {
    const time = Math.min(...rules.map((rule) => firstTimeOfDay(rule, context)));
    return { start: { ...start, wall: start.wall + time, dateOnly: false }, rules, exceptions };
  }

  if (rules.every(isPlainInterval)) {
    const step = Math.min(...rules.map((rule) => rule.interval * (PERIOD_LENGTHS[rule.freq] ?? 0)));
    const wall = Math.floor(context.now / SECOND) * SECOND + step;
    return { start: { wall, dateOnly: false, zone: "UTC" }, rules, exceptions };
  }

  return { ...anchorFloating(rules, context), exceptions };
}

/** Starts on the first occurrence, so that COUNT and INTERVAL count from there. */
function anchorFloating(rules: Rule[], context: TimeContext): Omit<RuleSet, "exceptions"> {
  const now = toWall(context.now, context.zone);
  const spelledOut: Rule[] = [];
  let wall = Number.POSITIVE_INFINITY;

  for (const rule of rules) {
    const today = midnightOf(now) + firstTimeOfDay(rule, context);
    const first = patternSeries(isSubDaily(rule) ? rule : { ...rule, interval: 1 }, today)(now);

    // It never rings, which the check that follows reports.
    if (first === null) return { start: { wall: today, dateOnly: false }, rules: [rule] };

    wall = Math.min(wall, first);
    spelledOut.push(withImpliedParts(rule, today));
  }

  // Several rules share one start, so none can go on taking its day or time from it.
  return { start: { wall, dateOnly: false }, rules: rules.length > 1 ? spelledOut : rules };
}

function firstTimeOfDay(rule: Rule, context: TimeContext): number {
  const usual = rule.byHour || isSubDaily(rule) ? 0 : parseTimeOfDay(context.dayParts.default);
  const hour = rule.byHour?.[0] ?? Math.floor(usual / HOUR);
  const minute = rule.byMinute?.[0] ?? Math.floor((usual % HOUR) / MINUTE);

  return hour * HOUR + minute * MINUTE + (rule.bySecond?.[0] ?? 0) * SECOND;
}
