import { UserError } from "../../src/base/errors.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { dotted, lines, paragraphs } from "../../src/base/text/rich.ts";
import { phrase, t, word } from "../../src/base/text/t.ts";
import { undoAll } from "../../src/chat/bulk/actions.ts";
import { hasListSinceRing } from "../../src/chat/bulk/numbered.ts";
import { askWhichIsDone } from "../../src/chat/edits/apply.ts";
import { settleTime } from "../../src/chat/questions/time.ts";
import { together } from "../../src/engine/changes/together.ts";
import { contentsWithRun } from "../../src/engine/outbox/sent.ts";
import { ask, listeningQuestion, stopListening } from "../../src/engine/questions/question.ts";
import { findOccurrence, type Occurrence } from "../../src/engine/runs/occurrence.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { alreadyDone } from "../../src/features/log/cards/who.ts";
import * as actions from "../../src/features/reminders/actions.ts";
import { markDone, reopenOccurrence, snoozeOccurrence } from "../../src/features/reminders/answers.ts";
import { about, doneRingLine } from "../../src/features/reminders/cards/reminders.ts";
import { isOpen } from "../../src/features/reminders/cards/ring-buttons.ts";
import { type RingView, ringsIn, wontRing } from "../../src/features/reminders/cards/rings.ts";
import { redrawRing } from "../../src/features/reminders/redraw.ts";
import { snoozeEnd } from "../../src/features/reminders/snooze-options.ts";
import { readDone } from "../../src/language/index.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import { repeats } from "../../src/time/occurrences.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { repliedTo } from "../said.ts";

function redraw(chat: Chat, runId: number, ctx: BotContext, view: RingView = {}): void {
  findOccurrence(chat, runId, { orDeleted: true });

  // While the menu is open, a typed time picks from it too.
  if (view.choosingFor) ask(chat, { kind: "time", purpose: { for: "snooze", runId }, choices: [] }, true);
  else if (isMenuOpen(chat)) stopListening(chat);

  redrawRing(chat, runId, { pressed: ctx.msg?.message_id, ...view });
}

function isMenuOpen(scope: Scope): boolean {
  const body = listeningQuestion(scope)?.body;

  return body?.kind === "time" && body.purpose.for === "snooze";
}

/** Answers each ring of the message that is still open. They are one bulk, so a typed "undo" takes back all. */
function answerAll(chat: Chat, runId: number, ctx: BotContext, answer: (id: number) => unknown): void {
  const open = [...ringsIn(chat, contentsWithRun(chat, runId)).entries()].filter(([, ring]) => isOpen(ring));
  // A second tap must not take away the Undo of the first.
  if (open.length === 0) throw new UserError(phrase("None of these is still open."));

  together(chat, () => {
    for (const [, { run }] of open) answer(run.id);
  });
  redraw(chat, runId, ctx, { answered: open.reduce((bits, [index]) => bits | (1 << index), 0) });
}

export const rings = new Feature()
  .onPress(actions.ringDone, (chat, [id], ctx) => {
    const { origin } = findOccurrence(chat, id);
    if (origin.answer === "done") chat.toast(word(alreadyDone(chat, origin)));

    markDone(chat, { id });
    redraw(chat, id, ctx);
  })
  .onPress(actions.ringUndo, (chat, [id], ctx) => {
    reopenOccurrence(chat, { id });
    redraw(chat, id, ctx);
  })
  .onPress(actions.ringBack, (chat, [id], ctx) => redraw(chat, id, ctx))
  .onPress(actions.ringSnoozeMenu, (chat, [id], ctx) => redraw(chat, id, ctx, { choosingFor: id }))
  .onPress(actions.ringSnooze, (chat, [id, key], ctx) => {
    snoozeOccurrence(chat, { id, until: snoozeEnd(chat, key) });
    redraw(chat, id, ctx);
  })
  .onPress(actions.ringAllDone, (chat, [runId], ctx) =>
    answerAll(chat, runId, ctx, (id) => markDone(chat, { id })),
  )
  .onPress(actions.ringAllSnooze, (chat, [runId, key], ctx) => {
    const until = snoozeEnd(chat, key);

    answerAll(chat, runId, ctx, (id) => snoozeOccurrence(chat, { id, until }));
  })
  .onPress(actions.ringAllUndo, (chat, [runId, answered], ctx) => {
    for (const [index, { run, task }] of ringsIn(chat, contentsWithRun(chat, runId)).entries()) {
      if (answered & (1 << index) && task.deletedAt === null) reopenOccurrence(chat, { id: run.id });
    }
    redraw(chat, runId, ctx);
  });

export function finishRings(chat: Chat, { runIds }: IntentOf<"finishRings">, ctx: BotContext): void {
  const answersWhich = listeningQuestion(chat)?.body.kind === "whichRing";
  if (answersWhich) stopListening(chat);

  // A reply says which ring it is about.
  const [only, other] = repliedTo(ctx.message) ? [] : runIds;
  if (only && !answersWhich && readDone(ctx.said.text)?.fitsAnyList && hasListSinceRing(chat, only))
    throw new UserError(
      phrase("Which list do you mean? I changed nothing. Send that again as a reply to it."),
    );

  const question = only && !other && askWhichIsDone(chat, only);
  if (question) {
    chat.say(question);
    return;
  }

  // "All done" speaks of what is due, and must not cancel a ring that was only warned of beside it.
  const due = runIds.filter((id) => findOccurrence(chat, id).origin.aheadOf === null);
  const meant = due.length > 0 ? due : runIds;
  const finish = (): Occurrence[] => meant.map((id) => markDone(chat, { id }));
  // A single one has its Undo on the ring.
  const { bulkId, result: done } =
    meant.length > 1 ? together(chat, finish) : { bulkId: null, result: finish() };

  // Drawing one ring draws all of its message.
  const byMessage = new Map(
    runIds.toReversed().map((id) => [contentsWithRun(chat, id)[0]?.row.messageId, id]),
  );
  for (const id of byMessage.values()) redrawRing(chat, id);

  const [first, second] = done;
  const card = message(
    lines(...done.map((rung) => dotted(doneRingLine(chat, rung), wontRing(chat, rung.origin)))),
    [bulkId !== null && undoAll.button(t("Undo"), bulkId)],
  );
  chat.say(first && !second && repeats(first.task.timing) ? about(first.task, card) : card);
}

export function snoozeRings(chat: Chat, { runIds, reading, closesMenu }: IntentOf<"snoozeRings">): void {
  if (closesMenu) stopListening(chat);

  const snooze = (): Message[] => runIds.map((runId) => settleTime(chat, { for: "snooze", runId }, reading));
  if (runIds.length === 1 || reading.kind !== "understood" || reading.alternative) {
    chat.say(...snooze());
    return;
  }

  const { bulkId, result } = together(chat, snooze);
  chat.say(message(paragraphs(...result), [bulkId !== null && undoAll.button(t("Undo"), bulkId)]));
}
