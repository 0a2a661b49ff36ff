import { askAssistant, modelAwaitsAnswer } from "../../src/assistant/turns.ts";
import * as actions from "../../src/cards/actions.ts";
import { receipt } from "../../src/cards/receipts.ts";
import { whyCard } from "../../src/cards/runs.ts";
import { lastChange } from "../../src/changes/undo.ts";
import { tasks } from "../../src/db/tables.ts";
import { UserError } from "../../src/errors.ts";
import { subscribe } from "../../src/feeds/operations.ts";
import { LIMITS } from "../../src/limits.ts";
import { bareLinksIn, memoryIn } from "../../src/notes/content.ts";
import { saveNote } from "../../src/notes/operations.ts";
import { subjectOfMessage } from "../../src/outbox/sent.ts";
import { ask, stopListening } from "../../src/questions/question.ts";
import { settleTime } from "../../src/questions/time.ts";
import { readTimeFor } from "../../src/questions/typed-time.ts";
import { saveAndRead } from "../../src/reading/links.ts";
import { type ReminderLine, readReminderLines } from "../../src/requests/lines.ts";
import { setReminders } from "../../src/requests/reminders.ts";
import { message } from "../../src/text/message.ts";
import { italic, lines, paragraphs, quote } from "../../src/text/rich.ts";
import { clip, folded } from "../../src/text/words.ts";
import { readScheduleRequest } from "../../src/time/grammar/index.ts";
import { readingContext, type Scope } from "../../src/workspaces/scope.ts";
import type { BotContext, BotParts, Step } from "../context.ts";
import { Feature, isPlainMessage } from "../feature.ts";
import { repliedTo } from "../said.ts";
import { sourceOf } from "../source.ts";
import { EXAMPLES } from "./help.ts";
import { keepFile } from "./notes.ts";
import { afterRing } from "./rings.ts";

const ASKS_WHY =
  /^(why (did ?n['’]?t|did not|did i not|have ?n['’]?t|has ?n['’]?t|was ?n['’]?t|was .{1,60} late)|what happened to my)\b/i;

// "At 9pm show me my notes" asks the bot to do something, not to ring.
const ADDRESSES_BOT = /^(please )?(show|send|give|tell|bring|get|write|read) (me|us)\b/i;

function remindersStep(ctx: BotContext, requested: ReminderLine[]): Step {
  return (chat) => {
    stopListening(chat);
    chat.say(...setReminders(chat, requested, sourceOf(chat, ctx)));
  };
}

/** "Remind me…" that is understood. It is taken even in the middle of a form, so that no form swallows it. */
export function clearReminder(ctx: BotContext): Step | null {
  if (!isPlainMessage(ctx)) return null;

  const requested = readReminderLines(ctx.said.text, readingContext(ctx.scope()), false);
  const isClear = requested[0]?.reading.cued && requested.every(({ reading }) => reading.kind !== "unclear");

  // "Remind me again in an hour" is about the ring before it.
  return isClear ? (afterRing(ctx) ?? remindersStep(ctx, requested)) : null;
}

/** A time, sent in reply to a reminder's card, moves that reminder. */
export function replyToCard(ctx: BotContext): Step | null {
  const replied = isPlainMessage(ctx) && repliedTo(ctx.message);
  if (!replied) return null;

  const scope = ctx.scope();
  const subject = subjectOfMessage(scope, replied.message_id);

  return subject?.kind === "task" ? retime(scope, subject.id, ctx.said.text) : null;
}

function retime(scope: Scope, taskId: number, text: string): Step | null {
  if (scope.rows(tasks).get(taskId)?.deletedAt !== null) return null;

  const purpose = { for: "reminder", input: { id: taskId } } as const;
  const reading = readTimeFor(scope, purpose, text);

  return reading.kind === "unclear" ? null : (chat) => chat.say(settleTime(chat, purpose, reading));
}

/** What no form or question wanted, from the most certain reading to the least. */
export function text({ model }: BotParts): Feature {
  const feature = new Feature();
  const plain = new Feature()
    .claim(scheduleRequest)
    .claim(noteRequest)
    .claim(subscribeRequest)
    .claim(({ said }) => ASKS_WHY.test(said.text) && ((chat) => chat.say(whyCard(chat, said.text))))
    .claim((ctx) => otherReminder(ctx, model !== undefined))
    .claim(keepFile)
    .claim((ctx) => !model && (secondThought(ctx) ?? smallTalk(ctx)))
    .claim((ctx) => ctx.said.text !== "" && (model ? toModel(ctx) : offerToKeep(ctx)))
    .claim((ctx) => isContent(ctx) && ((chat) => chat.say(message("Tell me what and when, or see /help."))));

  feature.filter(isPlainMessage, plain);

  // In a group, an unknown command is probably another bot's.
  return feature
    .claim(
      ({ message: sent, chat, said }) =>
        sent &&
        said.command !== null &&
        chat?.type === "private" &&
        ((chat) => chat.say(message("I don't know that command. /help lists them."))),
    )
    .claim(
      (ctx) =>
        ctx.callbackQuery &&
        ((chat) =>
          chat.toast(
            `That button is out of date${chat.workspace.isGroup ? ", or is for someone else" : ""}.`,
          )),
    );
}

