// What "undo" and "actually…" point at: the last thing that this person did.
import { and, desc, eq, gt, isNull, notLike, or, type SQL, sql } from "drizzle-orm";
import { changes, questions, runs } from "../db/tables.ts";
import { ask } from "../questions/question.ts";
import { HOUR } from "../time/units.ts";
import { isScript, type Scope } from "../workspaces/scope.ts";

export type StoredChange = typeof changes.$inferSelect;

/** A change to an item, or a Done or Snooze, which belongs to a run and is not among the changes. */
export type Act = { at: number } & ({ change: StoredChange } | { runId: number });

/** They are kept among the questions, as the state of a conversation. */
export const ACTS = sql`${questions.body} ->> '$.kind' = 'answered'`;

/** Called for each Done and Snooze. */
export function noteAnswer(scope: Scope, runId: number): void {
  // Whoever answered it before can no longer take it back.
  scope.rows(questions).delete(and(ACTS, sql`${questions.body} ->> '$.runId' = ${runId}`));
  if (scope.userId === null || isScript(scope)) return;

  const afterChange = scope.rows(changes).first(undefined, desc(changes.id))?.id ?? 0;
  ask(scope, { kind: "answered", runId, afterChange });
}

/** What a rule or a script did in a person's name is not theirs. */
export function ownChanges({ userId }: Scope): SQL | undefined {
  const isByHand = or(isNull(changes.via), notLike(changes.via, "the API%"));

  return and(eq(changes.userId, userId ?? 0), isNull(changes.ruleId), isByHand);
}

/** The newest of the last hour that still stands. */
export function lastAct(scope: Scope): Act | undefined {
  const userId = scope.userId ?? 0;
  const since = scope.saidAt - HOUR;

  const change = scope
    .rows(changes)
    .first(and(ownChanges(scope), isNull(changes.undoneAt), gt(changes.createdAt, since)), desc(changes.id));

  const answer = scope
    .rows(questions)
    .all(and(ACTS, eq(questions.userId, userId), gt(questions.createdAt, since)))
    .flatMap(({ body, createdAt }) =>
      body.kind === "answered" && body.afterChange >= (change?.id ?? 0)
        ? { runId: body.runId, at: createdAt }
        : [],
    )
    .findLast(({ runId }) => ["done", "snoozed"].includes(scope.rows(runs).get(runId)?.answer ?? ""));

  return answer ?? (change && { change, at: change.createdAt });
}
