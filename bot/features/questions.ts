import { UserError } from "../../src/base/errors.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { linkIn } from "../../src/base/text/tags.ts";
import { oneLine } from "../../src/base/text/words.ts";
import * as actions from "../../src/chat/actions.ts";
import { runConfirmedCall } from "../../src/chat/assistant/toolbox.ts";
import { resumeTurn } from "../../src/chat/assistant/turns.ts";
import { nextQuestion } from "../../src/chat/bulk/lines.ts";
import { chooseStep } from "../../src/chat/edits/actions.ts";
import { applyAnswer, applyEdit, askHowLong, pickStep } from "../../src/chat/edits/apply.ts";
import { skipOccurrence } from "../../src/chat/edits/operations.ts";
import { requestContext } from "../../src/chat/people/whom.ts";
import { textAnswer } from "../../src/chat/questions/answers.ts";
import { askTime, pickTime, settleTime, suggestTimes } from "../../src/chat/questions/time.ts";
import { readReminderLines } from "../../src/chat/requests/lines.ts";
import { setReminders } from "../../src/chat/requests/reminders.ts";
import { questions as questionRows } from "../../src/db/tables.ts";
import { liftBreaks, pauseUntil, skipTime, undo } from "../../src/engine/cards/actions.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import {
  ask,
  closeQuestion,
  findQuestion,
  listeningQuestion,
  stopListening,
} from "../../src/engine/questions/question.ts";
import { timeContext } from "../../src/engine/scope.ts";
import { savedReceipt } from "../../src/features/notes/cards/notes.ts";
import { saveAndRead, saveOnce } from "../../src/features/notes/pages/links.ts";
import { withoutEndOfDay } from "../../src/features/tasks/deadlines.ts";
import { choicesOf } from "../../src/language/index.ts";
import type { IntentOf, NewTime } from "../../src/language/intent.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

const MOST_OFFERED = 8;

export const questions = new Feature()
  .onPressShow(undo, (chat, [id]) => receipt(chat, undoChange(chat, { id })))
  .onPress(actions.chooseTime, (chat, [id, index]) => {
    chat.show(pickTime(chat, id, index));
    chat.say(...nextQuestion(chat));
  })
  .onPressShow(chooseStep, (chat, [id, index]) => pickStep(chat, id, index))
  .onPressShow(pauseUntil, (chat, [kind, id]) => askHowLong(chat, { kind, id }))
  .onPressShow(liftBreaks, (chat, [kind, id]) => applyEdit(chat, { kind, id }, { kind: "resume" }))
  .onPressShow(skipTime, (chat, [kind, id, at]) => receipt(chat, skipOccurrence(chat, { kind, id, at })))
  .onPressShow(actions.confirmCall, (chat, [id]) => runConfirmedCall(chat, id))
  .onPress(actions.keepAsNote, (chat, [id]) => {
    keepAsNote(chat, id);
    chat.say(...nextQuestion(chat));
  })
  .onPress(actions.keepAsReminder, (chat, [id]) => keepAsReminder(chat, id))
  .onPress(actions.retryTurn, (chat, [id]) => {
    resumeTurn(chat, { id });
    chat.showButtons([]);
  })
  .onPress(actions.dismissQuestion, (chat, [id]) => {
    // The message may show a receipt by now, which a late press must not wipe.
    if (!chat.rows(questionRows).get(id)) throw new UserError(phrase("That is already answered."));

    closeQuestion(chat, id);
    chat.show(t("Cancelled. Nothing was changed."));
    chat.say(...nextQuestion(chat));
  });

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

  // Its page is fetched, as for any link that is sent to the bot.
  if (!attachment && linkIn(whole)) {
    chat.showButtons([]);
    saveAndRead(chat, { text: whole });
  } else chat.show(savedReceipt(saveOnce(chat, { text: whole, attachment: file })));
}

function keepAsReminder(chat: Chat, id: number): void {
  const { text, messageId, attachment = null } = findQuestion(chat, id, "unsorted");
  closeQuestion(chat, id);
  // The same message may have asked whether to move an item instead.
  if (listeningQuestion(chat)?.body.kind === "which") stopListening(chat);

  const requested = readReminderLines(text, requestContext(chat), true);
  const input = { title: text, attachment: attachment ?? undefined };
  const [first, ...others] = setReminders(chat, requested, { messageId, attachment });

  chat.show(first ?? askTime(chat, { for: "reminder", input }, t("When?"), suggestTimes(chat)));
  chat.say(...others);
}

export function answerTime(
  chat: Chat,
  { questionId, reading }: IntentOf<"answerTime">,
  ctx: BotContext,
): void {
  const { purpose } = findQuestion(chat, questionId, "time");

  closeQuestion(chat, questionId);
  chat.say(
    purpose.for === "edit" ? applyAnswer(chat, purpose, ctx.said.text) : settleTime(chat, purpose, reading),
    ...nextQuestion(chat),
  );
}

export function answerText(chat: Chat, { questionId }: IntentOf<"answerText">, ctx: BotContext): void {
  const question = chat.rows(questionRows).get(questionId);
  const answer = question && textAnswer(question, ctx.said.text);

  closeQuestion(chat, questionId);
  if (answer) chat.say(answer(chat));
}

export function retime(chat: Chat, { options }: IntentOf<"retime">): void {
  const [only, other] = options;

  chat.say(
    only && !other
      ? { ...settleTime(chat, only.purpose, only.reading), edit: only.edit }
      : askWhich(chat, options),
  );
}

function askWhich(chat: Chat, options: NewTime[]): Message {
  const context = timeContext(chat);

  const asked = options.slice(0, MOST_OFFERED).map(({ name, purpose, reading }) => {
    const choices = choicesOf(reading, context);
    const id = ask(chat, { kind: "time", purpose, choices });

    const rows = choices.map(({ label, timing }, index) => {
      const values = { title: oneLine(name, 24), time: withoutEndOfDay(label, [timing], context) };
      const text =
        purpose.for === "snooze"
          ? t("Snooze “{title}”: {time}", values)
          : t("Move “{title}”: {time}", values);

      return [actions.chooseTime.button(text, id, index)];
    });

    return { id, rows };
  });

  return message(
    t("❓ Which one do you mean? Nothing is changed yet."),
    ...asked.flatMap(({ rows }) => rows),
    [actions.dismissQuestion.button(t("Cancel"), asked[0]?.id ?? 0)],
  );
}
