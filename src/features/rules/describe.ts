import { LIMITS } from "../../base/limits.ts";
import { inEnglish, type Phrase, phrase, word } from "../../base/text/t.ts";
import { normalTag } from "../../base/text/tags.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import type { ActionType, RuleAction } from "../../db/shapes/rule-action.ts";
import type { Facts, Trigger } from "../../db/shapes/trigger.ts";
import { type Rule, type RuleDraft, schedules } from "../../db/tables.ts";
import { fillTemplate } from "../../engine/events/templates.ts";
import type { Scope } from "../../engine/scope.ts";
import { describeCondition } from "./describe-condition.ts";

const TRIGGERS: Record<Trigger, { when: Phrase; noun: Phrase }> = {
  "task.created": { when: phrase("a task is created"), noun: phrase("New task") },
  "task.completed": { when: phrase("a task is completed"), noun: phrase("Finished task") },
  "task.due_approaching": { when: phrase("a deadline approaches"), noun: phrase("Deadline") },
  "task.overdue": { when: phrase("a task is overdue"), noun: phrase("Overdue task") },
  "task.waiting": { when: phrase("a task is waiting"), noun: phrase("Waiting task") },
  "note.created": { when: phrase("a note is saved"), noun: phrase("New note") },
  "transaction.created": { when: phrase("a charge is logged"), noun: phrase("New charge") },
  cron: { when: phrase("its time comes"), noun: phrase("On time") },
};

export const ACTION_NAMES: Record<ActionType | "daily", Phrase> = {
  notify: phrase("notify me"),
  daily: phrase("notify me daily"),
  draft_email: phrase("draft a follow-up e-mail"),
  add_checklist: phrase("add a checklist"),
  create_task: phrase("create a task"),
  set_priority: phrase("set priority"),
  add_tags: phrase("add tags"),
  run_schedule: phrase("run a schedule"),
  webhook: phrase("post to a webhook"),
  briefing: phrase("send the briefing"),
  detect_subscription: phrase("detect a subscription"),
};

/** To follow "When". */
export function describeTrigger(trigger: Trigger): string {
  return word(TRIGGERS[trigger].when);
}

/** To follow "Then". With facts, its templates are filled. */
export function describeAction(scope: Scope, action: RuleAction, facts?: Facts): Phrase {
  const filled = (template: string): string => oneLine(facts ? fillTemplate(template, facts) : template, 300);
  const saying = (doing: Phrase, template?: string): Phrase =>
    template ? phrase("{doing}: “{text}”", { doing, text: filled(template) }) : doing;

  switch (action.type) {
    case "notify":
      return saying(action.daily && !facts ? ACTION_NAMES.daily : ACTION_NAMES.notify, action.template);
    case "draft_email":
      return saying(ACTION_NAMES.draft_email, facts ? undefined : action.template);
    case "add_checklist":
      return phrase("add the checklist {steps}", { steps: filled(action.items.join(", ")) });
    case "create_task":
      return phrase(
        "create the task “{title}”{days, plural, =-1 {} =0 {, due that day} one {, due in # day} other {, due in # days}}{priority, select, high {, high priority} normal {, normal priority} low {, low priority} other {}}",
        { title: filled(action.template), days: action.dueInDays ?? -1, priority: action.priority ?? "none" },
      );
    case "set_priority":
      return phrase("set the priority to {priority, select, high {high} low {low} other {normal}}", {
        priority: action.priority,
      });
    case "add_tags":
      return phrase("add {tags}", { tags: action.tags.map((tag) => `#${normalTag(tag)}`).join(" ") });
    case "run_schedule":
      return phrase("run “{name}”", {
        name: scope.rows(schedules).get(action.scheduleId)?.name ?? phrase("a deleted schedule"),
      });
    case "webhook": {
      const host = new URL(action.url).host;

      return saying(phrase("post to {host}", { host }), facts ? undefined : action.template);
    }
    case "briefing":
      return ACTION_NAMES.briefing;
    case "detect_subscription":
      return phrase("treat it as a subscription");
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
export function describeEffect(scope: Scope, { action }: Pick<RuleDraft, "action">, facts: Facts): Phrase {
  const [subject, doing] = [nameOfSubject(facts), describeAction(scope, action, facts)];

  return subject ? phrase("{subject} → {doing}", { subject, doing }) : doing;
}

/** The name of a rule that was given none. */
export function nameFor({ trigger, condition, action }: RuleDraft): string {
  const doing = word(ACTION_NAMES[action.type]);
  const text = action.type !== "webhook" && "template" in action && action.template;
  if (trigger === "cron") return oneLine(text || capitalised(doing), 60);

  const when = [word(TRIGGERS[trigger].noun), oneLine(describeCondition(trigger, condition) ?? "", 45)];
  return oneLine(`${when.filter(Boolean).join(", ")}: ${doing}`, LIMITS.nameLength);
}

/** Whether `nameFor` made its name, in the chat's language or, as for a script's rule, in English. */
export function hasMadeName(rule: Rule): boolean {
  return rule.name === nameFor(rule) || rule.name === inEnglish(() => nameFor(rule));
}
