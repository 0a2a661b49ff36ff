// All that a sender learns of the recipient's chat. Why a ring did not arrive is the recipient's business.
import { desc, eq } from "drizzle-orm";
import { outbox, type Run, runs, type Task } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { breakAt } from "../../engine/timers/breaks.ts";
import { type Consent, consentOf } from "./consent.ts";
import { chatOf } from "./others.ts";
import { deliveredAt, timedRunsOf, twinOf } from "./twins.ts";

export const OUTCOMES = ["sending", "undelivered", "delivered", "snoozed", "skipped", "done"] as const;

export interface Outcome {
  is: (typeof OUTCOMES)[number];
  dueAt: number;
  /** When it was delivered or done, or until when it is snoozed. */
  at: number | null;
}

export function consentFor(scope: Scope, { sentTo }: Task): Consent {
  return sentTo ? consentOf(scope, scope.workspace.chatId, sentTo.id, "reminders") : "none";
}

/** Known only while they agree. */
export function zoneOfRecipient(scope: Scope, userId: number): string | null {
  const isAgreed = consentOf(scope, scope.workspace.chatId, userId, "reminders") === "agreed";

  return (isAgreed && chatOf(scope, userId)?.workspace.timezone) || null;
}

/** Of the latest times, newest first. None once the agreement has ended, as the copy may ring on. */
export function outcomesOf(scope: Scope, task: Task, limit: number): Outcome[] {
  const copy = consentFor(scope, task) === "agreed" && twinOf(scope, task);
  if (!copy) return [];

  return copy.scope
    .rows(runs)
    .all(timedRunsOf(copy.task), { orderBy: [desc(runs.id)], limit })
    .map((run) => ({ dueAt: run.scheduledAt, ...outcomeOf(copy.scope, copy.task, run) }));
}

/** Nothing, if a single time has been moved since it rang. */
export function lastOutcome(scope: Scope, task: Task): Outcome | undefined {
  const [last] = outcomesOf(scope, task, 1);

  return task.timing.kind === "once" && task.timing.at !== last?.dueAt ? undefined : last;
}

function outcomeOf(theirs: Scope, copy: Task, run: Run): Omit<Outcome, "dueAt"> {
  if (run.answer === "done") return { is: "done", at: run.answeredAt };
  if (run.answer === "snoozed") return { is: "snoozed", at: run.snoozedUntil };
  if (run.answer === "skipped" || breakAt(copy, run.scheduledAt)) return { is: "skipped", at: null };

  const at = run.status === "skipped" ? null : deliveredAt(theirs, run);
  if (at !== null) return { is: "delivered", at };

  const ring = theirs.rows(outbox).first(eq(outbox.runId, run.id));
  const isOwed = ring?.status === "sending" || (ring?.status === "owed" && ring.notBefore === null);

  return { is: isOwed && theirs.workspace.state === "active" ? "sending" : "undelivered", at: null };
}
