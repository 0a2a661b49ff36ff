import { message } from "../../src/base/text/message.ts";
import { lines, struck } from "../../src/base/text/rich.ts";
import { t, word } from "../../src/base/text/t.ts";
import { keepAsReminder } from "../../src/chat/actions.ts";
import { applyToMany } from "../../src/chat/bulk/apply.ts";
import { editPicks } from "../../src/chat/bulk/edit.ts";
import { bulkReceipt } from "../../src/chat/bulk/receipt.ts";
import { applyEdit, tryEdit } from "../../src/chat/edits/apply.ts";
import { refOf } from "../../src/chat/edits/item.ts";
import { chooseItem } from "../../src/chat/requests/actions.ts";
import { askWhichItem, pickItems } from "../../src/chat/requests/which.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { together } from "../../src/engine/changes/together.ts";
import { ask, stopListening } from "../../src/engine/questions/question.ts";
import { findOccurrence } from "../../src/engine/runs/occurrence.ts";
import { markedBy } from "../../src/features/log/cards/who.ts";
import { skipOccurrence } from "../../src/features/reminders/answers.ts";
import { redrawRing } from "../../src/features/reminders/redraw.ts";
import { keepAsTask } from "../../src/features/tasks/actions.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

export const changes = new Feature().onPressShow(chooseItem, (chat, [id, position]) =>
  pickItems(chat, id, [position]),
);

/** Several edits share a receipt, apart from those that need a question. */
export function editItems(chat: Chat, { edits }: IntentOf<"edit">): void {
  stopListening(chat);

  const { bulkId, result: left } =
    edits.length > 1
      ? together(chat, () => edits.filter(({ item, edit }) => !tryEdit(chat, item, edit)))
      : { bulkId: null, result: edits };

  const [shared, other] = new Set(edits.map(({ edit }) => edit));

  if (bulkId !== null)
    chat.say({ ...bulkReceipt(chat, { bulkId, refused: [] }), edit: other ? undefined : shared });
  for (const { item, edit } of left) chat.say(applyEdit(chat, item, edit));
}

export function editSelection(chat: Chat, { selection, edit, asksFirst }: IntentOf<"editMany">): void {
  stopListening(chat);
  chat.say(applyToMany(chat, selection, edit, undefined, asksFirst));
}

/** A line with a time stands for that time of its item, and one without for the whole item. */
export function editRows(chat: Chat, { rows, edit }: IntentOf<"editRows">): void {
  const picks = rows.map(({ taskId, at, runId }) => ({ item: findItem(chat, "task", taskId), at, runId }));
  const isOfTimes = rows.every(({ at, runId }) => at !== undefined || runId !== undefined);
  const edits = picks.map(({ item }) => ({ item: refOf(item), edit }));

  stopListening(chat);
  if (isOfTimes && edit.kind !== "rename")
    chat.say({ ...bulkReceipt(chat, editPicks(chat, picks, edit)), edit });
  else editItems(chat, { kind: "edit", edits });
}

/** "Cancel Netflix" may be a thing to do, so words that name no item for sure can still be kept. */
export function whichItem(chat: Chat, intent: IntentOf<"whichItem">, ctx: BotContext): void {
  const { text, mayBeAnother } = intent;
  const id = text && ask(chat, { kind: "unsorted", text, messageId: ctx.msgId ?? null });
  const keeping = id
    ? [
        keepAsReminder.button(mayBeAnother ? t("Add another") : t("Set a reminder"), id),
        !mayBeAnother && keepAsTask.button(t("Add a task"), id),
      ]
    : [];

  stopListening(chat);
  chat.say(askWhichItem(chat, intent, keeping));
}

export function whichRing(chat: Chat, { number }: IntentOf<"whichRing">): void {
  ask(chat, { kind: "whichRing" }, true);
  chat.say(
    chat.workspace.isGroup
      ? t(
          "❓ Several reminders rang. Which is done? Press its ✓, or reply to this with “{number}” or “all”.",
          { number },
        )
      : t("❓ Several reminders rang. Which is done? Press its ✓, or type “{number}” or “all”.", { number }),
  );
}

export function alreadyDone(chat: Chat, { runIds }: IntentOf<"alreadyDone">): void {
  const told = runIds.map((id) => {
    const { task, origin } = findOccurrence(chat, id, { orDeleted: true });

    return lines(
      t.rich("✔️ Already done: {title}", { title: struck(task.title) }),
      origin.answer === "done" && word(markedBy(chat, origin)),
    );
  });

  chat.say(message(lines(...told)));
}

export function skipRings(chat: Chat, { runIds }: IntentOf<"skipRings">): void {
  for (const id of runIds) {
    const card = receipt(chat, skipOccurrence(chat, { id }));

    chat.say({ ...card, ...lines(t("⏭ Skipped this time."), card) });
  }

  // They share one message, so drawing one draws all.
  if (runIds[0]) redrawRing(chat, runIds[0]);
}
