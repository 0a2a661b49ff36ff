import type { Message } from "../../src/base/text/message.ts";
import { t } from "../../src/base/text/t.ts";
import { applyEdit } from "../../src/chat/edits/apply.ts";
import { requestContext } from "../../src/chat/people/whom.ts";
import { askForArgument, askForText } from "../../src/chat/questions/answers.ts";
import { askTime } from "../../src/chat/questions/time.ts";
import { remindOfEvents } from "../../src/chat/requests/calendars.ts";
import { readReminderLines } from "../../src/chat/requests/lines.ts";
import { setReminders } from "../../src/chat/requests/reminders.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { stopListening } from "../../src/engine/questions/question.ts";
import { hasCalendars } from "../../src/features/calendars/events.ts";
import { recentDone } from "../../src/features/log/twice.ts";
import * as actions from "../../src/features/reminders/actions.ts";
import { completeReminder } from "../../src/features/reminders/answers.ts";
import { reminderCard, reminderList } from "../../src/features/reminders/cards/reminders.ts";
import { nagCard, warningCard } from "../../src/features/reminders/cards/ringing.ts";
import { moveRepeat } from "../../src/features/reminders/habit.ts";
import {
  deleteReminderOrTask,
  findReminder,
  nagEvery,
  type ReminderInput,
  saveReminder,
  skipReminder,
} from "../../src/features/reminders/operations.ts";
import { redrawRing } from "../../src/features/reminders/redraw.ts";
import { changeWarnings, setNagging } from "../../src/features/reminders/ringing.ts";
import { eventReminder } from "../../src/language/intent/calendars.ts";
import type { ReminderLine } from "../../src/language/intent.ts";
import { warningWithKey } from "../../src/time/warnings.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { situationOf } from "../situation.ts";
import { sourceOf } from "../source.ts";

/** A bare /remind, sent with a file or as a reply, lacks only its time. */
const UNTIMED: ReminderLine = {
  line: "/remind",
  reading: { kind: "needsTime", title: "", cued: true },
  priority: undefined,
};

export function remind(chat: Chat, { lines }: { lines: ReminderLine[] }, ctx: BotContext): void {
  stopListening(chat);
  chat.say(...setReminders(chat, lines, sourceOf(chat, ctx)));
}

function remindCommand(chat: Chat, text: string, ctx: BotContext): void {
  const ofEvent = hasCalendars(chat) && eventReminder(text, situationOf(ctx, false), true);
  if (ofEvent) {
    chat.say(...remindOfEvents(chat, ofEvent.eventIds, { ...ofEvent.request, sourceMessageId: ctx.msgId }));
    return;
  }

  const untimed = sourceOf(chat, ctx).attachment ? [UNTIMED] : [];
  const lines = text ? readReminderLines(text, requestContext(chat), true) : untimed;
  const usage = t("What and when? Such as “tomorrow at 9am call Dana”. Add !high if it is urgent.");

  if (lines.length > 0) remind(chat, { lines }, ctx);
  else chat.say(askForArgument(chat, "remind", usage));
}

const adjust = (chat: Chat, input: ReminderInput): void =>
  chat.show(reminderCard(chat, saveReminder(chat, input).item));

/** The button names no time, so on a card that someone else has pressed it would finish the next one. */
function finish(chat: Chat, id: number): Message {
  const task = findReminder(chat, id);
  if (recentDone(chat, task)) return applyEdit(chat, { kind: "task", id }, { kind: "finish" });

  const change = completeReminder(chat, { id });
  if (task.lastRunId !== null) redrawRing(chat, task.lastRunId);

  return receipt(chat, change);
}

export const reminders = new Feature()
  .onCommand("remind", remindCommand)
  .onCommand("reminders", (chat) => chat.say(reminderList(chat, 0)))
  .onPressShow(actions.remindersPage, (chat, [page]) => reminderList(chat, page))
  .onPressShow(actions.openReminder, (chat, [id]) => reminderCard(chat, findItem(chat, "task", id)))
  .onPressShow(actions.repeatYearly, (chat, [id]) =>
    applyEdit(chat, { kind: "task", id }, { kind: "move", to: { every: { amount: 1, unit: "years" } } }),
  )
  .onPress(actions.setPriority, (chat, [id, priority]) => adjust(chat, { id, priority }))
  .onPress(actions.switchReminder, (chat, [id, enabled]) => adjust(chat, { id, enabled }))
  .onPress(actions.stopNagging, (chat, [id]) => adjust(chat, { id, nag: null }))
  .onPressShow(actions.nagMenu, (chat, [id]) => nagCard(findReminder(chat, id)))
  .onPressShow(actions.chooseNag, (chat, [id, minutes]) =>
    receipt(chat, setNagging(chat, { id, nag: minutes ? nagEvery(minutes) : null })),
  )
  .onPressShow(actions.warningMenu, (chat, [id]) => warningCard(chat, findReminder(chat, id)))
  .onPressShow(actions.switchWarning, (chat, [id, key, isOn]) =>
    warningCard(chat, changeWarnings(chat, { id, [isOn ? "add" : "remove"]: [warningWithKey(key)] }).item),
  )
  .onPressShow(actions.skipNext, (chat, [id, at]) => receipt(chat, skipReminder(chat, { id, at })))
  .onPressShow(actions.finishReminder, (chat, [id]) => finish(chat, id))
  .onPressShow(actions.dropReminder, (chat, [id]) => receipt(chat, deleteReminderOrTask(chat, { id })))
  .onPressShow(actions.moveReminder, (chat, [id, time]) => receipt(chat, moveRepeat(chat, { id, time })))
  .onPress(actions.retimeReminder, (chat, [id]) => {
    const { title } = findItem(chat, "task", id);

    chat.show(askTime(chat, { for: "reminder", input: { id, title } }, t("When should it ring instead?")));
  })
  .onPress(actions.retitleReminder, (chat, [taskId]) => {
    const { title } = findItem(chat, "task", taskId);

    chat.show(askForText(chat, { kind: "reminderTitle", taskId }, t("What should it say instead?"), title));
  });
