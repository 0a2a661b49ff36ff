// What "undo" and "actually…" point at: the last thing that this person did.

import { and, desc, eq, gt, isNull, ne, type SQL, sql } from "drizzle-orm";
import type { PauseSpan } from "../../db/shapes/question.ts";
import { changes, questions, runs } from "../../db/tables.ts";
import { HOUR } from "../../time/units.ts";
import { ask } from "../questions/question.ts";
import { isScript, type Scope } from "../scope.ts";
import { recordAnswer } from "./answers.ts";
import type { StoredChange } from "./change.ts";

/** What a setting was before, where it can be undone. */
interface Replaced {
  previousZone?: string | undefined;
  previousPause?: PauseSpan | undefined;
  /** A Done from a private chat, which is on record in that group. */
  inGroup?: [workspaceId: number, bulkId: number] | undefined;
}

/** A change to an item, a Done or Snooze of a run, or a change to the chat's settings. */
export type Act = { at: number } & (
  | { change: StoredChange }
  | { runId: number }
  | ({ isSetting: true } & Replaced)
);

/** Acts that change no item are kept among the questions, as the state of a conversation. */
export const ACTS = sql`${questions.body} ->> '$.kind' = 'act'`;

/** Called for each Done and Snooze. */
export function noteAnswer(scope: Scope, runId: number): void {
  if (scope.bulk) return void recordAnswer(scope, runId);

  // Whoever answered it before can no longer take it back.
  scope.rows(questions).delete(and(ACTS, sql`${questions.body} ->> '$.runId' = ${runId}`));
  noteAct(scope, runId);
}

/** Called for a setting, so that "undo" does not reach past it. A change of zone can be undone. */
export function noteSetting(scope: Scope, previousZone?: string): void {
  noteAct(scope, null, { previousZone });
}

export function notePause(scope: Scope, previousPause: PauseSpan): void {
  noteAct(scope, null, { previousPause });
}

export function noteInGroup(scope: Scope, workspaceId: number, bulkId: number): void {
  noteAct(scope, null, { inGroup: [workspaceId, bulkId] });
}

function noteAct(scope: Scope, runId: number | null, replaced?: Replaced): void {
  if (scope.userId === null || isScript(scope)) return;

  const afterChange = scope.rows(changes).first(undefined, desc(changes.id))?.id ?? 0;
  ask(scope, { kind: "act", runId, afterChange, ...replaced });
}

/** What a rule or a script did in a person's name is not theirs. */
export function ownChanges({ userId }: Scope): SQL | undefined {
  return and(eq(changes.userId, userId ?? 0), isNull(changes.ruleId), ne(changes.caller, "api"));
}

/** The newest of the last hour that still stands. */
export function lastAct(scope: Scope): Act | undefined {
  const userId = scope.userId ?? 0;
  const since = scope.saidAt - HOUR;

  const change = scope
    .rows(changes)
    .first(and(ownChanges(scope), isNull(changes.undoneAt), gt(changes.createdAt, since)), desc(changes.id));

  const later = scope
    .rows(questions)
    .all(and(ACTS, eq(questions.userId, userId), gt(questions.createdAt, since)), { orderBy: [questions.id] })
    .flatMap(({ body, createdAt: at }): Act | [] => {
      if (body.kind !== "act" || body.afterChange < (change?.id ?? 0)) return [];
      if (body.runId === null)
        return {
          isSetting: true,
          previousZone: body.previousZone,
          previousPause: body.previousPause,
          inGroup: body.inGroup,
          at,
        };

      const answer = scope.rows(runs).get(body.runId)?.answer;
      return answer === "done" || answer === "snoozed" ? { runId: body.runId, at } : [];
    });

  return later.at(-1) ?? (change && { change, at: change.createdAt });
}
