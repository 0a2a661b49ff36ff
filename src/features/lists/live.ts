// A list has one message that is kept up to date: the last that was sent as the list. A change only notes that this
// message is to be redrawn. It is drawn when it is sent, so many changes make one edit, and no edit is out of date.
import { isDeepStrictEqual } from "node:util";
import { and, eq, sql } from "drizzle-orm";
import { phrase } from "../../base/text/t.ts";
import { type List, lists, type OutboxRow, outbox, type Task } from "../../db/tables.ts";
import type { MessageHooks, Owed } from "../../engine/features.ts";
import type { SendResult } from "../../engine/outbox/messenger.ts";
import { owe, RANKS } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { listNamesIn } from "../../language/index.ts";
import { formerCopy, listCard } from "./cards.ts";
import { listCalled, listMeant, listNames } from "./find.ts";

const IS_OWED = eq(outbox.status, "owed");

export function redrawList(scope: Scope, list: List, messageId: number | null = list.messageId): void {
  const isNoted = and(
    IS_OWED,
    eq(outbox.kind, "redraw"),
    sql`${outbox.payload} ->> '$.messageId' = ${messageId}`,
  );
  if (messageId === null || scope.rows(outbox).count(isNoted) > 0) return;

  const payload = { type: "edit", messageId, message: formerCopy(list) } as const;
  owe(scope, { kind: "redraw", rank: RANKS.other, payload });
}

function listOf(scope: Scope, { payload }: OutboxRow): List | undefined {
  const about = payload && "message" in payload ? payload.message.about : undefined;

  return about?.kind === "list" ? scope.rows(lists).get(about.id) : undefined;
}

export const REDRAWS: MessageHooks<Scope> = {
  whyUnwanted: (scope, { row }) => (listOf(scope, row) ? null : phrase("you deleted it")),

  draw(scope, [first]) {
    const { payload } = first.row;
    const list = listOf(scope, first.row);
    if (!list || payload?.type !== "edit") throw new Error("A redraw names no list, or no message.");

    const isLive = list.deletedAt === null && list.messageId === payload.messageId;
    const message = isLive ? listCard(scope, list, list.page) : formerCopy(list);

    return { contents: [first], payload: { ...payload, message, onlyInPlace: true } };
  },

  // Someone has deleted the message, so the next receipt is the list again.
  afterSend(scope, { row: { payload } }, { status }) {
    if (status === "rejected" && payload?.type === "edit")
      scope.rows(lists).updateAll(eq(lists.messageId, payload.messageId), { messageId: null });
  },
};

/** A message that was sent as the list takes over from the one before it. */
export function adoptCopy(scope: Scope, { row }: Owed, result: SendResult): void {
  const sent = row.payload && "message" in row.payload ? row.payload.message : undefined;
  const before = sent?.isLive && listOf(scope, row);
  if (!sent || !before || result.status !== "sent") return;

  const { messageId } = result;
  scope.rows(lists).updateAll(eq(lists.messageId, messageId), { messageId: null });
  const list = scope.rows(lists).update(before.id, { messageId, page: 0 });
  if (before.messageId !== messageId) redrawList(scope, before);

  // It may have changed while the message waited.
  const { text, buttons } = listCard(scope, list);
  const dataOf = (rows = buttons): unknown => rows?.flat().map(({ data }) => data);
  const isCurrent = text === sent.text && isDeepStrictEqual(dataOf(), dataOf(sent.buttons));
  if (!isCurrent || list.deletedAt !== null) redrawList(scope, list);
}

/** The list that a reminder is about: by its title, or as the message that it was set in reply to. */
function listRecalledBy(scope: Scope, { title, attachment }: Task): number | undefined {
  const all = listNames(scope);
  const former = all.flatMap((list) => list.formerNames.map((name) => ({ ...list, name })));
  const [only, other] = all;
  if (!only) return undefined;

  const said = listNamesIn(title);
  const exact = [attachment?.text ?? "", title, ...said].filter(Boolean);
  const [found] = [
    ...exact.flatMap((name) => listCalled(all, name) ?? listCalled(former, name) ?? []),
    ...said.flatMap((name) => (name ? listMeant(all, name) : !other && only) || []),
  ];

  return found?.id;
}

/** Sends the list after a ring that is about it, as it is by then. */
export function followRing(scope: Scope, { row, run, task }: Owed, { status }: SendResult): void {
  if (status !== "sent" || !task || run?.cause === "nag" || run?.cause === "warning") return;

  const id = listRecalledBy(scope, task);
  const list = id !== undefined && scope.rows(lists).get(id);
  if (!list) return;

  const { rank, topicId } = row;
  const isComing = and(
    IS_OWED,
    eq(outbox.kind, "notice"),
    sql`${outbox.payload} ->> '$.message.isLive' and ${outbox.payload} ->> '$.message.about.id' = ${list.id}`,
  );
  if (scope.rows(outbox).count(isComing) > 0) return;

  const message = { ...listCard(scope, list), silent: true };
  owe(scope, { kind: "notice", rank, topicId, payload: { type: "message", message } });
}
