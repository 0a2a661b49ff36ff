// What "it" means in "delete it": what was last made, changed or shown.

import { and, desc, eq, isNull } from "drizzle-orm";
import { changes, type OutboxRow, outbox, schedules, tasks } from "../../db/tables.ts";
import { undo } from "../../engine/cards/actions.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import { type Act, lastAct } from "../../engine/changes/last.ts";
import { changesIn } from "../../engine/changes/together.ts";
import type { Named } from "../../engine/named.ts";
import { contentsOfMessage, justSent, subjectOfMessage } from "../../engine/outbox/sent.ts";
import { findOccurrence } from "../../engine/runs/occurrence.ts";
import { cameAfterTyping, type Scope } from "../../engine/scope.ts";
import { undoOnList } from "../../features/lists/actions.ts";
import { ringUndo } from "../../features/reminders/actions.ts";
import { ringsIn } from "../../features/reminders/cards/rings.ts";
import { undoAll } from "../bulk/actions.ts";
import { rowsOfNotice } from "../bulk/numbered.ts";

/** The items of the message that is replied to, or else of the chat's newest. Failing that, a guess. */
export function itemsInMind(
  scope: Scope,
  repliedTo: number | undefined,
): { items: Named[]; isSure: boolean } {
  if (repliedTo !== undefined) return { items: itemsShownIn(scope, repliedTo), isSure: true };

  const act = lastAct(scope);
  const own = act ? itemsOfAct(scope, act) : [];
  if (isJustConfirmed(scope, act)) return { items: own, isSure: true };

  const shown = justShown(scope);

  return shown.length > 0 ? { items: shown, isSure: true } : { items: own, isSure: false };
}

/** The items of this person's last act, if its receipt is the chat's newest message. */
export function justConfirmed(scope: Scope): Named[] {
  const act = lastAct(scope);

  return act && isJustConfirmed(scope, act) ? itemsOfAct(scope, act) : [];
}

/** In a group the newest message may answer someone else, so only a reply points at it. */
export function justShown(scope: Scope): Named[] {
  const { messageId, sentAt } = (!scope.workspace.isGroup && justSent(scope)) || {};

  return messageId && !cameAfterTyping(scope, sentAt ?? 0) ? itemsShownIn(scope, messageId) : [];
}

function itemsShownIn(scope: Scope, messageId: number): Named[] {
  const subject = subjectOfMessage(scope, messageId);
  const schedule = subject?.kind === "schedule" ? scope.rows(schedules).get(subject.id) : undefined;
  if (schedule) return schedule.deletedAt === null ? [schedule] : [];

  const payload = scope.rows(outbox).first(eq(outbox.messageId, messageId), desc(outbox.id))?.payload;
  const listed =
    payload && "message" in payload ? payload.message.numbered?.rows : rowsOfNotice(scope, messageId);
  const ids =
    subject?.kind === "task"
      ? [subject.id]
      : (listed?.map(({ taskId }) => taskId) ??
        ringsIn(scope, contentsOfMessage(scope, messageId)).map(({ task }) => task.id));
  const shown = [...new Set(ids)].map((id) => scope.rows(tasks).get(id));

  return shown.flatMap((task) => (task?.deletedAt === null ? task : []));
}

/** Whether the chat's newest message is the receipt of this act, which is known by its Undo button. */
export function isJustConfirmed(scope: Scope, act: Act | undefined): boolean {
  if (!act || "isSetting" in act) return false;

  const ways =
    "runId" in act
      ? [ringUndo.button("", act.runId)]
      : [
          undo.button("", act.change.id),
          undoOnList.button("", act.change.id),
          undoAll.button("", act.change.bulkId ?? 0),
        ];

  const sent = justSent(scope);
  // A question that is answered by a button is edited into the receipt.
  const now =
    sent?.kind === "reply"
      ? scope.rows(outbox).first(eq(outbox.messageId, sent.messageId ?? 0), desc(outbox.id))
      : undefined;

  return ways.some(({ data }) => hasButton(sent, data) || hasButton(now, data));
}

export function hasButton(sent: OutboxRow | undefined, data: string): boolean {
  const payload = sent?.payload;
  const buttons = payload && "message" in payload ? (payload.message.buttons ?? []) : [];

  return buttons.flat().some((button) => button.data === data);
}

function itemsOfAct(scope: Scope, act: Act): Named[] {
  if ("change" in act) return itemsOfChange(scope, act.change);

  const task = "runId" in act ? findOccurrence(scope, act.runId, { orDeleted: true }).task : undefined;

  return task?.deletedAt === null ? [task] : [];
}

/** With all that was made or changed by the same message. */
export function itemsOfChange(scope: Scope, change: StoredChange): Named[] {
  const made = change.bulkId === null ? [change] : scope.rows(changes).all(changesIn(change.bulkId));
  const distinct = new Map(made.map((each) => [`${each.kind} ${each.itemId}`, each]));

  const items = [...distinct.values()].flatMap(({ kind, itemId, after }): Named | Named[] => {
    if (kind === "schedule") return scope.rows(schedules).get(itemId) ?? [];

    const task = kind === "task" ? scope.rows(tasks).get(itemId) : undefined;
    if (!task || after !== null || task.sourceMessageId === null || change.bulkId !== null) return task ?? [];

    return scope
      .rows(tasks)
      .all(and(eq(tasks.sourceMessageId, task.sourceMessageId), isNull(tasks.deletedAt)));
  });

  return items.filter(({ deletedAt, topicId }) => deletedAt === null && topicId === scope.topicId);
}
