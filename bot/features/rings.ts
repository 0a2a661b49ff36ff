import { UserError } from "../../src/base/errors.ts";
import { message } from "../../src/base/text/message.ts";
import { lines, struck } from "../../src/base/text/rich.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { settleTime } from "../../src/chat/questions/time.ts";
import { ask, listeningQuestion, stopListening } from "../../src/engine/questions/question.ts";
import { findOccurrence } from "../../src/engine/runs/occurrence.ts";
import type { Scope } from "../../src/engine/scope.ts";
import * as actions from "../../src/features/reminders/actions.ts";
import { markDone, reopenOccurrence, snoozeOccurrence } from "../../src/features/reminders/answers.ts";
import { redrawRing } from "../../src/features/reminders/redraw.ts";
import { snoozeOptions } from "../../src/features/reminders/snooze-options.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

function redraw(chat: Chat, runId: number, ctx: BotContext, snoozeMenu = false): void {
  findOccurrence(chat, runId, { orDeleted: true });

  // While the menu is open, a typed time picks from it too.
  if (snoozeMenu) ask(chat, { kind: "time", purpose: { for: "snooze", runId }, choices: [] }, true);
  else if (isMenuOpen(chat)) stopListening(chat);

  redrawRing(chat, runId, { pressed: ctx.msg?.message_id, snoozeMenu });
}

function isMenuOpen(scope: Scope): boolean {
  const body = listeningQuestion(scope)?.body;

  return body?.kind === "time" && body.purpose.for === "snooze";
}

export const rings = new Feature()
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
    if (!option) throw new UserError(phrase("That time has passed. Pick another."));

    snoozeOccurrence(chat, { id, until: option.until });
    redraw(chat, id, ctx);
  });

export function finishRings(chat: Chat, { runIds }: IntentOf<"finishRings">): void {
  const titles = runIds.map((id) => struck(markDone(chat, { id }).task.title));

  // They share one message, so drawing one draws all.
  if (runIds[0]) redrawRing(chat, runIds[0]);
  chat.say(message(lines(...titles.map((title) => t.rich("✔️ Done: {title}", { title })))));
}

export function snoozeRings(chat: Chat, { runIds, reading, closesMenu }: IntentOf<"snoozeRings">): void {
  if (closesMenu) stopListening(chat);
  for (const runId of runIds) chat.say(settleTime(chat, { for: "snooze", runId }, reading));
}
