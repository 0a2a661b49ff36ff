import * as actions from "../../src/cards/actions.ts";
import { receipt } from "../../src/cards/receipts.ts";
import { reminderCard, reminderList } from "../../src/cards/reminders.ts";
import { findItem } from "../../src/changes/items.ts";
import { askForArgument, askForText } from "../../src/questions/answers.ts";
import { askTime } from "../../src/questions/time.ts";
import { readReminderLines } from "../../src/requests/lines.ts";
import { setReminders } from "../../src/requests/reminders.ts";
import { completeReminder } from "../../src/tasks/answers.ts";
import { moveRepeat } from "../../src/tasks/habit.ts";
import {
  deleteReminder,
  type ReminderInput,
  saveReminder,
  skipReminder,
} from "../../src/tasks/operations.ts";
import { readingContext } from "../../src/workspaces/scope.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { sourceOf } from "../source.ts";

const USAGE = "What and when? Such as “tomorrow at 9am call Dana”. Add !high if it is urgent.";

function remind(chat: Chat, text: string, ctx: BotContext): void {
  const source = sourceOf(chat, ctx);
  const requested =
    text || source.attachment ? readReminderLines(text || "remind me", readingContext(chat), true) : [];

  chat.say(
    ...(requested.length > 0
      ? setReminders(chat, requested, source)
      : [askForArgument(chat, "remind", USAGE)]),
  );
}

const adjust = (chat: Chat, input: ReminderInput): void =>
  chat.show(reminderCard(chat, saveReminder(chat, input).item));

export function reminders(): Feature {
  return new Feature()
    .onCommand("remind", remind)
    .onCommand("reminders", (chat) => chat.say(reminderList(chat, 0)))
    .onPress(actions.remindersPage, (chat, [page]) => chat.show(reminderList(chat, page)))
    .onPress(actions.openReminder, (chat, [id]) => chat.show(reminderCard(chat, findItem(chat, "task", id))))
    .onPress(actions.setPriority, (chat, [id, priority]) => adjust(chat, { id, priority }))
    .onPress(actions.switchReminder, (chat, [id, enabled]) => adjust(chat, { id, enabled }))
    .onPress(actions.stopNagging, (chat, [id]) => adjust(chat, { id, nag: null }))
    .onPress(actions.skipNext, (chat, [id, at]) => chat.show(receipt(chat, skipReminder(chat, { id, at }))))
    .onPress(actions.finishReminder, (chat, [id]) => chat.show(receipt(chat, completeReminder(chat, { id }))))
    .onPress(actions.dropReminder, (chat, [id]) => chat.show(receipt(chat, deleteReminder(chat, { id }))))
    .onPress(actions.moveReminder, (chat, [id, time]) =>
      chat.show(receipt(chat, moveRepeat(chat, { id, time }))),
    )
    .onPress(actions.retimeReminder, (chat, [id]) => {
      const { title } = findItem(chat, "task", id);

      chat.show(askTime(chat, { for: "reminder", input: { id, title } }, "When should it ring instead?"));
    })
    .onPress(actions.retitleReminder, (chat, [taskId]) => {
      const { title } = findItem(chat, "task", taskId);

      chat.show(askForText(chat, { kind: "reminderTitle", taskId }, "What should it say instead?", title));
    });
}
