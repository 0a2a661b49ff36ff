import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { ActionType, RuleAction } from "../../db/shapes/rule-action.ts";
import { isLasting, type Subject, subjectOf, type Trigger } from "../../db/shapes/trigger.ts";
import { checkTemplate } from "./templates.ts";
import { checkWebhook } from "./webhooks.ts";

/** What an action needs its event to be about. Null takes any. */
const NEEDS: Record<ActionType, Subject[] | null> = {
  notify: null,
  draft_email: ["task"],
  add_checklist: ["task"],
  create_task: null,
  set_priority: ["task"],
  add_tags: ["task", "note", "transaction"],
  run_schedule: null,
  webhook: null,
  briefing: null,
  detect_subscription: ["transaction"],
};

export function actionsFor(trigger: Trigger): ActionType[] {
  return (Object.keys(NEEDS) as ActionType[]).filter(
    (type) => NEEDS[type]?.some((subject) => subject === subjectOf(trigger)) ?? true,
  );
}

export function checkAction(trigger: Trigger, chosen: RuleAction): void {
  const [action, valid] = [chosen.type, actionsFor(trigger).join(", ")];
  if (!actionsFor(trigger).includes(action)) {
    throw new UserError(phrase("{trigger} cannot {action}. It can: {valid}.", { trigger, action, valid }));
  }

  if (chosen.type === "notify") {
    if (chosen.daily && !isLasting(trigger))
      throw new UserError(phrase("Only task.overdue and task.waiting can notify daily."));
    if (trigger === "cron" && !chosen.template)
      throw new UserError(phrase("Say what the notice should read."));
  }

  if (chosen.type === "webhook") {
    checkWebhook(trigger, chosen);
    return;
  }

  const texts = "items" in chosen ? chosen.items : "template" in chosen ? [chosen.template ?? ""] : [];
  for (const text of texts) checkTemplate(trigger, text);
}
