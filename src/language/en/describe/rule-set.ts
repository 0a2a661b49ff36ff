import { groupBy } from "../../../base/group-by.ts";
import type { TimeContext } from "../../../time/context.ts";
import { isPlainInterval, type Rule } from "../../../time/recurrence/rule.ts";
import type { RuleSet } from "../../../time/recurrence/rule-set.ts";
import { lastCounted, patternSeries } from "../../../time/recurrence/series.ts";
import { describeExceptions, describeStart, describeUntil } from "./limits.ts";
import { daysKey, describePattern } from "./pattern.ts";
import { joinWords } from "./words.ts";

export function describeRuleSet(set: RuleSet, context: TimeContext): string {
  const groups = groupRules(set);
  const starting = describeStart(set, context);
  const except = describeExceptions(set, context);

  if (groups.length === 1) {
    const words = describeGroup(set, starting, context);
    return [words, except].filter(Boolean).join(set.rules[0]?.count ? ", " : " ");
  }

  const patterns = groups.map((rules) => describeGroup({ ...set, rules }, "", context));
  const shared = joinWords(starting, except);

  return joinWords(patterns.join(", and "), shared && `(all ${shared})`);
}

function describeGroup(set: RuleSet, starting: string, context: TimeContext): string {
  const { start, rules } = set;
  const until = rules[0]?.until;
  const count = rules.reduce((sum, rule) => sum + (rule.count ?? 0), 0);

  // Times in a zone of the rule's own would otherwise pass for the user's.
  const isElsewhere =
    start.zone !== undefined && start.zone !== context.zone && !rules.every(isPlainInterval);

  const words = joinWords(
    describePattern(rules, start.wall, context),
    isElsewhere && `${start.zone} time`,
    starting,
    until && describeUntil(until, set, context),
  );
  if (count === 0) return words;

  return `${words}, ${count === 1 ? "once" : `${count} times`}`;
}

function groupRules(set: RuleSet): Rule[][] {
  const groups = groupBy(set.rules, (rule) => daysKey(rule, set.start.wall) ?? rule);

  return [...groups.values()].flatMap((group) =>
    endTogether(group, set) ? [group] : group.map((rule) => [rule]),
  );
}

/** Counts add up to one only if no rule drops out while another is still ringing. */
function endTogether(rules: Rule[], set: RuleSet): boolean {
  if (rules.every((rule) => rule.count === undefined)) return true;

  const end = Math.max(...rules.map((rule) => lastCounted(rule, set)));
  if (!Number.isFinite(end)) return false;

  return rules.every(
    (rule) => (patternSeries(rule, set.start.wall)(lastCounted(rule, set)) ?? end + 1) > end,
  );
}
