import { UserError } from "../../src/base/errors.ts";
import { message } from "../../src/base/text/message.ts";
import { runConfirmedCall } from "../../src/chat/assistant/toolbox.ts";
import { resumeTurn } from "../../src/chat/assistant/turns.ts";
import { textAnswer } from "../../src/chat/questions/answers.ts";
import { askTime, pickTime, settleTime, suggestTimes } from "../../src/chat/questions/time.ts";
import { readAnswer } from "../../src/chat/questions/typed-answer.ts";
import { readReminderLines } from "../../src/chat/requests/lines.ts";
import { setReminders } from "../../src/chat/requests/reminders.ts";
import { questions as questionRows } from "../../src/db/tables.ts";
import * as actions from "../../src/engine/cards/actions.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import { closeQuestion, findQuestion, listeningQuestion } from "../../src/engine/questions/question.ts";
import { readingContext } from "../../src/engine/scope.ts";
import { savedReceipt } from "../../src/features/notes/cards/notes.ts";
import { saveOnce } from "../../src/features/notes/pages/links.ts";
import type { BotContext, Chat, Step } from "../context.ts";
import { Feature, isPlainMessage } from "../feature.ts";

export function questions(): Feature {
  return new Feature()
    .onPress(actions.undo, (chat, [id]) => chat.show(receipt(chat, undoChange(chat, { id }))))
    .onPress(actions.chooseTime, (chat, [id, index]) => chat.show(pickTime(chat, id, index)))
    .onPress(actions.confirmCall, (chat, [id]) => chat.show(runConfirmedCall(chat, id)))
    .onPress(actions.keepAsNote, (chat, [id]) => keepAsNote(chat, id))
    .onPress(actions.keepAsReminder, (chat, [id]) => keepAsReminder(chat, id))
    .onPress(actions.retryTurn, (chat, [id]) => {
      resumeTurn(chat, { id });
      chat.showButtons([]);
    })
    .onPress(actions.dismissQuestion, (chat, [id]) => {
      // The message may show a receipt by now, which a late press must not wipe.
      if (!chat.rows(questionRows).get(id)) throw new UserError("That is already answered.");

      closeQuestion(chat, id);
      chat.show(message("Cancelled. Nothing was changed."));
    });
}

function keepAsNote(chat: Chat, id: number): void {
  const body = chat.rows(questionRows).get(id)?.body;
  const reminder = body?.kind === "time" && body.purpose.for === "reminder" ? body.purpose.input : undefined;
  const { text, attachment } = reminder?.title
    ? { text: reminder.title, attachment: reminder.attachment }
    : findQuestion(chat, id, "unsorted");

  // The note holds the words of the message that was replied to, and its files.
  const whole = [...new Set([attachment?.text, text])].filter(Boolean).join("\n");
  const file = attachment?.media && { ...attachment, text: "" };

  closeQuestion(chat, id);
  chat.show(savedReceipt(saveOnce(chat, { text: whole, attachment: file })));
}

function keepAsReminder(chat: Chat, id: number): void {
  const { text, messageId, attachment = null } = findQuestion(chat, id, "unsorted");
  closeQuestion(chat, id);

  const requested = readReminderLines(text, readingContext(chat), true);
  const [first, ...others] = setReminders(chat, requested, { messageId, attachment });

  chat.show(
    first ??
      askTime(
        chat,
        { for: "reminder", input: { title: text, attachment: attachment ?? undefined } },
        "When?",
        suggestTimes(chat),
      ),
  );
  chat.say(...others);
}

/** The answer to a question that asked for a time. Anything else is a new subject. */
export function answerWithTime(ctx: BotContext): Step | null {
  const scope = ctx.scope();
  const question = isPlainMessage(ctx) ? listeningQuestion(scope) : undefined;
  if (question?.body.kind !== "time") return null;

  const { purpose } = question.body;
  const reading = readAnswer(scope, question.body, ctx.said.text);

  if (reading.kind === "unclear") {
    // A slip such as "7 pn" leaves the question open. The model, or a new request, changes the subject.
    const isAttempt =
      /^(?=.*\d)\S{1,12}( \S{1,12}){0,2}$/.test(ctx.said.text) && /^(in|at|\d)/i.test(ctx.said.text);
    const hint = message("⚠️ I can't read that as a time, so nothing is set yet. Try again, or /cancel.");

    return isAttempt &&
      readReminderLines(ctx.said.text, readingContext(scope), false)[0]?.reading.kind !== "understood"
      ? (chat) => chat.say(hint)
      : null;
  }

  return (chat) => {
    closeQuestion(chat, question.id);
    chat.say(settleTime(chat, purpose, reading));
  };
}

export function answerWithText(ctx: BotContext): Step | null {
  const question = isPlainMessage(ctx) && ctx.said.text ? listeningQuestion(ctx.scope()) : undefined;
  const answer = question && textAnswer(question, ctx.said.text);
  if (!answer) return null;

  return (chat) => {
    closeQuestion(chat, question.id);
    chat.say(answer(chat));
  };
}
