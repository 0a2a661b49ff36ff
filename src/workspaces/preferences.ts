import { z } from "zod";
import { timeOfDaySchema } from "../time/timing.ts";

export const DEFAULT_QUIET_HOURS = { from: "22:00", to: "08:00" };
export const DEFAULT_LATE_LIMIT_HOURS = 6;

/** Only what the user changed is stored. */
export const preferencesSchema = z
  .object({
    clock: z.enum(["12", "24"]),
    dateOrder: z.enum(["dayFirst", "monthFirst"]),
    quietHours: z.object({ from: timeOfDaySchema, to: timeOfDaySchema }).or(z.literal("off")),
    lateLimitHours: z.number().min(1).max(168),
    dayParts: z.partialRecord(
      z.enum(["default", "morning", "afternoon", "evening", "tonight", "endOfDay"]),
      timeOfDaySchema,
    ),
  })
  .partial();

export type Preferences = z.infer<typeof preferencesSchema>;
