import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { attachmentSchema } from "../../base/text/attachment.ts";
import { t } from "../../base/text/t.ts";
import { assignmentSchema } from "../../db/shapes/assignment.ts";
import { exceptDuringSchema } from "../../db/shapes/calendar.ts";
import { idSchema, textSchema } from "../../db/shapes/fields.ts";
import { checklistItemSchema, policySchema, prioritySchema, statusSchema } from "../../db/shapes/task.ts";
import { instantSchema, timingSchema } from "../../time/timing.ts";
import { zoneSchema } from "../../time/zone-schema.ts";
import { stockInput } from "../log/stock.ts";
import { fieldsInput } from "./fields.ts";

const tooManySteps = (): string =>
  t("A checklist holds at most {most} steps.", { most: LIMITS.checklistItems });

export const taskInput = z.object({
  id: idSchema.optional(),
  title: textSchema("task", LIMITS.titleLength).optional(),
  priority: prioritySchema.optional(),
  status: statusSchema.optional(),
  /** The deadline, single or repeating. */
  timing: timingSchema.optional(),
  timezone: zoneSchema.nullable().optional(),
  exceptDuring: exceptDuringSchema.nullable().optional(),
  policy: policySchema.optional(),
  stock: stockInput.optional(),
  assignment: assignmentSchema.nullable().optional(),
  ...fieldsInput.shape,
  checklist: z.array(checklistItemSchema).max(LIMITS.checklistItems, { error: tooManySteps }).optional(),
  followUpAt: instantSchema.nullable().optional(),
  /** The files that it came with. */
  attachment: attachmentSchema.optional(),
  sourceMessageId: z.number().int().optional(),
  sourceLine: z.string().optional(),
});

export type TaskInput = z.input<typeof taskInput>;
export type Fields = Omit<z.output<typeof taskInput>, "id" | "stock">;
