import { mapText, type Wording } from "../../base/text/t.ts";
import { type Run, runs } from "../../db/tables.ts";
import { MINUTE, SECOND } from "../../time/units.ts";
import type { Scope } from "../scope.ts";
import { setTimer } from "../timers/timers.ts";

export const RETRY_DELAYS = [10 * SECOND, MINUTE, 5 * MINUTE];
export const MOST_ATTEMPTS = RETRY_DELAYS.length + 1;

/** Sets the next try, or fails the run when it has had them all or another is `pointless`. */
export function recordError(scope: Scope, run: Run, error: Wording, pointless = false): void {
  const delay = pointless ? undefined : RETRY_DELAYS[run.attempts - 1];
  const updated = scope
    .rows(runs)
    .update(run.id, { status: "retrying", errors: [...run.errors, mapText(error, scope.core.redact)] });

  if (delay === undefined) recordFailure(scope, updated);
  else setTimer(scope, "retry", run.id, scope.now + delay);
}

export function recordFailure(scope: Scope, run: Run): void {
  scope.rows(runs).update(run.id, { status: "failed", firedOn: null, endedAt: scope.now });
  scope.core.features.runs[run.subject].afterFailure?.(scope, run);
}
