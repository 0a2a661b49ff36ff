import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { message } from "../../base/text/message.ts";
import { splitMessage } from "../../base/text/split.ts";
import { textSchema } from "../../db/shapes/fields.ts";
import { prioritySchema } from "../../db/shapes/task.ts";
import { type OutboxRow, outbox } from "../../db/tables.ts";
import { byId, defineOperation } from "../operation.ts";
import { owe, RANKS } from "./post.ts";

const FROM_SCRIPTS = eq(outbox.kind, "script");

/** Sent as typed, and at once: the script chose the time. Returns the row of its last part. */
export const sendMessage = defineOperation(
  "message.send",
  z.object({
    text: textSchema("text", LIMITS.noteLength),
    priority: prioritySchema
      .default("normal")
      .describe("High goes before other messages, and low arrives without a sound"),
  }),
  (scope, { text, priority }): OutboxRow => {
    if (scope.rows(outbox).count(and(FROM_SCRIPTS, eq(outbox.status, "owed"))) >= LIMITS.waitingMessages) {
      throw new UserError(
        `${LIMITS.waitingMessages} messages are still waiting for this chat. Send this one later.`,
        { kind: "full" },
      );
    }

    // Behind reminders, so that a flood from a script delays none of them.
    const rank = priority === "high" ? RANKS.low : RANKS.other;
    const ids = splitMessage({ ...message(text), silent: priority === "low" }).map((part) =>
      owe(scope, { kind: "script", rank, payload: { type: "message", message: part } }),
    );

    return getMessage(scope, { id: ids.at(-1) ?? 0 });
  },
);

export const getMessage = defineOperation("message.get", byId, (scope, { id }): OutboxRow => {
  const row = scope.rows(outbox).first(and(FROM_SCRIPTS, eq(outbox.id, id)));
  if (!row) throw new UserError("There is no such message, or it is over 30 days old.", { kind: "missing" });

  return row;
});
