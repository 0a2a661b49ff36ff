import { eq } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { code, rich } from "../../base/text/rich.ts";
import { inEnglish, phrase, t, word } from "../../base/text/t.ts";
import type { Payload } from "../../db/shapes/payload.ts";
import { type OutboxRow, outbox } from "../../db/tables.ts";
import { mintSecret } from "../access/keys.ts";
import { createInvitation } from "../access/people.ts";
import { followMigration } from "../chats.ts";
import type { Owed } from "../features.ts";
import { markedLate } from "../runs/explain.ts";
import type { Scope } from "../scope.ts";
import type { Address, SendResult } from "./messenger.ts";
import { holdChat, settleRefused, wasRefused } from "./refusals.ts";

/** One call to Telegram, and the rows that it settles. */
export interface Parcel {
  address: Address;
  payload: Payload;
  contents: Owed[];
}

/** Claims the next message of a reviewed list. */
export function packParcel(scope: Scope, [first, ...others]: Owed[]): Parcel | null {
  if (!first) return null;

  const { row } = first;
  // What was refused goes alone, since it may be what Telegram objected to.
  const company = wasRefused(row) ? [] : others.filter((other) => !wasRefused(other.row));
  const { messages } = scope.core.features;
  const { draw } = messages[row.kind];
  const alike = company.filter(
    (other) => other.row.topicId === row.topicId && messages[other.row.kind].draw === draw,
  );
  const { contents, payload } = draw?.(scope, [first, ...alike]) ?? {
    contents: [first],
    payload: storedPayload(scope, first),
  };

  for (const item of contents) scope.rows(outbox).set(item.row.id, { status: "sending", batchId: row.id });

  return { address: { chatId: scope.workspace.chatId, topicId: row.topicId }, payload, contents };
}

function storedPayload(scope: Scope, { row, run }: Owed): Payload {
  const { payload } = row;
  if (!payload) throw new Error(`A ${row.kind} has no payload, and nothing draws it.`);

  if (payload.type === "delete")
    return { ...payload, messageId: scope.rows(outbox).get(row.replacesId ?? 0)?.messageId ?? undefined };
  if (payload.type !== "message") return payload;

  // The code is a secret, so it is made only now and never stored.
  if (row.kind === "invitation") {
    return { ...payload, message: message(rich(payload.message, createInvitation(scope.core, "member"))) };
  }

  if (payload.secret) {
    const secret = mintSecret(scope.core, payload.secret.keyId);
    const whole =
      secret === null
        ? message(t("That was revoked before it could be sent."))
        : { ...payload.message, ...rich(payload.message, payload.secret.asCode ? code(secret) : secret) };

    return { type: "message", message: whole };
  }

  const messageId = row.replacesId && scope.rows(outbox).get(row.replacesId)?.messageId;
  if (messageId) return { ...payload, type: "edit", messageId };

  // A feed message held by quiet hours is not marked late, since the delay was intended.
  if (row.kind === "stories") return payload;

  const opensOutput = run && scope.rows(outbox).first(eq(outbox.runId, run.id), outbox.id)?.id === row.id;
  return opensOutput ? { ...payload, message: markedLate(scope, run, payload.message) } : payload;
}

export function settleParcel(scope: Scope, { contents }: Parcel, result: SendResult): void {
  recordResult(scope, contents, result);

  for (const owed of contents) scope.core.features.messages[owed.row.kind].afterSend?.(scope, owed, result);
}

function recordResult(scope: Scope, contents: Owed[], result: SendResult): void {
  const settle = (patch: Partial<OutboxRow>): void => {
    for (const { row } of contents) scope.rows(outbox).set(row.id, patch);
  };

  switch (result.status) {
    case "sent":
      settle({ status: "sent", sentAt: scope.now, messageId: result.messageId });
      return;

    case "rejected":
      scope.core.log.error(
        { workspaceId: scope.workspace.id, reason: inEnglish(() => word(result.reason)) },
        "Telegram refused a message",
      );
      for (const { row } of contents) settleRefused(scope, row, result.reason);
      return;

    case "retry":
      for (const { row } of result.uncertain ? contents : []) {
        scope.rows(outbox).set(row.id, { uncertainSends: row.uncertainSends + 1 });
      }
      settle({ status: "owed", reason: result.reason });
      return;

    case "slowDown":
      settle({ status: "owed", reason: phrase("Telegram asked the bot to slow down") });
      return;

    case "unreachable":
      settle({ status: "owed", reason: result.reason });
      if (contents[0]) holdChat(scope, contents[0].row, result);
      return;

    case "moved":
      settle({ status: "owed" });
      followMigration(scope, result.chatId);
      return;
  }
}
