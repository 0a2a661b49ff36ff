import { z } from "zod";
import { instantSchema } from "../../time/timing.ts";

/** What is left is worked out from the Dones since the count, so whatever takes one back corrects it. */
export const stockSchema = z.strictObject({
  /** What was counted, with the refills since. */
  amount: z.number().min(0),
  perDose: z.number().positive(),
  unit: z.string().nullable(),
  countedAt: instantSchema,
  /** A dose that was due before this had left the box by the count, however late it is confirmed. */
  firstDue: instantSchema,
  /** Warns at this many left, in place of a week ahead. */
  warnAt: z.number().min(0).optional(),
  isWarned: z.boolean(),
});

export type Stock = z.infer<typeof stockSchema>;
