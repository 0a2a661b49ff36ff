// What the message in view offers to words that name nothing: "same for gym", "tomorrow", "drop them".
import { and, desc, eq, sql } from "drizzle-orm";
import type { Message } from "../../base/text/message.ts";
import { outbox, questions } from "../../db/tables.ts";
import { lastAct } from "../../engine/changes/last.ts";
import { justSent } from "../../engine/outbox/sent.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Edit } from "../../language/edit.ts";
import type { InView } from "../../language/intent/situation.ts";
import { chooseEdit, triageTap } from "../bulk/actions.ts";
import { isJustConfirmed } from "./in-mind.ts";

export function inView(scope: Scope, repliedTo: number | undefined): InView {
  const shown = messageInView(scope, repliedTo);
  const buttons = (shown?.buttons ?? []).flat();
  const [id, taps = 0, taskId = 0] = buttons.map(({ data }) => triageTap.parse(data)).find(Boolean) || [];
  const [questionId = 0] = buttons.map(({ data }) => chooseEdit.parse(data)).find(Boolean) || [];
  const { body, userId } = scope.rows(questions).get(questionId) ?? {};

  return {
    edit: shown?.edit as Edit | undefined,
    triage: id === undefined ? undefined : { id, taps, taskId },
    bulk: body?.kind === "bulk" && userId === scope.userId ? { questionId, edits: body.edits } : undefined,
  };
}

/** The one that is replied to, or else the chat's newest. In a group, that must be this person's own receipt. */
function messageInView(scope: Scope, repliedTo: number | undefined): Message | undefined {
  const isOwn = !scope.workspace.isGroup || isJustConfirmed(scope, lastAct(scope));
  const messageId = repliedTo ?? (isOwn ? justSent(scope)?.messageId : undefined);
  if (!messageId) return undefined;

  const drawn = and(eq(outbox.messageId, messageId), sql`${outbox.payload} -> '$.message' is not null`);
  const payload = scope.rows(outbox).first(drawn, desc(outbox.id))?.payload;

  return payload && "message" in payload ? payload.message : undefined;
}
