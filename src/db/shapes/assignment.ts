import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { t } from "../../base/text/t.ts";

const tooMany = (): string =>
  t("One item is for at most {most} people. Say “us” for everyone.", { most: LIMITS.peoplePerItem });

const userId = z.int().positive();
const userIds = z.array(userId).min(1).max(LIMITS.peoplePerItem, { error: tooMany });
const round = z.int().min(0);

const turnsSchema = z.object({
  kind: z.literal("turns"),
  /** In their order, beginning with whoever has the round `from`. */
  userIds,
  /** Whether the turn moves with each time of the repeat, or only with Done. */
  moves: z.enum(["calendar", "done"]),
  from: round.optional(),
  /** Single rounds that somebody else has. */
  swaps: z.array(z.object({ round, userId })).max(100).optional(),
});

/** Whom a reminder or task in a group is for, by their Telegram ids. */
export const assignmentSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("everyone") }),
  z.object({ kind: z.literal("people"), userIds }),
  turnsSchema,
]);

export type Assignment = z.infer<typeof assignmentSchema>;
export type Turns = z.infer<typeof turnsSchema>;
