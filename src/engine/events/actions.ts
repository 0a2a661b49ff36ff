import { UserError } from "../../base/errors.ts";
import type { ActionType, RuleAction } from "../../db/shapes/rule-action.ts";
import { isLasting, type Subject, subjectOf, type Trigger } from "../../db/shapes/trigger.ts";
import { checkTemplate } from "./templates.ts";

/** What an action needs its event to be about. Null takes any. */
const NEEDS: Record<ActionType, Subject[] | null> = {
  notify: null,
  draft_email: ["task"],
  add_checklist: ["task"],
  create_task: null,
  set_priority: ["task"],
  add_tags: ["task", "note", "transaction"],
  run_schedule: null,
  briefing: null,
  detect_subscription: ["transaction"],
};

export function actionsFor(trigger: Trigger): ActionType[] {
  return (Object.keys(NEEDS) as ActionType[]).filter(
    (type) => NEEDS[type]?.some((subject) => subject === subjectOf(trigger)) ?? true,
  );
}

export function checkAction(trigger: Trigger, chosen: RuleAction): void {
  const valid = actionsFor(trigger);
  if (!valid.includes(chosen.type)) {
    throw new UserError(`${trigger} cannot ${chosen.type}. It can: ${valid.join(", ")}.`);
  }

  if (chosen.type === "notify") {
    if (chosen.daily && !isLasting(trigger))
      throw new UserError("Only task.overdue and task.waiting can notify daily.");
    if (trigger === "cron" && !chosen.template) throw new UserError("Say what the notice should read.");
  }

  const texts = "items" in chosen ? chosen.items : "template" in chosen ? [chosen.template ?? ""] : [];
  for (const text of texts) checkTemplate(trigger, text);
}

export { type ActionType, actionSchema, type RuleAction } from "../../db/shapes/rule-action.ts";
