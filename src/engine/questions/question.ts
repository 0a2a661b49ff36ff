import { and, desc, eq, gt, type SQL, sql } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { QuestionBody } from "../../db/shapes/question.ts";
import { type Question, questions } from "../../db/tables.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import type { Scope } from "../scope.ts";

export type { Purpose, QuestionBody, SettingKey } from "../../db/shapes/question.ts";

const LISTENS_FOR = 15 * MINUTE;

/** Keeps what a question's buttons need. With `listening`, the person's next message may answer it too. */
export function ask(scope: Scope, body: QuestionBody, listening = false): number {
  const { userId, topicId, now } = scope;
  if (listening) stopListening(scope);

  return scope.rows(questions).insert({ body, listening, userId, topicId, createdAt: now }).id;
}

export function findQuestion<Kind extends QuestionBody["kind"]>(
  scope: Scope,
  id: number,
  kind: Kind,
): Extract<QuestionBody, { kind: Kind }> {
  const body = scope.rows(questions).get(id)?.body;
  if (body?.kind !== kind) throw new UserError(phrase("That is already answered, or too old."));

  return body as Extract<QuestionBody, { kind: Kind }>;
}

/** A question is answered once, and by the person who was asked. */
export function closeQuestion(scope: Scope, id: number): void {
  const question = scope.rows(questions).get(id);
  if (question && question.userId !== scope.userId)
    throw new UserError(phrase("That question is for someone else."));

  scope.rows(questions).delete(eq(questions.id, id));
}

export function listeningQuestion(scope: Scope): Question | undefined {
  const question = scope
    .rows(questions)
    .first(and(listeningTo(scope), gt(questions.createdAt, scope.saidAt - LISTENS_FOR)), desc(questions.id));

  return question?.topicId === scope.topicId ? question : undefined;
}

/** The person's newest question of the last day whose reminder, task or schedule still waits for its time. */
export function unansweredQuestion(scope: Scope): Question | undefined {
  const recent = and(eq(questions.userId, scope.userId ?? 0), gt(questions.createdAt, scope.saidAt - DAY));

  return scope
    .rows(questions)
    .all(recent, { orderBy: [desc(questions.id)] })
    .find(
      ({ body, topicId }) =>
        topicId === scope.topicId &&
        body.kind === "time" &&
        "input" in body.purpose &&
        !body.purpose.input.id,
    );
}

/** Returns whether a question was waiting. Its buttons go on working. */
export function stopListening(scope: Scope): boolean {
  return scope.rows(questions).updateAll(listeningTo(scope), { listening: false }) > 0;
}

/** Returns whether a question was waiting. One that a later bare time could answer is closed for good. */
export function cancelQuestion(scope: Scope): boolean {
  const left = unansweredQuestion(scope);
  const isMeant = left !== undefined && (listeningQuestion(scope) ?? left).id === left.id;
  if (isMeant) closeQuestion(scope, left.id);
  scope.rows(questions).delete(queuedFor(scope));

  return stopListening(scope) || isMeant;
}

/** The questions about this person's pasted lines that are yet to be sent. */
export function queuedFor({ userId, topicId }: Scope): SQL | undefined {
  return and(
    eq(questions.userId, userId ?? 0),
    sql`${questions.topicId} is ${topicId} and ${questions.body} ->> '$.kind' = 'queued'`,
  );
}

function listeningTo(scope: Scope): SQL | undefined {
  return and(eq(questions.userId, scope.userId ?? 0), eq(questions.listening, true));
}

/** What was asked about a message no longer applies once it is edited. */
export function closeQuestionsAbout(scope: Scope, messageId: number): void {
  const { body } = questions;
  const source = sql`coalesce(${body} ->> '$.purpose.input.sourceMessageId', ${body} ->> '$.request.source.messageId')`;

  scope.rows(questions).delete(sql`${source} = ${messageId}`);
}
