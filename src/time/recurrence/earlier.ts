import type { Timing } from "../timing.ts";
import { DAY } from "../units.ts";
import { addToWall } from "../wall.ts";
import { PERIOD_LENGTHS } from "./rule.ts";
import { asTiming, readRuleSet, startingAt } from "./rule-set.ts";

/** The same repeat, had it begun at least `days` earlier. One with a COUNT keeps its start. */
export function withEarlierStart(timing: Timing, days: number): Timing {
  if (timing.kind !== "rrule") return timing;

  const set = readRuleSet(timing.rrule);
  const [rule] = set.rules;
  const isUncounted = set.rules.every(({ count }) => !count);
  const isInStep = set.rules.every(({ freq, interval }) => freq === rule?.freq && interval === rule.interval);
  if (!rule || !isUncounted || !isInStep) return timing;

  // Whole periods keep the pattern in step, and four years keep 29 February.
  const period = (PERIOD_LENGTHS[rule.freq] ?? 0) * rule.interval;
  const wall =
    period > 0
      ? set.start.wall - Math.ceil((days * DAY) / period + 1) * period
      : addToWall(set.start.wall, { years: -4 * rule.interval });

  return asTiming(startingAt(set, wall));
}
