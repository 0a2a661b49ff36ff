import { askForArgument, askForText } from "../../src/chat/questions/answers.ts";
import { askTime } from "../../src/chat/questions/time.ts";
import { readReminderLines } from "../../src/chat/requests/lines.ts";
import { setReminders } from "../../src/chat/requests/reminders.ts";
import * as actions from "../../src/engine/cards/actions.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { readingContext } from "../../src/engine/scope.ts";
import { completeReminder } from "../../src/features/reminders/answers.ts";
import { reminderCard, reminderList } from "../../src/features/reminders/cards/reminders.ts";
import { moveRepeat } from "../../src/features/reminders/habit.ts";
import {
  deleteReminderOrTask,
  type ReminderInput,
  saveReminder,
  skipReminder,
} from "../../src/features/reminders/operations.ts";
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
    .onPress(actions.dropReminder, (chat, [id]) =>
      chat.show(receipt(chat, deleteReminderOrTask(chat, { id }))),
    )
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
