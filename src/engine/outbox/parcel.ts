import { eq } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { code, rich } from "../../base/text/rich.ts";
import { markedLate } from "../../chat/overview/runs.ts";
import type { Address, Payload, SendResult } from "../../db/shapes/payload.ts";
import { type OutboxRow, outbox, schedules } from "../../db/tables.ts";
import {
  afterRefusedUpload,
  afterUnansweredUpload,
  afterUpload,
  uploadOf,
} from "../../features/podcasts/delivery.ts";
import { ringMessage } from "../../features/reminders/cards/rings.ts";
import { hasOwnWords, nudgeMessage } from "../../features/rules/cards/nudges.ts";
import { mintSecret } from "../access/keys.ts";
import { createInvitation } from "../access/people.ts";
import { followMigration } from "../chats.ts";
import type { Scope } from "../scope.ts";
import type { Owed } from "./owed.ts";
import { owe } from "./post.ts";
import { holdChat, settleRefused, wasRefused } from "./refusals.ts";

/** One call to Telegram, and the rows that it settles. */
export interface Parcel {
  address: Address;
  payload: Payload;
  contents: Owed[];
}

// What fits one message: in characters, with room for each line's notes, and in buttons.
const ROOM = 3600;
const ROOM_PER_LINE = 110;
const MOST_PER_MESSAGE = 20;

const isDrawnLate = (row: OutboxRow): boolean => row.kind === "ring" || row.kind === "missed";

/** Claims the next message of a reviewed list. */
export function packParcel(scope: Scope, [first, ...others]: Owed[]): Parcel | null {
  if (!first) return null;

  const { row } = first;
  // What was refused goes alone, since it may be what Telegram objected to.
  const company = wasRefused(row) ? [] : others.filter((other) => !wasRefused(other.row));
  const inTopic = [first, ...company.filter((other) => other.row.topicId === row.topicId)];
  const contents = isDrawnLate(row)
    ? fitting(inTopic.filter((other) => isDrawnLate(other.row)))
    : row.nudge
      ? fittingNudges(
          scope,
          inTopic.filter((other) => other.row.nudge),
        )
      : [first];

  for (const item of contents) scope.rows(outbox).set(item.row.id, { status: "sending", batchId: row.id });

  return {
    address: { chatId: scope.workspace.chatId, topicId: row.topicId },
    payload: payloadOf(scope, first, contents),
    contents,
  };
}

function payloadOf(scope: Scope, { row, run }: Owed, contents: Owed[]): Payload {
  const { payload } = row;
  if (row.nudge)
    return {
      type: "message",
      message: nudgeMessage(
        scope,
        contents.map((item) => item.row),
        scope.now,
      ),
    };
  if (!payload) return { type: "message", message: ringMessage(scope, contents, scope.now) };
  if (payload.type === "audio") return { ...payload, upload: uploadOf(scope, payload) ?? undefined };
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
        ? message("That was revoked before it could be sent.")
        : { ...payload.message, ...rich(payload.message, payload.secret.asCode ? code(secret) : secret) };

    return { type: "message", message: whole };
  }

  const messageId = row.replacesId && scope.rows(outbox).get(row.replacesId)?.messageId;
  if (messageId) return { ...payload, type: "edit", messageId };

  // Stories keep, and what waited for the morning is not late.
  if (row.kind === "stories") return payload;

  const opensOutput = run && scope.rows(outbox).first(eq(outbox.runId, run.id), outbox.id)?.id === row.id;
  return opensOutput ? { ...payload, message: markedLate(scope, run, payload.message) } : payload;
}

function fitting(candidates: Owed[]): Owed[] {
  let used = 0;

  return candidates.slice(0, MOST_PER_MESSAGE).filter(({ task, schedule }, index) => {
    const carried = Math.min(task?.attachment?.text.length ?? 0, 300);
    used += ROOM_PER_LINE + carried + (task?.title ?? schedule?.name ?? "").length;

    return index === 0 || used <= ROOM;
  });
}

/** Deadlines always fit, as a long list of them is cut short. Notices with words of their own may need a second message. */
function fittingNudges(scope: Scope, candidates: Owed[]): Owed[] {
  const worded = candidates.filter(({ row }) => row.nudge && hasOwnWords(row.nudge));

  for (let count = Math.min(worded.length, MOST_PER_MESSAGE); ; count -= 1) {
    const contents = candidates.filter((item, index) => index === 0 || worded.indexOf(item) < count);
    const { text } = nudgeMessage(
      scope,
      contents.map(({ row }) => row),
      scope.now,
    );

    if (text.length <= 4000 || count <= 0) return contents;
  }
}

export function settleParcel(scope: Scope, { contents, payload, address }: Parcel, result: SendResult): void {
  const settle = (patch: Partial<OutboxRow>): void => {
    for (const { row } of contents) scope.rows(outbox).set(row.id, patch);
  };

  switch (result.status) {
    case "sent":
      settle({ status: "sent", sentAt: scope.now, messageId: result.messageId });
      for (const item of contents) afterDelivery(scope, item);
      if (payload.type === "audio") afterUpload(scope, payload, result.fileId);
      return;

    case "rejected":
      scope.core.log.error(
        { workspaceId: scope.workspace.id, reason: result.reason },
        "Telegram refused a message",
      );
      for (const { row } of contents) settleRefused(scope, row, result.reason);
      if (payload.type === "audio")
        afterRefusedUpload(scope, { ...payload, upload: undefined }, address.topicId, result.reason);
      return;

    case "retry":
      for (const { row } of result.uncertain ? contents : []) {
        scope.rows(outbox).set(row.id, { uncertainSends: row.uncertainSends + 1 });
      }
      settle({ status: "owed", reason: result.reason });
      if (payload.type === "audio" && result.uncertain && contents[0])
        afterUnansweredUpload(scope, payload, contents[0].row);
      return;

    case "slowDown":
      settle({ status: "owed", reason: "Telegram asked the bot to slow down" });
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

function afterDelivery(scope: Scope, { row, run, task, schedule }: Owed): void {
  if (row.kind === "output" && run && schedule) {
    scope.rows(schedules).set(schedule.id, { coveredThrough: run.startedAt });
  }

  const media = task?.attachment?.media;
  if (row.kind === "ring" && media && run?.cause !== "nag") {
    owe(scope, { kind: "notice", rank: row.rank, topicId: row.topicId, payload: { type: "media", media } });
  }
}
