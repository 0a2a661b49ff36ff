// A message of several lines gets one receipt. Its questions come one at a time, so a typed answer has one meaning.
import { and, eq, gt, type SQL } from "drizzle-orm";
import { orRefusal, UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { lines, quote, type Rich } from "../../base/text/rich.ts";
import { t, word } from "../../base/text/t.ts";
import { clip } from "../../base/text/words.ts";
import { type Question, questions } from "../../db/tables.ts";
import { together } from "../../engine/changes/together.ts";
import { listeningQuestion, type QuestionBody, queuedFor } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import { DAY } from "../../time/units.ts";
import { bulkReceipt, named } from "./receipt.ts";

export interface Line {
  text: string;
  /** What the receipt calls it, if not by its text. */
  title?: string | undefined;
  /** Does what the line asks, and returns the replies that it would get alone. A question comes last. */
  settle(): Message[];
}

/** A refused line is rolled back and named, so that the other lines are still set. */
export function settleLines(scope: Scope, all: Line[]): Message[] {
  const [only, other] = all;
  if (!only) return [];
  if (!other) {
    const outcome = attempt(scope, only);

    return outcome instanceof UserError ? [message(warning(only, outcome))] : outcome;
  }

  const warnings: Rich[] = [];
  const asked: string[] = [];
  const already: string[] = [];
  let first: Question | undefined;

  const { bulkId } = together(scope, ({ changeIds }) => {
    for (const line of all) {
      const [changed, earlier] = [changeIds.length, listeningQuestion(scope)?.id];
      const outcome = attempt(scope, line);
      const question = listeningQuestion(scope);

      if (outcome instanceof UserError) {
        warnings.push(warning(line, outcome));
      } else if (question && question.id !== earlier) {
        enqueue(scope, question, outcome.at(-1) ?? message(""));
        asked.push(line.title || line.text);
        first ??= question;
      } else if (changeIds.length === changed) {
        already.push(line.title || line.text);
      }
    }
  });

  const remarks = [
    ...warnings,
    already.length > 0 && t("Already set: {names}", { names: named(already) }),
    asked.length > 0 &&
      t(
        "❓ {count, plural, one {One needs an answer: {names}} other {# need an answer, one at a time: {names}}}",
        {
          count: asked.length,
          names: named(asked),
        },
      ),
  ];
  const summary =
    bulkId === null ? message(lines(...remarks)) : bulkReceipt(scope, { bulkId, refused: [] }, ...remarks);

  return [summary, ...(first ? nextQuestion(scope, eq(questions.id, first.id)) : [])];
}

function attempt(scope: Scope, line: Line): Message[] | UserError {
  return orRefusal(() => scope.core.transaction(line.settle));
}

function warning({ text }: Line, { wording }: UserError): Rich {
  return lines(`⚠️ ${word(wording)}`, t("This one is not set:"), quote(clip(text, 200)));
}

/** The row keeps its id, which the card's buttons carry, and its fields, so that editing the message closes it. */
function enqueue(scope: Scope, { id, body }: Question, card: Message): void {
  scope
    .rows(questions)
    .set(id, { body: { ...body, kind: "queued", card, was: body.kind }, listening: false });
}

/** The next question about the person's pasted lines, unless one is still open. */
export function nextQuestion(scope: Scope, among?: SQL): Message[] {
  if (listeningQuestion(scope)) return [];

  const next = scope
    .rows(questions)
    .first(and(queuedFor(scope), gt(questions.createdAt, scope.saidAt - DAY), among), questions.id);
  if (next?.body.kind !== "queued") return [];

  const { card, was = "time", ...fields } = next.body;
  const body = { ...fields, kind: was } as QuestionBody;
  scope.rows(questions).set(next.id, { body, listening: true, createdAt: scope.now });

  return [card];
}
