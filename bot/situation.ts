import { eq } from "drizzle-orm";
import type { Message } from "grammy/types";
import { chooseTime, dismissQuestion } from "../src/chat/actions.ts";
import { fitsQuestion } from "../src/chat/agenda/item-answers.ts";
import { modelAwaitsAnswer } from "../src/chat/assistant/turns.ts";
import { requestContext } from "../src/chat/people/whom.ts";
import { textAnswer } from "../src/chat/questions/answers.ts";
import { justAsked, onYes } from "../src/chat/questions/confirmation.ts";
import { readAnswer } from "../src/chat/questions/typed-answer.ts";
import { readTimeFor } from "../src/chat/questions/typed-time.ts";
import { calendarLookups } from "../src/chat/requests/calendars.ts";
import { readReminderLines } from "../src/chat/requests/lines.ts";
import { listLookups } from "../src/chat/requests/lists.ts";
import { itemLookups } from "../src/chat/requests/lookups.ts";
import {
  doneRing,
  justSnoozed,
  lastRung,
  lastSet,
  readChange,
  ringsOf,
  stillRinging,
  stillWaiting,
  targetOf,
} from "../src/chat/requests/targets.ts";
import { watchesOf } from "../src/chat/requests/watches.ts";
import { positionsNamed } from "../src/chat/requests/which.ts";
import { notes, type Question, questions, type Schedule, schedules, tasks } from "../src/db/tables.ts";
import { ringJustSent, subjectOfMessage } from "../src/engine/outbox/sent.ts";
import { listeningQuestion, unansweredQuestion } from "../src/engine/questions/question.ts";
import { readingContext, type Scope } from "../src/engine/scope.ts";
import { readTime } from "../src/language/index.ts";
import type { OpenQuestion, Situation } from "../src/language/intent/situation.ts";
import type { ReminderLine } from "../src/language/intent.ts";
import { mediaOf } from "./content.ts";
import type { BotContext } from "./context.ts";
import { shownValues } from "./feature.ts";
import { agreementLookups } from "./features/agreements.ts";
import { isDataFile } from "./features/imports.ts";
import { repliedTo } from "./said.ts";
import { linkInView, subjectOf } from "./source.ts";

/** Describes a message and its chat to the readers of intents, which know neither Telegram nor the database. */
export function situationOf(ctx: BotContext, hasModel: boolean): Situation {
  const scope = ctx.scope();
  const context = requestContext(scope);
  const replied = repliedTo(ctx.message);
  let watches: Schedule[] | undefined;
  let reminders: ReminderLine[] | undefined;

  return {
    context,
    company: context.company,
    hasModel,
    jobs: scope.core.jobTypes,
    isTyped: Boolean(ctx.message?.text),
    isLocation: ctx.message?.location !== undefined,
    file: fileIn(ctx.message),
    replied: replied ? contentsOf(scope, replied.message_id) : null,
    question: questionFor(scope, replied),
    confirmationId: confirmationFor(scope, replied),

    ...agreementLookups(scope, ctx),
    ...itemLookups(scope, replied?.message_id),
    calendars: calendarLookups(scope, replied?.message_id),
    lists: listLookups(scope, replied?.message_id),
    reminders: () => (reminders ??= readReminderLines(ctx.said.text, context, false)),
    hasSubject: () => subjectOf(scope, ctx) !== null,
    linkInView: () => linkInView(scope, ctx),
    watches: () => (watches ??= watchesOf(scope)),
    fitsQuestion: (query) => fitsQuestion(scope, query),
    modelAwaitsAnswer: () => modelAwaitsAnswer(scope),
    earlierQuestion() {
      const question = unansweredQuestion(scope);

      return question ? describe(scope, question) : null;
    },
    lastRung: () => lastRung(scope),
    justRung: (orEarlier) => ringsOf(scope, ringJustSent(scope, orEarlier)),
    stillRinging: () => stillRinging(scope),
    stillWaiting: () => stillWaiting(scope),
    doneRing: (taskId) => doneRing(scope, taskId),
    justSnoozed: () => justSnoozed(scope),
    lastSet: () => lastSet(scope),
    readSnooze: (runId, words) => readTimeFor(scope, { for: "snooze", runId }, words),
    readChange: (target, words) => readChange(scope, target, words),
  };
}

function fileIn(sent: Message | undefined): Situation["file"] {
  if (!sent || sent.voice || sent.sticker || !mediaOf(sent)) return null;

  return isDataFile(sent.document?.file_name ?? "") ? "data" : "other";
}

function contentsOf(scope: Scope, messageId: number): Situation["replied"] {
  const subject = subjectOfMessage(scope, messageId);
  const item =
    subject?.kind === "task"
      ? scope.rows(tasks).get(subject.id)
      : subject?.kind === "schedule"
        ? scope.rows(schedules).get(subject.id)
        : undefined;
  const note =
    subject?.kind === "note" ? subject : scope.rows(notes).first(eq(notes.sourceMessageId, messageId));

  return {
    rings: ringsOf(scope, messageId),
    item: item?.deletedAt === null ? targetOf(item) : undefined,
    noteId: note?.id,
  };
}

/**
 * A reply to a question answers that one, however old it is. If it is someone else's or is
 * already answered, the operation says so, and the answer is not mistaken for a new request.
 */
function questionFor(scope: Scope, replied: Message | undefined): OpenQuestion | null {
  const listening = listeningQuestion(scope);
  const waiting = listening ? describe(scope, listening) : null;

  const buttons = [...shownValues(replied, dismissQuestion), ...shownValues(replied, chooseTime)];
  const [id, another] = new Set(buttons.map(([questionId]) => questionId));
  if (id === undefined || another !== undefined) return waiting;

  const stored = scope.rows(questions).get(id);
  if (!stored) return waiting ?? { wants: "time", id, read: (text) => readTime(text, readingContext(scope)) };

  // The other kinds stay stored after their answer, so only a waiting one counts.
  const asked = describe(scope, stored);
  return asked && ["time", "text", "person", "item"].includes(asked.wants) ? asked : waiting;
}

/** A reply answers only the question that it replies to. */
function confirmationFor(scope: Scope, replied: Message | undefined): number | undefined {
  const [[shownId = 0] = []] = shownValues(replied, dismissQuestion);
  const question = replied ? scope.rows(questions).get(shownId) : justAsked(scope)[0];

  return question && onYes(question) ? question.id : undefined;
}

function describe(scope: Scope, question: Question): OpenQuestion | null {
  const { id, body } = question;

  switch (body.kind) {
    case "time": {
      const snoozes = body.purpose.for === "snooze" ? body.purpose.runId : undefined;

      return { wants: "time", id, snoozes, read: (text) => readAnswer(scope, body, text) };
    }
    case "which":
      return {
        wants: "item",
        id,
        count: body.items.length,
        named: (words) => positionsNamed(scope, body.items, words),
      };
    case "whichRing":
      return { wants: "ring" };
    case "argument":
      return { wants: "argument", command: body.command };
    case "money":
      return { wants: body.data.field === "amount" ? "amount" : "currency", id };
    case "who":
      return { wants: "person", id };
    case "zone":
      return { wants: "zone", id };
    default:
      return textAnswer(question, "") && { wants: "text", id };
  }
}
