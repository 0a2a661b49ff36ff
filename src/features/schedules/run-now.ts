import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { type Run, runs } from "../../db/tables.ts";
import { refuseDoublePress } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { setTimer } from "../../engine/timers/timers.ts";

/** Refuses Run now while a run is under way. One that failed and only waits for its next try gives way. */
export function clearForRunNow(scope: Scope, unfinished: Run[], lastByHand: Run | undefined): void {
  if (unfinished.some(({ status }) => status !== "retrying"))
    throw new UserError(phrase("It is already running."), { kind: "conflict" });
  if (unfinished.length === 0) refuseDoublePress(scope, lastByHand);

  for (const run of unfinished) stopRetrying(scope, run);
}

/** Its failure is not announced, since the run that takes its place reports how things stand now. */
export function stopRetrying(scope: Scope, run: Run): void {
  setTimer(scope, "retry", run.id, null);
  scope.rows(runs).update(run.id, { status: "failed", firedOn: null, endedAt: scope.now });
}
