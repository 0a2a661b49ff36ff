import type { TimeContext } from "../context.ts";
import { isPlainInterval, type Rule } from "../recurrence/rule.ts";
import type { RuleSet } from "../recurrence/rule-set.ts";
import { lastCounted, patternSeries } from "../recurrence/series.ts";
import { describeExceptions, describeStart, describeUntil } from "./limits.ts";
import { daysKey, describePattern } from "./pattern.ts";
import { joinWords } from "./words.ts";

export function describeRuleSet(set: RuleSet, context: TimeContext): string {
  const groups = groupRules(set).map((rules) => describeGroup({ ...set, rules }, context));
  const limits = [describeStart(set, context), describeExceptions(set, context)].filter(Boolean);

  // A bare "except" after several patterns, or after a count, would seem to belong to the last of them.
  const needsComma = groups.length > 1 || set.rules.some((rule) => rule.count || rule.until);
  return [groups.join("; "), ...limits].join(needsComma ? ", " : " ");
}

function describeGroup(set: RuleSet, context: TimeContext): string {
  const { start, rules } = set;
  const until = rules[0]?.until;
  const count = rules.reduce((sum, rule) => sum + (rule.count ?? 0), 0);

  // Times in a zone of the rule's own would otherwise pass for the user's.
  const isElsewhere =
    start.zone !== undefined && start.zone !== context.zone && !rules.every(isPlainInterval);

  const words = joinWords(
    describePattern(rules, start.wall, context),
    isElsewhere && `${start.zone} time`,
    until && describeUntil(until, set, context),
  );
  if (count === 0) return words;

  return `${words}, ${count === 1 ? "once" : `${count} times`}`;
}

function groupRules({ start, rules }: RuleSet): Rule[][] {
  const groups = new Map<string | Rule, Rule[]>();

  for (const rule of rules) {
    const key = daysKey(rule, start.wall) ?? rule;
    groups.set(key, [...(groups.get(key) ?? []), rule]);
  }

  return [...groups.values()].flatMap((group) =>
    endTogether(group, start.wall) ? [group] : group.map((rule) => [rule]),
  );
}

/** Counts add up to one only if no rule drops out while another is still ringing. */
function endTogether(rules: Rule[], start: number): boolean {
  if (rules.every((rule) => rule.count === undefined)) return true;

  const end = Math.max(...rules.map((rule) => lastCounted(rule, start)));
  if (!Number.isFinite(end)) return false;

  return rules.every((rule) => (patternSeries(rule, start)(lastCounted(rule, start)) ?? end + 1) > end);
}
