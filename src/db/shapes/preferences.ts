import { z } from "zod";
import { translatable } from "../../base/text/t.ts";
import { isPlace } from "../../time/holidays/days-off.ts";
import { timeOfDaySchema } from "../../time/timing.ts";

export const DEFAULT_QUIET_HOURS = { from: "22:00", to: "08:00" };
export const DEFAULT_LATE_LIMIT_HOURS = 6;

export const DEFAULT_DAILY_CAP = 4;

/** Days count from Sunday, which is 0. */
const workingHoursSchema = z
  .object({
    from: timeOfDaySchema,
    to: timeOfDaySchema,
    days: z.array(z.number().int().min(0).max(6)).min(1).max(7),
  })
  .refine(
    ({ from, to }) => from !== to,
    translatable("The working day must start and end at different times."),
  );

export type WorkingHours = z.infer<typeof workingHoursSchema>;

export const DEFAULT_WORKING_HOURS: WorkingHours = { from: "09:00", to: "17:00", days: [1, 2, 3, 4, 5] };

/** Only what the user changed is stored. */
export const preferencesSchema = z
  .object({
    /** A BCP 47 tag. */
    language: z.string().max(35),
    clock: z.enum(["12", "24"]),
    dateOrder: z.enum(["dayFirst", "monthFirst"]),
    quietHours: z.object({ from: timeOfDaySchema, to: timeOfDaySchema }).or(z.literal("off")),
    lateLimitHours: z.number().min(1).max(168),
    workingHours: workingHoursSchema,
    /** Messages a day that the bot thought of. */
    dailyCap: z.number().int().min(1).max(50),
    /** Whose holidays count: a country's ISO code, perhaps with a region's, as in "DE-BY". */
    country: z.string().refine(isPlace, translatable("I don't know the holidays of that country.")),
    /** ISO 4217, for an amount that names none. */
    currency: z.string().regex(/^[A-Z]{3}$/),
    /** The snoozes that were picked lately, oldest first. */
    snoozes: z.array(z.string().max(20)).max(20),
    /** The speaker's id and a word such as "dad", with the id of the person meant. */
    nicknames: z.array(z.tuple([z.string().max(100), z.int().positive()])).max(100),
    dayParts: z.partialRecord(
      z.enum(["default", "morning", "afternoon", "evening", "tonight", "endOfDay"]),
      timeOfDaySchema,
    ),
  })
  .partial();

export type Preferences = z.infer<typeof preferencesSchema>;
