import { crc32 } from "node:zlib";
import { z } from "zod";
import { translatable } from "../../base/text/t.ts";

const YEAR_IN_MINUTES = 366 * 24 * 60;

/** Which notices a task gets. */
export const policySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("automatic") }),
  z.object({
    kind: z.literal("custom"),
    /** In the morning, that many days before the deadline. */
    daysBefore: z.array(z.number().int().min(0).max(366)).max(10).default([]),
    minutesBefore: z.array(z.number().int().min(0).max(YEAR_IN_MINUTES)).max(10).default([]),
  }),
  z.object({ kind: z.literal("none") }),
]);

export type Policy = z.output<typeof policySchema>;

export const checklistItemSchema = z.object({
  text: z
    .string()
    .trim()
    .min(1, translatable("A step is empty."))
    .max(200, translatable("A step is longer than 200 characters.")),
  done: z.boolean().default(false),
});

export type ChecklistItem = z.output<typeof checklistItemSchema>;

/** A checksum that a step's button carries, so that an old button cannot tick the step that replaced it. */
export const markOf = ({ text }: ChecklistItem): number => crc32(text) % 100_000;

export const prioritySchema = z.enum(["high", "normal", "low"]);
export const statusSchema = z.enum(["open", "waiting", "done"]);
