import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { attachmentSchema } from "../../base/text/attachment.ts";
import { checklistItemSchema, policySchema, prioritySchema } from "../../db/shapes/task.ts";
import { idSchema, textSchema } from "../../engine/operation.ts";
import { instantSchema, timingSchema } from "../../time/timing.ts";
import { zoneSchema } from "../../time/zone-schema.ts";

export const taskInput = z.object({
  id: idSchema.optional(),
  title: textSchema("task", LIMITS.titleLength).optional(),
  priority: prioritySchema.optional(),
  status: z.enum(["open", "waiting", "done"]).optional(),
  /** The deadline, single or repeating. */
  timing: timingSchema.optional(),
  timezone: zoneSchema.nullable().optional(),
  policy: policySchema.optional(),
  /** A client or a project. */
  client: textSchema("client", LIMITS.nameLength).nullable().optional(),
  details: textSchema("description", LIMITS.noteLength).nullable().optional(),
  tags: z.array(z.string()).max(LIMITS.tagsPerNote).optional(),
  estimateMinutes: z
    .number()
    .int()
    .min(1)
    .max(60_000, "An estimate is at most 1000 hours.")
    .nullable()
    .optional(),
  checklist: z
    .array(checklistItemSchema)
    .max(LIMITS.checklistItems, `A checklist holds at most ${LIMITS.checklistItems} steps.`)
    .optional(),
  /** Naming someone makes the task wait, and null ends the wait. */
  waitingFor: textSchema("name", LIMITS.nameLength).nullable().optional(),
  followUpAt: instantSchema.nullable().optional(),
  /** The files that it came with. */
  attachment: attachmentSchema.optional(),
  sourceMessageId: z.number().int().optional(),
  sourceLine: z.string().optional(),
});

export type TaskInput = z.input<typeof taskInput>;
export type Fields = Omit<z.output<typeof taskInput>, "id">;