/** Not a pinned message, a new topic or another service notice. */
function isContent({ message: sent }: BotContext): boolean {
  return Boolean(sent?.text ?? sent?.sticker ?? sent?.contact ?? sent?.poll ?? sent?.dice);
}

function scheduleRequest(ctx: BotContext): Step | null {
  const scope = ctx.scope();
  const jobWords = Object.fromEntries(scope.core.jobTypes.map(({ type, words }) => [type, words]));
  const reading = readScheduleRequest(ctx.said.text, readingContext(scope), jobWords);
  if (!reading || reading.kind === "unclear") return null;

  return (chat) =>
    chat.say(settleTime(chat, { for: "schedule", input: { jobType: reading.jobType } }, reading));
}

function noteRequest({ said, message: sent }: BotContext): Step | null {
  const memory = memoryIn(said.text);
  if (memory)
    return (chat) =>
      chat.say(
        receipt(chat, saveNote(chat, { text: memory, kind: "memory", sourceMessageId: sent?.message_id })),
      );

  const links = sent?.text ? bareLinksIn(said.text) : [];
  if (links.length === 0) return null;
  if (links.length > LIMITS.linksPerMessage)
    throw new UserError(
      `That is over ${LIMITS.linksPerMessage} links. Nothing is saved; send them in smaller batches.`,
    );

  return (chat) => {
    for (const text of links)
      saveAndRead(chat, { text, sourceMessageId: links.length === 1 ? sent?.message_id : undefined });
  };
}

function subscribeRequest({ said }: BotContext): Step | null {
  const url = /^(?:please )?(?:subscribe(?: me)?(?: to)?|follow) (\S+\.\S*[^\s.!])[.!]?$/i.exec(
    said.text,
  )?.[1];

  return url ? (chat) => subscribe(chat, { url }) : null;
}

/** Text that only starts with a time, and, with no model to read it, a request that is not understood in full. */
function otherReminder(ctx: BotContext, hasModel: boolean): Step | null {
  const scope = ctx.scope();
  const requested = readReminderLines(ctx.said.text, readingContext(scope), false);
  const reading = requested[0]?.reading;
  if (!reading) return null;
  if (reading.cued) return hasModel ? null : remindersStep(ctx, requested);

  const doubtful =
    requested.some((line) => line.reading.kind === "unclear") ||
    (reading.title === "" && !sourceOf(scope, ctx).attachment) ||
    namesJob(scope, reading.title) ||
    ADDRESSES_BOT.test(reading.title) ||
    modelAwaitsAnswer(scope);

  return doubtful ? null : remindersStep(ctx, requested);
}

/** "Every morning send me a digest of my music notes" is no reminder to do that. */
function namesJob(scope: Scope, title: string): boolean {
  return scope.core.jobTypes.some(({ words }) => words.some((word) => folded(title).includes(word)));
}

/** "Actually make it 4pm", just after a reminder was set. */
function secondThought(ctx: BotContext): Step | null {
  const scope = ctx.scope();
  const change = /^(actually|no\b|sorry|(make|move|change) (it|that))/i.test(ctx.said.text)
    ? lastChange(scope)
    : undefined;

  return change?.kind === "task" ? retime(scope, change.itemId, ctx.said.text) : null;
}

function smallTalk({ said }: BotContext): Step | null {
  const greets = /^(hi|hello|hey)( there)?[.!]*$/i.test(said.text);
  const thanks = /^(thanks|thank you|thx|ok|okay|great|cool|👍)[.!]*$/iu.test(said.text);

  return greets || thanks
    ? (chat) => chat.say(message(greets ? paragraphs("👋 Hello.", EXAMPLES) : "👍"))
    : null;
}

function toModel(ctx: BotContext): Step {
  return (chat) => {
    const { messageId, attachment } = sourceOf(chat, ctx);

    askAssistant(chat, { text: ctx.said.text, messageId, quoted: attachment });
  };
}

function offerToKeep({ said, message: sent }: BotContext): Step {
  return (chat) => {
    const id = ask(chat, { kind: "unsorted", text: said.text, messageId: sent?.message_id ?? null });

    chat.say(
      message(
        lines(
          "❓ What should I do with this? Nothing is saved yet.",
          quote(clip(said.text, 300)),
          italic("With no model set up, I understand only phrases like those in /help."),
        ),
        [
          actions.keepAsReminder.button("Set a reminder", id),
          actions.keepAsNote.button("Keep as a note", id),
        ],
        [
          namesJob(chat, said.text) && actions.newSchedule.button("New schedule"),
          actions.dismissQuestion.button("Nothing", id),
        ],
      ),
    );
  };
}
