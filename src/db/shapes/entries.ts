import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";

const entrySchema = z.strictObject({
  /** Unique in its list and never reused, so that an old button cannot tick another item. */
  id: z.int().min(1).max(1e12),
  text: z.string().min(1).max(LIMITS.listItemLength),
  done: z.boolean(),
});

export const entriesSchema = z.array(entrySchema).max(LIMITS.listItems);

/** One item of a list. */
export type Entry = z.infer<typeof entrySchema>;
