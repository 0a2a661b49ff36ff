import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { normalTag } from "../../base/text/tags.ts";
import { capitalised, oneLine, plural } from "../../base/text/words.ts";
import type { Condition } from "../../db/shapes/condition.ts";
import type { ActionType, RuleAction } from "../../db/shapes/rule-action.ts";
import type { Facts, Trigger } from "../../db/shapes/trigger.ts";
import type { RuleDraft } from "../../db/tables.ts";
import { schedules } from "../../db/tables.ts";
import {
  type Clause,
  type Operator,
  readCondition,
  type Test,
  testsIn,
  type Value,
} from "../../engine/events/conditions.ts";
import { fillTemplate } from "../../engine/events/templates.ts";
import type { Scope } from "../../engine/scope.ts";
import { fieldLabel } from "./typed-comparison.ts";
import { typedCondition } from "./typed-condition.ts";

const TRIGGERS: Record<Trigger, { when: string; noun: string }> = {
  "task.created": { when: "a task is created", noun: "New task" },
  "task.completed": { when: "a task is completed", noun: "Finished task" },
  "task.due_approaching": { when: "a deadline approaches", noun: "Deadline" },
  "task.overdue": { when: "a task is overdue", noun: "Overdue task" },
  "task.waiting": { when: "a task is waiting", noun: "Waiting task" },
  "note.created": { when: "a note is saved", noun: "New note" },
  "transaction.created": { when: "a charge is logged", noun: "New charge" },
  cron: { when: "its time comes", noun: "On time" },
};

export const ACTION_NAMES: Record<ActionType, string> = {
  notify: "Notify me",
  draft_email: "Draft a follow-up e-mail",
  add_checklist: "Add a checklist",
  create_task: "Create a task",
  set_priority: "Set priority",
  add_tags: "Add tags",
  run_schedule: "Run a schedule",
  briefing: "Send the briefing",
  detect_subscription: "Detect a subscription",
};

const COMPARISONS: Record<Operator, string> = {
  eq: "is",
  in: "is",
  ne: "is not",
  gt: "is over",
  gte: "is at least",
  lt: "is under",
  lte: "is at most",
  contains: "contains",
};

/** To follow "When". */
export function describeTrigger(trigger: Trigger): string {
  return TRIGGERS[trigger].when;
}

/** To follow "If". Null when it always holds. */
export function describeCondition(trigger: Trigger, condition: Condition): string | null {
  return describeClause(trigger, readCondition(trigger, condition), false) || null;
}

function describeClause(trigger: Trigger, clause: Clause, nested: boolean): string {
  if (clause.kind === "not") return `not (${describeClause(trigger, clause.clause, false)})`;
  if (clause.kind === "test") return describeTest(trigger, clause);

  const joined = clause.clauses
    .map((inner) => describeClause(trigger, inner, true))
    .join(clause.kind === "all" ? " and " : " or ");
  return nested && clause.clauses.length > 1 ? `(${joined})` : joined;
}

function describeTest(trigger: Trigger, test: Test): string {
  const opening = `${fieldLabel(test.field)} ${verbOf(test)}`;

  const shown = test.values.map((value) => {
    if (value === null) return "empty";

    return typeof value === "number" || readsBack(trigger, opening, value) ? value : quoted(value);
  });

  return `${opening} ${shown.join(" or ")}`;
}

function verbOf({ type, operator, values }: Test): string {
  if (type !== "list" && type !== "words") return COMPARISONS[operator];
  if (values.includes(null)) return operator === "ne" ? "are not" : "are";
  if (type === "words" && operator === "contains") return "contain";

  return operator === "ne" ? "lack" : "include";
}

/** Whether the form would read the value as it is, alone and in a list. "Marks and Spencer" needs quotes. */
function readsBack(trigger: Trigger, opening: string, value: string): boolean {
  const valuesIn = (text: string): Value[] =>
    testsIn(readCondition(trigger, typedCondition(trigger, `${opening} ${text}`))).flatMap(
      ({ values }) => values,
    );

  try {
    return isDeepStrictEqual(
      [...valuesIn(value), ...valuesIn(`${value} or ${value}`)],
      [value, value, value],
    );
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

function quoted(value: string): string {
  if (!/[“”]/.test(value)) return `“${value}”`;

  return value.includes('"') ? `«${value}»` : `"${value}"`;
}

/** To follow "Then". With facts, its templates are filled. */
export function describeAction(scope: Scope, action: RuleAction, facts?: Facts): string {
  const filled = (template: string): string => oneLine(facts ? fillTemplate(template, facts) : template, 300);

  switch (action.type) {
    case "notify":
      return `notify me${action.daily && !facts ? " daily" : ""}${action.template ? `: “${filled(action.template)}”` : ""}`;
    case "draft_email":
      return `draft a follow-up e-mail${action.template && !facts ? `: “${filled(action.template)}”` : ""}`;
    case "add_checklist":
      return `add the checklist ${filled(action.items.join(", "))}`;
    case "create_task": {
      const { template, dueInDays, priority } = action;
      const due =
        dueInDays === undefined
          ? ""
          : `, due ${dueInDays === 0 ? "that day" : `in ${plural(dueInDays, "day")}`}`;

      return `create the task “${filled(template)}”${due}${priority ? `, ${priority} priority` : ""}`;
    }
    case "set_priority":
      return `set the priority to ${action.priority}`;
    case "add_tags":
      return `add ${action.tags.map((tag) => `#${normalTag(tag)}`).join(" ")}`;
    case "run_schedule":
      return `run “${scope.rows(schedules).get(action.scheduleId)?.name ?? "a deleted schedule"}”`;
    case "briefing":
      return "send the briefing";
    case "detect_subscription":
      return "treat it as a subscription";
  }
}

export function nameOfSubject(facts: Facts): string | null {
  const name =
    facts.task_title ??
    facts.note_title ??
    (facts.merchant && `${facts.merchant} ${facts.amount} ${facts.currency}`);

  return name ? oneLine(String(name), 80) : null;
}

/** What one firing does. */
export function describeEffect(scope: Scope, { action }: Pick<RuleDraft, "action">, facts: Facts): string {
  return [nameOfSubject(facts), describeAction(scope, action, facts)].filter(Boolean).join(" → ");
}

export function nameFor({ trigger, condition, action }: RuleDraft): string {
  const doing = ACTION_NAMES[action.type];
  if (trigger === "cron")
    return oneLine("template" in action && action.template ? action.template : doing, 60);

  const when = [TRIGGERS[trigger].noun, oneLine(describeCondition(trigger, condition) ?? "", 45)]
    .filter(Boolean)
    .join(", ");
  return oneLine(capitalised(`${when}: ${doing.toLowerCase()}`), LIMITS.nameLength);
}
