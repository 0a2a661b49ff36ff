import { z } from "zod";
import { translatable } from "../base/text/t.ts";

export const PRESETS = {
  hourly: "0 * * * *",
  every_6h: "0 */6 * * *",
  daily: "0 8 * * *",
  weekly: "0 8 * * 1",
} as const;

export const presetSchema = z.enum(["hourly", "every_6h", "daily", "weekly"]);

export const timeOfDaySchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/, translatable("use HH:MM"));

/** Milliseconds since the epoch, up to the end of year 9999. */
export const instantSchema = z.number().int().min(0).max(253_402_214_400_000);

/** When something rings. It is stored as it stands here, never as expanded occurrences. */
export const timingSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("once"), at: instantSchema }),
  // A task with no deadline, or a rule that waits for an event.
  z.object({ kind: z.literal("none") }),
  z.object({ kind: z.literal("preset"), preset: presetSchema }),
  z.object({ kind: z.literal("cron"), cron: z.string().max(200) }),
  // iCalendar lines: one DTSTART, one or more RRULEs, any EXDATEs. A floating DTSTART follows the item's
  // zone. One with a TZID stays in that zone, and one in UTC makes minutes and hours elapsed time.
  z.object({ kind: z.literal("rrule"), rrule: z.string().max(4000) }),
  // Rings at `at`. Done moves `at` on by the interval, to `time` if one was named.
  z.object({
    kind: z.literal("afterDone"),
    at: instantSchema,
    amount: z.number().int().min(1).max(10_000),
    unit: z.enum(["minutes", "hours", "days", "weeks", "months", "years"]),
    time: timeOfDaySchema.optional(),
  }),
]);

export type Timing = z.infer<typeof timingSchema>;

/** Rings again every `everyMs` until Done, for at most `forMs` after the occurrence. */
export const nagSchema = z.object({
  everyMs: z.number().int().min(60_000, translatable("nag at most once a minute")),
  forMs: z.number().int().positive(),
});

export type Nag = z.infer<typeof nagSchema>;

/** How many come when no end is named. */
export const DEFAULT_NAGS = 12;
