import { phrase } from "../../base/text/t.ts";
import { type FeedRow, feeds, type Run, runs, type Schedule, schedules } from "../../db/tables.ts";
import { whyUnavailable } from "../../engine/plugins/settings.ts";
import { MOST_ATTEMPTS, recordFailure } from "../../engine/runs/retries.ts";
import { skipRun } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { isTooLate, reportMissed } from "./firing.ts";
import { whyTooSoon } from "./interval.ts";

export interface Claim {
  scope: Scope;
  run: Run;
  /** Both are null for upkeep. */
  schedule: Schedule | null;
  feed: FeedRow | null;
}

/** Marks a run as under way, unless it has ended, or should be skipped after what happened while it was queued. */
export function claimRun(scope: Scope, runId: number): Claim | null {
  const run = scope.rows(runs).get(runId);
  if (run?.status !== "queued" && run?.status !== "running") return null;

  const schedule = run.subject === "schedule" ? scope.rows(schedules).get(run.subjectId) : null;
  const feed = run.subject === "feed" ? scope.rows(feeds).get(run.subjectId) : null;
  const unavailable =
    schedule && (whyUnavailable(scope, schedule.jobType) ?? whyTooSoon(scope, schedule, run));

  if (schedule === undefined || schedule?.deletedAt || feed === undefined || feed?.deletedAt) {
    skipRun(scope, run, phrase("you deleted it"));
  } else if (schedule && run.cause === "timer" && !schedule.enabled) {
    skipRun(scope, run, phrase("you disabled it"));
  } else if (unavailable) {
    skipRun(scope, run, unavailable);
  } else if (schedule && isTooLate(scope, schedule, run.createdAt)) {
    skipRun(scope, run, phrase("it could not start in time"));
    reportMissed(scope, schedule, run);
  } else if (run.attempts >= MOST_ATTEMPTS) {
    // A plugin that takes the process down must not do so for ever.
    const errors = [...run.errors, phrase("The bot stopped while it ran.")];
    recordFailure(scope, scope.rows(runs).update(runId, { errors }));
  } else {
    const started = scope
      .rows(runs)
      .update(runId, { status: "running", attempts: run.attempts + 1, startedAt: scope.now });

    return { scope, run: started, schedule, feed };
  }

  return null;
}

/** Hands a run back as if it had not begun. */
export function releaseRun(scope: Scope, { id, attempts }: Run): void {
  scope.rows(runs).update(id, { status: "queued", attempts: attempts - 1 });
}
