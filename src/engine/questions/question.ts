import { and, desc, eq, gt, type SQL, sql } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import type { Attachment } from "../../base/text/attachment.ts";
import { type Question, questions } from "../../db/tables.ts";
import type { ReminderInput } from "../../features/reminders/operations.ts";
import type { RuleInput } from "../../features/rules/operations.ts";
import type { ScheduleInput } from "../../features/schedules/operations.ts";
import type { TaskField } from "../../features/tasks/cards/task-actions.ts";
import type { TaskInput } from "../../features/tasks/operations.ts";
import type { Choice, Known } from "../../language/time/reading.ts";
import { MINUTE } from "../../time/units.ts";
import type { Scope } from "../scope.ts";

/** What a time is wanted for. */
export type Purpose =
  | { for: "reminder"; input: ReminderInput }
  | { for: "schedule"; input: ScheduleInput }
  | { for: "task"; input: TaskInput }
  | { for: "rule"; input: RuleInput }
  | { for: "followUp"; taskId: number }
  | { for: "snooze"; runId: number }
  | { for: "pause" };

export type SettingKey =
  | "quietHours"
  | "lateLimitHours"
  | "workingHours"
  | "dailyCap"
  | "default"
  | "morning"
  | "afternoon"
  | "evening"
  | "tonight"
  | "endOfDay";

export type QuestionBody =
  /** A choice that is a string is a phrase, read when it is picked. A typed answer completes `known`. */
  | { kind: "time"; purpose: Purpose; choices: (Choice | string)[]; known?: Known | undefined }
  /** Text that may be meant as a reminder or as a note. */
  | { kind: "unsorted"; text: string; messageId: number | null; attachment?: Attachment | null | undefined }
  | { kind: "confirm"; tool: string; args: Record<string, unknown> }
  | { kind: "reminderTitle"; taskId: number }
  | { kind: "taskField"; taskId: number; field: TaskField }
  | { kind: "money"; data: Record<string, unknown> }
  | { kind: "noteText"; noteId: number }
  | { kind: "feedFilter"; feedId: number }
  | { kind: "pluginSetting"; type: string; key: string }
  /** The menu sends a command bare, so what it needs comes next. */
  | { kind: "argument"; command: string }
  /** For "undo": a Done or Snooze, or with no run a setting. `afterChange` is the newest change before it. */
  | { kind: "act"; runId: number | null; afterChange: number }
  | { kind: "zone" }
  | { kind: "setting"; key: SettingKey }
  /** Holds the words for the list's page buttons, which have no room for them. */
  | { kind: "search"; query: string; vector?: number[] | undefined };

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
  if (body?.kind !== kind) throw new UserError("That is already answered, or too old.");

  return body as Extract<QuestionBody, { kind: Kind }>;
}

/** A question is answered once, and by the person who was asked. */
export function closeQuestion(scope: Scope, id: number): void {
  const question = scope.rows(questions).get(id);
  if (question && question.userId !== scope.userId) throw new UserError("That question is for someone else.");

  scope.rows(questions).delete(eq(questions.id, id));
}

export function listeningQuestion(scope: Scope): Question | undefined {
  const question = scope
    .rows(questions)
    .first(and(listeningTo(scope), gt(questions.createdAt, scope.saidAt - LISTENS_FOR)), desc(questions.id));

  return question?.topicId === scope.topicId ? question : undefined;
}

/** Returns whether a question was waiting. Its buttons go on working. */
export function stopListening(scope: Scope): boolean {
  return scope.rows(questions).updateAll(listeningTo(scope), { listening: false }) > 0;
}

function listeningTo(scope: Scope): SQL | undefined {
  return and(eq(questions.userId, scope.userId ?? 0), eq(questions.listening, true));
}

/** What was asked about a message no longer applies once it is edited. */
export function closeQuestionsAbout(scope: Scope, messageId: number): void {
  scope.rows(questions).delete(sql`${questions.body} ->> '$.purpose.input.sourceMessageId' = ${messageId}`);
}
