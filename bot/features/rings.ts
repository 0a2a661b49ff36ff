import * as actions from "../../src/cards/actions.ts";
import { ringMessage, ringsIn } from "../../src/cards/rings.ts";
import { UserError } from "../../src/errors.ts";
import type { Owed } from "../../src/outbox/owed.ts";
import { reply } from "../../src/outbox/post.ts";
import { contentsOfMessage, contentsWithRun } from "../../src/outbox/sent.ts";
import { ask, stopListening } from "../../src/questions/question.ts";
import { settleTime } from "../../src/questions/time.ts";
import { markDone, reopenOccurrence, snoozeOccurrence } from "../../src/tasks/answers.ts";
import { findOccurrence } from "../../src/tasks/occurrence.ts";
import { snoozeOptions } from "../../src/tasks/snooze-options.ts";
import type { Message } from "../../src/text/message.ts";
import { readRequest, readTime } from "../../src/time/grammar/index.ts";
import type { TimeReading } from "../../src/time/reading.ts";
import { readingContext, type Scope } from "../../src/workspaces/scope.ts";
import type { BotContext, Chat, Step } from "../context.ts";
import { Feature, isPlainMessage } from "../feature.ts";
import { repliedTo } from "../said.ts";

function drawn(chat: Chat, contents: Owed[], choosingFor?: number): Message {
  return ringMessage(chat, contents, contents[0]?.row.sentAt ?? chat.now, choosingFor);
}

function redraw(chat: Chat, runId: number, choosingFor?: number): void {
  findOccurrence(chat, runId, { orDeleted: true });
  if (choosingFor === undefined) stopListening(chat);

  chat.show(drawn(chat, contentsWithRun(chat, runId), choosingFor));
}

export function rings(): Feature {
  return new Feature()
    .onPress(actions.ringDone, (chat, [id]) => {
      markDone(chat, { id });
      redraw(chat, id);
    })
    .onPress(actions.ringUndo, (chat, [id]) => {
      reopenOccurrence(chat, { id });
      redraw(chat, id);
    })
    .onPress(actions.ringBack, (chat, [id]) => redraw(chat, id))
    .onPress(actions.ringSnoozeMenu, (chat, [id]) => {
      ask(chat, { kind: "time", purpose: { for: "snooze", runId: id }, choices: [] }, true);
      redraw(chat, id, id);
    })
    .onPress(actions.ringSnooze, (chat, [id, key]) => {
      const option = snoozeOptions(chat).find((candidate) => candidate.key === key);
      if (!option) throw new UserError("That time has passed. Pick another.");

      snoozeOccurrence(chat, { id, until: option.until });
      redraw(chat, id);
    });
}

/** A reply to a ring: a time snoozes what is still open in it, and "done" finishes that. */
export function replyToRing(ctx: BotContext): Step | null {
  const replied = isPlainMessage(ctx) && repliedTo(ctx.message);
  if (!replied) return null;

  const scope = ctx.scope();
  const open = ringsIn(scope, contentsOfMessage(scope, replied.message_id)).filter(
    ({ task, origin }) => task.deletedAt === null && origin.answer !== "done",
  );
  if (open.length === 0) return null;

  if (/^(done|did it|finished|✅|✔️?)[.!]*$/iu.test(ctx.said.text)) {
    return (chat) => {
      for (const { run } of open) markDone(chat, { id: run.id });
      reply(chat, drawn(chat, contentsOfMessage(chat, replied.message_id)), replied.message_id);
    };
  }

  const reading = timeAlone(scope, ctx.said.text);
  if (!reading) return null;

  const unanswered = open.filter(({ origin }) => origin.answer === null);

  return (chat) => {
    for (const { run } of unanswered.length > 0 ? unanswered : open) {
      chat.say(settleTime(chat, { for: "snooze", runId: run.id }, reading));
    }
    reply(chat, drawn(chat, contentsOfMessage(chat, replied.message_id)), replied.message_id);
  };
}

/** "In an hour", and also "remind me again in an hour". */
function timeAlone(scope: Scope, text: string): TimeReading | null {
  const bare = readTime(text, readingContext(scope));
  if (bare.kind !== "unclear") return bare;

  const request = readRequest(text, readingContext(scope));
  const isTimed = request.kind === "understood" || request.kind === "question";

  return isTimed && /^(again|this|it|that)?$/i.test(request.title) ? request : null;
}
