import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { prioritySchema } from "../../db/shapes/task.ts";
import { isLasting, type Subject, subjectOf, type Trigger } from "../../db/shapes/trigger.ts";
import { idSchema, textSchema } from "../operation.ts";
import { checkTemplate } from "./templates.ts";

const template = textSchema("text", LIMITS.titleLength);

const action = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

export const actionSchema = z.discriminatedUnion("type", [
  // With `daily`, it fires each morning that the task is still overdue or waiting, instead of once.
  action("notify", { template: template.optional(), daily: z.boolean().optional() }),
  action("draft_email", { template: template.optional() }),
  action("add_checklist", { items: z.array(textSchema("step", 200)).min(1).max(LIMITS.checklistItems) }),
  action("create_task", {
    template,
    dueInDays: z.number().int().min(0).max(366).optional(),
    priority: prioritySchema.optional(),
  }),
  action("set_priority", { priority: prioritySchema }),
  action("add_tags", { tags: z.array(textSchema("tag", LIMITS.tagLength)).min(1).max(LIMITS.tagsPerNote) }),
  action("run_schedule", { scheduleId: idSchema }),
  action("briefing", {}),
  action("detect_subscription", {}),
]);

export type RuleAction = z.output<typeof actionSchema>;
export type ActionType = RuleAction["type"];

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
