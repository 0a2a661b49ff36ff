import { and, gt, isNull } from "drizzle-orm";
import { orRefusal, UserError } from "../../base/errors.ts";
import type { Steps } from "../../base/steps.ts";
import { phrase } from "../../base/text/t.ts";
import { changes, runs } from "../../db/tables.ts";
import { answerIn } from "../../engine/changes/answers.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import { changesOf } from "../../engine/changes/items.ts";
import {
  bulkUnderWay,
  changesOfBulk,
  markFinished,
  markUnderWay,
  runBulk,
  unansweredBulks,
} from "../../engine/changes/long-bulk.ts";
import { CHANGED_SINCE, undoChange } from "../../engine/changes/undo.ts";
import type { Core } from "../../engine/core.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { patiently } from "../../engine/patience.ts";
import { setAnswer } from "../../engine/runs/answering.ts";
import { inWorkspace, type Scope } from "../../engine/scope.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { reopenOccurrence } from "../../features/reminders/answers.ts";
import { redrawRings } from "./rings.ts";

export interface Undone {
  restored: StoredChange[];
  /** Those whose item has been changed since. */
  left: StoredChange[];
}

export const undoBulk = defineOperation("bulk.undo", byId, (scope, { id }): Undone => {
  const all = changesOfBulk(scope, id);
  // What this same request took back before a crash belongs on its receipt.
  const since = bulkUnderWay(scope) === id ? scope.saidAt : Infinity;
  const standing = all.filter(({ undoneAt }) => undoneAt === null || undoneAt >= since);
  if (all.length === 0) throw new UserError(phrase("That is too old to undo."));
  if (standing.length === 0) throw new UserError(phrase("That is already undone."));

  const undone = runBulk(scope, standing.length, function* (isLong): Steps<Undone & { bulkId: number }> {
    const { restored, left }: Undone = { restored: [], left: [] };
    if (isLong) markUnderWay(scope, id);

    for (const change of standing.toReversed()) {
      const outcome =
        change.undoneAt === null && orRefusal(() => scope.core.transaction(() => takeBack(scope, change)));

      (outcome instanceof UserError ? left : restored).push(change);
      yield;
    }

    return { bulkId: id, restored: restored.reverse(), left: left.reverse() };
  });

  redrawRings(scope, undone.restored);
  return undone;
});

/** Takes back each bulk that a crash left half made for a script or a browser. A half-made Undo is thereby finished. */
export async function undoUnanswered(core: Core): Promise<void> {
  for (const { workspaceId, bulkId } of unansweredBulks(core)) {
    const undo = (scope: Scope): void => {
      orRefusal(() => undoBulk(scope, { id: bulkId }));
      markFinished(scope, bulkId);
    };

    await patiently(() => inWorkspace(core, workspaceId, undo, { caller: "api" }));
  }
}

function takeBack(scope: Scope, change: StoredChange): void {
  const answer = answerIn(change);
  if (!answer) return void undoChange(scope, change);

  const run = scope.rows(runs).get(answer.runId);
  const later = and(changesOf("task", change.itemId), gt(changes.id, change.id), isNull(changes.undoneAt));
  const stands =
    answer.snoozedUntil === null
      ? run?.answer === "done"
      : run?.answer === "snoozed" && run.snoozedUntil === answer.snoozedUntil;
  const isOpen = run?.answer === null;
  if (!run || !(isOpen || stands) || scope.rows(changes).count(later) > 0) throw new UserError(CHANGED_SINCE);

  const { origin } = reopenOccurrence(scope, run);
  scope.rows(changes).set(change.id, { undoneAt: scope.now });

  // One that was snoozed when it was marked done still comes back at the end of its snooze.
  const { answer: given, snoozedUntil } = run;
  if (given === "done" && snoozedUntil !== null && snoozedUntil > scope.now) {
    setAnswer(scope, origin, "snoozed", { snoozedUntil });
    setTimer(scope, "again", run.id, snoozedUntil);
  }
}
