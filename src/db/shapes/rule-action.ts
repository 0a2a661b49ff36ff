import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { translatable } from "../../base/text/t.ts";
import { idSchema, textSchema } from "./fields.ts";
import { prioritySchema } from "./task.ts";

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
  action("webhook", {
    url: z.url({ protocol: /^https?$/ }).max(LIMITS.addressLength),
    template: template.optional(),
    headers: z
      .record(z.string(), textSchema("text", LIMITS.titleLength))
      .refine(
        (headers) => Object.keys(headers).length <= LIMITS.webhookHeaders,
        translatable("That is too many headers."),
      )
      .optional(),
  }),
  action("briefing", {}),
  action("detect_subscription", {}),
]);

export type RuleAction = z.output<typeof actionSchema>;
export type Webhook = Extract<RuleAction, { type: "webhook" }>;
export type ActionType = RuleAction["type"];
