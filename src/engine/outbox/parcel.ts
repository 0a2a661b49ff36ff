import { and, eq, ne } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { code, rich } from "../../base/text/rich.ts";
import { inEnglish, phrase, t, word } from "../../base/text/t.ts";
import { statement } from "../../db/layout.ts";
import type { Payload } from "../../db/shapes/payload.ts";
import { type OutboxRow, outbox } from "../../db/tables.ts";
import { mintSecret } from "../access/keys.ts";
import { createInvitation } from "../access/people.ts";
import { followMigration } from "../chats.ts";
import type { Core } from "../core.ts";
import type { Owed } from "../features.ts";
import { markedLate } from "../runs/explain.ts";
import type { Scope } from "../scope.ts";
import type { Steps } from "../slices.ts";
import type { Address, SendResult } from "./messenger.ts";
import { MOST_PER_MESSAGE } from "./post.ts";
import { holdChat, settleRefused, wasRefused } from "./refusals.ts";

/** One call to Telegram, and the rows that it settles. */
export interface Parcel {
  address: Address;
  payload: Payload;
  contents: Owed[];
  /** The rest of a flood, which the message counts or has on later pages. They are settled afterwards, in slices. */
  rest: OutboxRow[];
}

// A row that went out with the message, though the bot stopped before it could record that.
const WITH_SENT_BATCH = `
  update outbox set status = 'sent', sent_at = head.sent_at, message_id = head.message_id
  from outbox head where outbox.status = 'sending' and head.id = outbox.batch_id and head.status = 'sent'`;

/** Claims the next message of a reviewed list. */
export function* packParcel(scope: Scope, [first, ...others]: Owed[]): Steps<Parcel | undefined> {
  if (!first) return undefined;

  const { row } = first;
  const { draw } = scope.core.features.messages[row.kind];
  // What was refused goes alone, since it may be what Telegram objected to.
  const alike = wasRefused(row)
    ? []
    : others.filter((other) => other.row.topicId === row.topicId && !wasRefused(other.row));
  const drawn = draw?.(scope, [first, ...alike]) ?? {
    contents: [first],
    payload: storedPayload(scope, first),
  };
  const { contents, payload } = "contents" in drawn ? drawn : yield* drawn;

  for (const [index, item] of contents.entries()) {
    if (index > 0) yield;
    scope.rows(outbox).set(item.row.id, { status: "sending", batchId: row.id });
  }

  return {
    address: { chatId: scope.workspace.chatId, topicId: row.topicId },
    payload,
    contents: contents.slice(0, MOST_PER_MESSAGE),
    rest: contents.slice(MOST_PER_MESSAGE).map((item) => item.row),
  };
}

/** For when packing broke off, and left rows claimed for a message that was never sent. */
export function releaseClaims(scope: Scope): void {
  scope
    .rows(outbox)
    .updateAll(and(eq(outbox.status, "sending"), ne(outbox.kind, "audio")), { status: "owed" });
}

export function finishSentBatches({ db }: Core): void {
  statement(db, WITH_SENT_BATCH).run();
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

  // A message held by quiet hours is not marked late, since the delay was intended.
  if (row.kind === "stories" || row.heldFor === "quiet hours") return payload;

  const opensOutput = run && scope.rows(outbox).first(eq(outbox.runId, run.id), outbox.id)?.id === row.id;
  return opensOutput ? { ...payload, message: markedLate(scope, run, payload.message) } : payload;
}

export function settleParcel(scope: Scope, { contents }: Parcel, result: SendResult): void {
  recordResult(scope, contents, result);

  for (const owed of contents) scope.core.features.messages[owed.row.kind].afterSend?.(scope, owed, result);
}

/** They share the fate of the message, except that a refusal is not theirs. Doing it twice does no harm. */
export function* settleRest(scope: Scope, { rest }: Parcel, result: SendResult): Steps {
  const sentAt = scope.now;
  const isUncertain = result.status === "retry" && result.uncertain;

  for (const { id, uncertainSends } of rest) {
    yield scope
      .rows(outbox)
      .set(
        id,
        result.status === "sent"
          ? { status: "sent", sentAt, messageId: result.messageId }
          : { status: "owed", uncertainSends: uncertainSends + Number(isUncertain) },
      );
  }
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
