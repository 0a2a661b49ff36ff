import { and, eq, gt, isNull } from "drizzle-orm";
import type { MiddlewareFn } from "grammy";
import { correctionOf } from "../../src/chat/assistant/checks/heard.ts";
import { askAssistant } from "../../src/chat/assistant/turns.ts";
import { requestContext } from "../../src/chat/people/whom.ts";
import { remindOfEvents } from "../../src/chat/requests/calendars.ts";
import { readReminderLines } from "../../src/chat/requests/lines.ts";
import { reviseListed } from "../../src/chat/requests/lists.ts";
import { setReminders } from "../../src/chat/requests/reminders.ts";
import { remindersMadeBy, removal, reviseReminders } from "../../src/chat/requests/revision.ts";
import { addTask, reviseTask } from "../../src/chat/requests/tasks.ts";
import { notes, turns } from "../../src/db/tables.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { lastDigest } from "../../src/engine/inbox/messages.ts";
import { closeQuestionsAbout } from "../../src/engine/questions/question.ts";
import { hasCalendars } from "../../src/features/calendars/events.ts";
import { editNote } from "../../src/features/notes/operations.ts";
import { memoryIn, taskTextIn } from "../../src/language/index.ts";
import { eventReminder } from "../../src/language/intent/calendars.ts";
import { DAY, SECOND } from "../../src/time/units.ts";
import { digestOf } from "../content.ts";
import type { BotContext, Chat } from "../context.ts";
import { situationOf } from "../situation.ts";
import { sourceOf } from "../source.ts";
import { reviseSpent } from "./money.ts";

// After this, Telegram lets only a group's admins edit a message.
const EDITABLE_FOR = 2 * DAY;

/** Telegram also reports an edit when the words are unchanged, as after a reaction. A forward is never a request. */
export const onlyRealEdits: MiddlewareFn<BotContext> = (ctx, next) => {
  const edited = ctx.editedMessage;
  if (!edited) return next();

  const digest = digestOf(edited);
  const known = lastDigest(ctx.scope().core, edited.chat.id, edited.message_id);
  const isChanged =
    known === null
      ? ((edited.edit_date ?? edited.date) - edited.date) * SECOND <= EDITABLE_FOR
      : known !== digest;

  return digest !== null && isChanged && !edited.forward_origin ? next() : undefined;
};

/** Editing a message edits what it made. */
export function followEdit(ctx: BotContext): void {
  ctx.commit((chat) => revise(chat, ctx, ctx.msgId ?? 0));
}

function revise(chat: Chat, ctx: BotContext, messageId: number): void {
  const { text, command } = ctx.said;
  if (!text) return;

  const cued = command === "remind";
  const source = sourceOf(chat, ctx);

  closeQuestionsAbout(chat, messageId);

  const made = remindersMadeBy(chat, messageId);
  const ofEvent =
    (command === null || cued) && hasCalendars(chat) && eventReminder(text, situationOf(ctx, false), cued);
  if (ofEvent) {
    const removed = made.flatMap((task) => (task.deletedAt === null ? removal(chat, task).settle() : []));
    chat.say(
      ...removed,
      ...remindOfEvents(chat, ofEvent.eventIds, { ...ofEvent.request, sourceMessageId: messageId }),
    );
    return;
  }

  if (made[0]?.kind === "task") {
    chat.say(...reviseTask(chat, made[0], taskTextIn(text) ?? text));
    return;
  }
  if (made.length > 0) {
    chat.say(...reviseReminders(chat, made, { text, cued }, source));
    return;
  }

  if (reviseSpent(chat, messageId, text)) return;

  const listed = reviseListed(chat, { messageId, date: ctx.msg?.date ?? 0 }, text, command === "list");
  if (listed) {
    chat.say(listed);
    return;
  }

  const note = chat.rows(notes).first(and(eq(notes.sourceMessageId, messageId), isNull(notes.deletedAt)));
  if (note) {
    const change = editNote(chat, { id: note.id, text: (note.kind === "memory" && memoryIn(text)) || text });
    if (change.outcome !== "unchanged") chat.say(receipt(chat, change));
    return;
  }

  const turn = chat.rows(turns).first(and(eq(turns.messageId, messageId), gt(turns.cardsShown, 0)));
  if (turn) {
    if (turn.text !== text)
      askAssistant(chat, { text: correctionOf(turn.text, text), messageId, quoted: null });
    return;
  }

  // The message made nothing, so the edit is a second try.
  const taskText = command === "task" ? text : command === null && taskTextIn(text);
  if (taskText) {
    chat.say(...addTask(chat, taskText, source));
    return;
  }

  const requested = command === null || cued ? readReminderLines(text, requestContext(chat), cued) : [];
  if (requested[0]?.reading.cued) chat.say(...setReminders(chat, requested, source));
}
