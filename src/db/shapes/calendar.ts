import { z } from "zod";
import { instantSchema } from "../../time/timing.ts";
import { warningSchema } from "../../time/warnings.ts";
import { stretchSchema } from "./breaks.ts";
import { idSchema } from "./fields.ts";

/** A repeat skips the whole-day events of a calendar: all, or those with these words in their title. */
export const exceptDuringSchema = z.strictObject({
  calendarId: idSchema,
  words: z.string().trim().min(1).max(100).optional(),
});

/** What that comes to as the calendar stands, in the repeat's zone. */
export const daysOffSchema = z.strictObject({ name: z.string(), stretches: z.array(stretchSchema) });

/** When a reminder rings for its event: ahead of the start, or some minutes after the end. With neither, at the start. */
export const eventLeadSchema = z.strictObject({
  before: warningSchema.optional(),
  minutesAfter: z.int().min(0).max(527_040).optional(),
  /** Once the event has begun, the reminder goes on to the next of its repeat. */
  isEvery: z.boolean().optional(),
});

export const followsSchema = eventLeadSchema.extend({
  eventId: idSchema,
  /** The time that the event gave it. A reminder that a person has moved since no longer follows. */
  at: instantSchema,
  /** It was deleted because the event was cancelled, and comes back if the event does. */
  isCancelled: z.boolean().optional(),
});

/** An event as the chat last knew it, until the change is told. Null for a new one. */
export const newsSchema = z.strictObject({
  was: z
    .strictObject({
      title: z.string(),
      place: z.string().nullable(),
      startsAt: instantSchema,
      endsAt: instantSchema,
      isWholeDay: z.boolean(),
    })
    .nullable(),
});

export type ExceptDuring = z.infer<typeof exceptDuringSchema>;
export type DaysOff = z.infer<typeof daysOffSchema>;
export type EventLead = z.infer<typeof eventLeadSchema>;
export type Follows = z.infer<typeof followsSchema>;
export type News = z.infer<typeof newsSchema>;
