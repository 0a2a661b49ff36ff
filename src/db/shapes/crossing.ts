// What ties a row to a person in another chat. People and chats go by Telegram's ids, which an import keeps.
import { z } from "zod";
import { MINUTE } from "../../time/units.ts";
import { wordingSchema } from "./wording.ts";

const name = z.string().min(1).max(200);

export const personSchema = z.strictObject({ id: z.int().positive(), name });

export const recipientSchema = personSchema.extend({
  /** Its time was meant on their clock, which is not known to the sender until they agree. */
  theirClock: z.boolean().optional(),
  /** The sender has been told that it does not arrive, and is not told again until it has. */
  isStuck: z.boolean().optional(),
});

/** Who is told when a ring gets no answer. `toId` is null while the name fits nobody, or several. */
export const alertSchema = z.strictObject({
  name,
  toId: z.int().positive().nullable(),
  by: personSchema,
  afterMs: z.int().min(MINUTE),
});

/** `later`: a later time of the repeat was done. */
export const ENDINGS = ["done", "later", "snoozed", "skipped", "moved", "paused", "deleted"] as const;

/** Where the alert of one occurrence stands. */
export const watchSchema = z.strictObject({
  /** `raised` is on its way, `ended` has an `ending`, and `untold` has a `reason`. */
  state: z.enum(["waiting", "raised", "told", "ended", "untold"]),
  /** When it took that state. */
  at: z.int(),
  /** The wait starts no earlier than this. */
  since: z.int(),
  ending: z.enum(ENDINGS).optional(),
  /** The end of the snooze that ended it, so that a longer one is news. */
  until: z.int().optional(),
  reason: wordingSchema.optional(),
  /** The rest is set once it is raised. */
  to: personSchema.optional(),
  /** `offline`: the bot was down at the deadline, and Telegram keeps a press only briefly. */
  cause: z.enum(["unanswered", "offline", "undelivered"]).optional(),
  toldAt: z.int().optional(),
  clearedAt: z.int().optional(),
});

/** For an alert on its way: the chat and run that it is about, and when it was raised. */
export const crossingSchema = z.strictObject({ chatId: z.int(), run: z.int(), at: z.int() });

export type Person = z.infer<typeof personSchema>;
export type Recipient = z.infer<typeof recipientSchema>;
export type Alert = z.infer<typeof alertSchema>;
export type Watch = z.infer<typeof watchSchema>;
export type Ending = (typeof ENDINGS)[number];
export type Crossing = z.infer<typeof crossingSchema>;
