import { folded } from "../../src/base/text/words.ts";
import { modelAwaitsAnswer } from "../../src/chat/assistant/turns.ts";
import { settleTime } from "../../src/chat/questions/time.ts";
import { type ReminderLine, readReminderLines } from "../../src/chat/requests/lines.ts";
import { setReminders } from "../../src/chat/requests/reminders.ts";
import { tasks } from "../../src/db/tables.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { subjectOfMessage } from "../../src/engine/outbox/sent.ts";
import { stopListening } from "../../src/engine/questions/question.ts";
import { readingContext, type Scope } from "../../src/engine/scope.ts";
import { completeTask } from "../../src/features/tasks/operations.ts";
import type { BotContext, Step } from "../context.ts";
import { isPlainMessage } from "../feature.ts";
import { repliedTo } from "../said.ts";
import { sourceOf } from "../source.ts";
import { followUp, taskTarget, timeIn } from "./follow-up.ts";
import { afterRing, DONE, POINTS_AT_RING } from "./rings.ts";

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
  const isAboutRing = POINTS_AT_RING.test(requested[0]?.reading.title ?? "");

  return isClear ? (isAboutRing && afterRing(ctx)) || remindersStep(ctx, requested) : null;
}

/** A time, sent in reply to the card of a reminder or a task, moves it. */
export function replyToCard(ctx: BotContext): Step | null {
  const replied = isPlainMessage(ctx) && repliedTo(ctx.message);
  if (!replied) return null;

  const scope = ctx.scope();
  const subject = subjectOfMessage(scope, replied.message_id);

  return subject?.kind === "task" ? retime(scope, subject.id, ctx.said.text) : null;
}

function retime(scope: Scope, taskId: number, text: string): Step | null {
  const task = scope.rows(tasks).get(taskId);
  if (task?.deletedAt !== null) return null;
  if (task.kind === "task" && DONE.test(text))
    return (chat) => chat.say(receipt(chat, completeTask(chat, { id: taskId })));

  const { purpose, reading } = taskTarget(scope, task, timeIn(text));

  return reading.kind === "unclear" ? null : (chat) => chat.say(settleTime(chat, purpose, reading));
}

/** Text that only starts with a time, and, with no model to read it, a request that is not understood in full. */
export function otherReminder(ctx: BotContext, hasModel: boolean): Step | null {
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
export function namesJob(scope: Scope, title: string): boolean {
  return scope.core.jobTypes.some(({ words }) => words.some((word) => folded(title).includes(word)));
}

/** "Actually make it 4pm", just after a reminder was set. */
export function secondThought(ctx: BotContext): Step | null {
  return followUp(ctx.scope(), ctx.said.text);
}
