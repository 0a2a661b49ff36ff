import type { Message } from "../../src/base/text/message.ts";
import { t } from "../../src/base/text/t.ts";
import * as actions from "../../src/chat/bulk/actions.ts";
import { answerBulk } from "../../src/chat/bulk/apply.ts";
import { settleOverdue } from "../../src/chat/bulk/overdue.ts";
import { undoneReceipt } from "../../src/chat/bulk/receipt.ts";
import { backInTriage, beginTriage, stopTriage, tapInTriage } from "../../src/chat/bulk/triage.ts";
import { undoBulk } from "../../src/chat/bulk/undo.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { reminderCard } from "../../src/features/reminders/cards/reminders.ts";
import { clearOverdue, startTriage } from "../../src/features/tasks/actions.ts";
import { taskCard } from "../../src/features/tasks/cards/tasks.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import type { Chat } from "../context.ts";
import { Feature } from "../feature.ts";

/** A press that comes too late changes nothing, and the card that is showing stays. */
function showNext(chat: Chat, card: Message | null): void {
  if (card) chat.show(card);
  else chat.toast(t("That one is already dealt with."));
}

export const bulk = new Feature()
  .onCommand("triage", (chat) => chat.say(beginTriage(chat)))
  .onPress(startTriage, (chat) => chat.say(beginTriage(chat)))
  .onPress(actions.triageTap, (chat, values) => showNext(chat, tapInTriage(chat, ...values)))
  .onPress(actions.triageBack, (chat, values) => showNext(chat, backInTriage(chat, ...values)))
  .onPressShow(actions.triageStop, (chat, [id]) => stopTriage(chat, id))
  .onPressShow(clearOverdue, (chat, [choice, of, shownAt]) =>
    settleOverdue(chat, choice, shownAt, ({ kind }) => of === "all" || kind === "task"),
  )
  .onPressShow(actions.chooseEdit, (chat, [id, index]) => answerBulk(chat, id, index))
  .onPressShow(actions.undoAll, (chat, [id]) => undoneReceipt(chat, undoBulk(chat, { id })))
  .onPress(actions.showItem, (chat, [id]) => {
    const item = findItem(chat, "task", id);

    chat.say(item.kind === "task" ? taskCard(chat, item) : reminderCard(chat, item));
  });

export function answerTriage(
  chat: Chat,
  { card: { id, taps, taskId }, choice }: IntentOf<"answerTriage">,
): void {
  const next = choice === "stop" ? stopTriage(chat, id) : tapInTriage(chat, id, taps, taskId, choice);

  chat.say(next ?? t("That one is already dealt with."));
}
