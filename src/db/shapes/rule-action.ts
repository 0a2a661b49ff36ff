import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { t, translatable } from "../../base/text/t.ts";
import { prioritySchema } from "./task.ts";

const text = (length: number, empty: string, tooLong: (length: number) => string): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, empty)
    .max(length, { error: () => tooLong(length) });

const template = text(LIMITS.titleLength, translatable("The text is empty."), (length) =>
  t("The text is longer than {length} characters. Shorten it and send it again.", { length }),
);
const step = text(200, translatable("The step is empty."), (length) =>
  t("The step is longer than {length} characters. Shorten it and send it again.", { length }),
);
const tag = text(LIMITS.tagLength, translatable("The tag is empty."), (length) =>
  t("The tag is longer than {length} characters. Shorten it and send it again.", { length }),
);

const action = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

export const actionSchema = z.discriminatedUnion("type", [
  // With `daily`, it fires each morning that the task is still overdue or waiting, instead of once.
  action("notify", { template: template.optional(), daily: z.boolean().optional() }),
  action("draft_email", { template: template.optional() }),
  action("add_checklist", { items: z.array(step).min(1).max(LIMITS.checklistItems) }),
  action("create_task", {
    template,
    dueInDays: z.number().int().min(0).max(366).optional(),
    priority: prioritySchema.optional(),
  }),
  action("set_priority", { priority: prioritySchema }),
  action("add_tags", { tags: z.array(tag).min(1).max(LIMITS.tagsPerNote) }),
  action("run_schedule", { scheduleId: z.number().int().positive() }),
  action("briefing", {}),
  action("detect_subscription", {}),
]);

export type RuleAction = z.output<typeof actionSchema>;
export type ActionType = RuleAction["type"];
