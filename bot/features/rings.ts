import { and, eq, gt } from "drizzle-orm";
import { UserError } from "../../src/base/errors.ts";
import { message } from "../../src/base/text/message.ts";
import { lines, rich, struck } from "../../src/base/text/rich.ts";
import { settleTime } from "../../src/chat/questions/time.ts";
import { readTimeFor } from "../../src/chat/questions/typed-time.ts";
import { type Run, runs, type Task } from "../../src/db/tables.ts";
import * as actions from "../../src/engine/cards/actions.ts";
import { contentsOfMessage, justSent, ringJustSent } from "../../src/engine/outbox/sent.ts";
import { ask, listeningQuestion, stopListening } from "../../src/engine/questions/question.ts";
import { findOccurrence, type Occurrence } from "../../src/engine/runs/occurrence.ts";
import { readingContext, type Scope } from "../../src/engine/scope.ts";
import { markDone, reopenOccurrence, snoozeOccurrence } from "../../src/features/reminders/answers.ts";
import { ringsIn } from "../../src/features/reminders/cards/rings.ts";
import { redrawRing } from "../../src/features/reminders/redraw.ts";
import { snoozeOptions } from "../../src/features/reminders/snooze-options.ts";
import { readRequest } from "../../src/language/index.ts";
import type { TimeReading } from "../../src/language/time/reading.ts";
import type { BotContext, Chat, Step } from "../context.ts";
import { Feature, isPlainMessage } from "../feature.ts";
import { repliedTo } from "../said.ts";
import { followUp, timeIn } from "./follow-up.ts";

export const DONE = /^(done|did it|finished|✅|✔️?)[.!]*$/iu;
export const POINTS_AT_RING = /^((this|it|that)( one)?)? ?(again)?$/i;
const THANKS = /^((ok|okay|k|thanks|thank you|thx|ty|cheers|got it|will do|👍|🙏)[\s,.!]*){1,3}$/iu;

function redraw(chat: Chat, runId: number, ctx: BotContext, snoozeMenu = false): void {
  findOccurrence(chat, runId, { orDeleted: true });

  // While the menu is open, a typed time picks from it too.
  if (snoozeMenu) ask(chat, { kind: "time", purpose: { for: "snooze", runId }, choices: [] }, true);
  else if (runBeingSnoozed(chat) !== null) stopListening(chat);

  redrawRing(chat, runId, { pressed: ctx.msg?.message_id, snoozeMenu });
}

function runBeingSnoozed(scope: Scope): number | null {
  const body = listeningQuestion(scope)?.body;

  return body?.kind === "time" && body.purpose.for === "snooze" ? body.purpose.runId : null;
}

export function rings(): Feature {
  return new Feature()
    .onPress(actions.ringDone, (chat, [id], ctx) => {
      markDone(chat, { id });
      redraw(chat, id, ctx);
    })
    .onPress(actions.ringUndo, (chat, [id], ctx) => {
      reopenOccurrence(chat, { id });
      redraw(chat, id, ctx);
    })
    .onPress(actions.ringBack, (chat, [id], ctx) => redraw(chat, id, ctx))
    .onPress(actions.ringSnoozeMenu, (chat, [id], ctx) => redraw(chat, id, ctx, true))
    .onPress(actions.ringSnooze, (chat, [id, key], ctx) => {
      const option = snoozeOptions(chat).find((candidate) => candidate.key === key);
      if (!option) throw new UserError("That time has passed. Pick another.");

      snoozeOccurrence(chat, { id, until: option.until });
      redraw(chat, id, ctx);
    });
}

/** A reply to a ring: a time snoozes what is still open in it, and "done" finishes that. */
export function replyToRing(ctx: BotContext): Step | null {
  const replied = isPlainMessage(ctx) && repliedTo(ctx.message);

  return replied ? answerRing(ctx, replied.message_id) : null;
}

/** Right after a ring, most people just type. */
export function afterRing(ctx: BotContext): Step | null {
  if (!isPlainMessage(ctx) || repliedTo(ctx.message)) return null;

  const scope = ctx.scope();
  const { text } = ctx.said;
  const snoozed = DONE.test(text) ? justSnoozed(scope) : undefined;
  if (snoozed) return finish([{ run: snoozed.origin, task: snoozed.task }]);

  // These words can mean nothing else, so they reach a ring further up the chat too.
  const ring = ringJustSent(scope, DONE.test(text) || /^snooze\b/i.test(text));
  if (!ring) return null;

  return followUp(scope, text, ringsIn(scope, contentsOfMessage(scope, ring))) ?? answerRing(ctx, ring);
}

/** The ring whose snooze receipt is the chat's newest message, known by the receipt's Undo button. */
function justSnoozed(scope: Scope): Occurrence | undefined {
  const payload = justSent(scope)?.payload;
  const buttons = payload && "message" in payload ? (payload.message.buttons ?? []).flat() : [];

  const run = scope
    .rows(runs)
    .all(and(eq(runs.answer, "snoozed"), gt(runs.snoozedUntil, scope.saidAt)))
    .find(({ id }) => buttons.some(({ data }) => data === actions.ringUndo.button("", id).data));

  return run && findOccurrence(scope, run.id, { orDeleted: true });
}

function finish(open: { run: Run; task: Task }[]): Step {
  return (chat) => {
    for (const { run } of open) markDone(chat, { id: run.id });
    for (const { run } of open.slice(0, 1)) redrawRing(chat, run.id);
    chat.say(message(lines(...open.map(({ task }) => rich("✔️ Done: ", struck(task.title))))));
  };
}

function answerRing(ctx: BotContext, messageId: number): Step | null {
  const scope = ctx.scope();
  const all = ringsIn(scope, contentsOfMessage(scope, messageId));
  // Thanks is no Done, and needs no answer.
  if (all.length > 0 && THANKS.test(ctx.said.text)) return () => undefined;

  const open = all.filter(({ task, origin }) => task.deletedAt === null && origin.answer !== "done");
  if (open.length === 0) return null;
  if (DONE.test(ctx.said.text)) return finish(open);

  const reading = timeAlone(scope, open[0]?.run.id ?? 0, timeIn(ctx.said.text));
  if (!reading) return null;

  const inMenu = runBeingSnoozed(scope);
  const chosen = open.filter(({ run }) => run.id === inMenu);
  const unanswered = open.filter(({ origin }) => origin.answer === null);
  const meant = [chosen, unanswered].find((rings) => rings.length > 0) ?? open;

  return (chat) => {
    if (chosen.length > 0) stopListening(chat);
    for (const { run } of meant) chat.say(settleTime(chat, { for: "snooze", runId: run.id }, reading));
  };
}

/** "In an hour", and also "remind me again in an hour". */
function timeAlone(scope: Scope, runId: number, text: string): TimeReading | null {
  const bare = readTimeFor(scope, { for: "snooze", runId }, text);
  if (bare.kind !== "unclear") return bare;

  const request = readRequest(text, readingContext(scope));
  const isTimed = request.kind === "understood" || request.kind === "question";

  return isTimed && POINTS_AT_RING.test(request.title) ? request : null;
}
