import { UserError } from "../../base/errors.ts";
import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, italic, lines } from "../../base/text/rich.ts";
import { phrase, t, translatable, translate } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { ask, closeQuestion, findQuestion, type Purpose } from "../../engine/questions/question.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { withoutEndOfDay } from "../../features/tasks/deadlines.ts";
import { readTime } from "../../language/index.ts";
import type { Choice, Known, TimeReading } from "../../language/time/reading.ts";
import { chooseTime, dismissQuestion, keepAsNote } from "../actions.ts";
import { rememberAnswer } from "../workspace/operations.ts";
import { applyTime } from "./apply-time.ts";
import { contextFor, inDays } from "./typed-time.ts";

/** Acts on a time that is understood, and asks about any other. */
export function settleTime(scope: Scope, purpose: Purpose, reading: TimeReading): Message {
  if (reading.kind === "understood") return applyTime(scope, purpose, reading, reading.alternative);

  const known = "input" in purpose ? reading.known : undefined;
  if (reading.kind === "question")
    return askTime(scope, purpose, asking(reading.question), reading.choices, known);

  const choices = (known && reading.choices) ?? USUAL_DAYS[purpose.for];

  return askTime(scope, purpose, asking(reading.reason), choices, known);
}

const asking = (problem: string): string =>
  /[?？؟]/.test(problem) ? problem : t("{problem} When should it be?", { problem });

export const USUAL_DAYS: Partial<Record<Purpose["for"], string[]>> = {
  task: [translatable("Today"), translatable("Tomorrow"), translatable("In a week")],
  followUp: [translatable("Tomorrow"), translatable("In 3 days"), translatable("In a week")],
};

function noTime(purpose: Purpose): Choice[] {
  if (purpose.for !== "task" && purpose.for !== "followUp") return [];

  return [{ label: purpose.for === "task" ? t("No deadline") : t("No follow-up"), timing: { kind: "none" } }];
}

export function hintFor({ workspace }: Scope, hasChoices: boolean): string {
  if (workspace.isGroup)
    return hasChoices
      ? t("Pick one, or reply to this with a time such as “Friday 6pm”.")
      : t("Please reply to this with a time such as “Friday 6pm”.");

  return hasChoices
    ? t("Pick one, or type a time such as “Friday 6pm”.")
    : t("Please type a time such as “Friday 6pm”.");
}

export function askTime(
  scope: Scope,
  purpose: Purpose,
  question: string,
  offered: (Choice | string)[] = [],
  known?: Known,
): Message {
  const choices = [...offered, ...noTime(purpose)];
  const id = ask(scope, { kind: "time", purpose, choices, known }, true);
  const isNew = "input" in purpose && purpose.input.id === undefined;
  const title = purpose.for === "reminder" || purpose.for === "task" ? purpose.input.title : undefined;

  const hint = hintFor(scope, choices.length > 0);
  const timings = choices.flatMap((choice) => (typeof choice === "string" ? [] : choice.timing));
  const worded = (text: string): string =>
    purpose.for === "task" ? withoutEndOfDay(text, timings, timeContext(scope)) : text;
  const labels = choices.map((choice) =>
    worded(typeof choice === "string" ? translate(choice) : choice.label),
  );
  const buttons = labels.map((label, index) => chooseTime.button(label, id, index));
  const width = labels.some((label) => label.length > 18) ? 1 : 2;

  const card = message(
    lines(
      title && bold(oneLine(title, 200)),
      `❓ ${worded(question)}`,
      italic(isNew ? t("Not set yet. {hint}", { hint }) : hint),
    ),
    ...inRows(buttons, width),
    [
      isNew && purpose.for === "reminder" && Boolean(title) && keepAsNote.button(t("Keep as a note"), id),
      dismissQuestion.button(t("Cancel"), id),
    ],
  );

  // The reply opens for all members, so it is kept for where no button will do.
  return { ...card, opensReply: scope.workspace.isGroup && choices.length === 0 };
}

/** Ready answers for a question that came with none. They stay words, so "In 1 hour" counts from the press. */
export function suggestTimes(
  scope: Scope,
  phrases = [translatable("In 1 hour"), translatable("This evening"), translatable("Tomorrow morning")],
): string[] {
  return phrases.filter((words) => readTime(words, timeContext(scope)).kind === "understood");
}

export function pickTime(scope: Scope, questionId: number, index: number): Message {
  const { purpose, choices } = findQuestion(scope, questionId, "time");
  const choice = choices[index];
  if (!choice) throw new UserError(phrase("That button is out of date."));

  closeQuestion(scope, questionId);
  if (typeof choice === "string") {
    const context = { ...contextFor(scope, purpose), now: scope.now };

    return settleTime(scope, purpose, inDays(purpose, readTime(choice, context), choice, context));
  }
  if (choice.dateOrder) rememberAnswer(scope, { dateOrder: choice.dateOrder });

  return applyTime(scope, purpose, choice);
}
