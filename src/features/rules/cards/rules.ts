import { type Message, message } from "../../../base/text/message.ts";
import {
  bold,
  dotted,
  lines,
  type Part,
  paragraphs,
  type Rich,
  rich,
  struck,
} from "../../../base/text/rich.ts";
import { oneLine, plural } from "../../../base/text/words.ts";
import type { Rule } from "../../../db/tables.ts";
import { goneMark, OUTCOME_MARKS, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import { pauseLine, ruleLine, timingLines } from "../../../engine/cards/timing.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { MONITORS } from "../../../engine/events/monitors.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { describeAction, describeCondition, describeTrigger } from "../describe.ts";
import { listRules, ruleHistory } from "../operations.ts";
import { explainTogether } from "../outcome.ts";
import * as actions from "./rule-actions.ts";

/** `clock` stands for the trigger when that is a time. */
export function ruleParts(
  scope: Scope,
  rule: Pick<Rule, "trigger" | "condition" | "action">,
  clock: Part,
): Rich {
  const condition = describeCondition(rule.trigger, rule.condition);

  return lines(
    rich("When: ", rule.trigger === "cron" ? clock : describeTrigger(rule.trigger)),
    condition && `If: ${oneLine(condition, 700)}`,
    `Then: ${oneLine(describeAction(scope, rule.action), 1200)}`,
  );
}

function storedParts(scope: Scope, rule: Rule): Part {
  return rule.monitor
    ? MONITORS[rule.monitor].description
    : ruleParts(scope, rule, rule.trigger === "cron" && timingLines(scope, rule));
}

export function ruleReceipt(scope: Scope, change: Change<"rule">): Message {
  const rule = change.item;
  if (rule.deletedAt !== null)
    return message(rich(goneMark(change), struck(rule.name)), [undoButton(change)]);

  return message(
    lines(
      rich(OUTCOME_MARKS[change.outcome], bold(rule.name), !rule.enabled && " · off"),
      storedParts(scope, rule),
    ),
    [
      actions.tryRule.button("Test", rule.id),
      !rule.monitor && actions.editRule.button("Edit", rule.id),
      undoButton(change),
    ],
  );
}

export function ruleCard(scope: Scope, rule: Rule): Message {
  const { id, enabled, monitor } = rule;
  const [last] = ruleHistory(scope, { id, limit: 1 });

  return message(
    lines(
      dotted(bold(rule.name), monitor && "built in", enabled ? "on" : "off"),
      storedParts(scope, rule),
      last &&
        `Last: ${formatInstant(last.scheduledAt, timeContext(scope))}, ${explainTogether(scope, last).text}`,
    ),
    [
      actions.switchRule.button(enabled ? "Disable" : "Enable", id, !enabled),
      actions.tryRule.button("Test", id),
      actions.runRuleNow.button("Run now", id),
    ],
    [
      !monitor && actions.editRule.button("Edit", id),
      actions.ruleHistoryPage.button("History", id, 0),
      !monitor && actions.dropRule.button("Delete", id),
      actions.rulesPage.button("‹ All", 0),
    ],
  );
}

export function ruleList(scope: Scope, page: number): Message {
  const all = listRules(scope, {});
  const { offset, limit } = pageWindow(page, all.length);
  const shown = all.slice(offset, offset + limit);

  const entries = shown.map((rule, index) =>
    lines(
      dotted(
        rich(`${offset + index + 1}. `, bold(rule.name)),
        rule.monitor && "built in",
        rule.enabled ? "on" : "off",
      ),
      summary(scope, rule),
    ),
  );

  return message(
    paragraphs(pauseLine(scope), `⚡ ${plural(all.length, "rule")}`, ...entries),
    ...listButtons(
      { ids: shown.map(({ id }) => id), offset, total: all.length },
      actions.openRule.button,
      actions.rulesPage.button,
    ),
    [actions.newRule.button("New rule")],
  );
}

function summary(scope: Scope, rule: Rule): string {
  if (rule.monitor) return MONITORS[rule.monitor].description;

  const when = rule.trigger === "cron" ? ruleLine(scope, rule) : `When ${describeTrigger(rule.trigger)}`;
  const condition = describeCondition(rule.trigger, rule.condition);

  return `${oneLine(condition ? `${when}, if ${condition}` : when, 150)} → ${oneLine(describeAction(scope, rule.action), 100)}`;
}
