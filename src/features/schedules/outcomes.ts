import { message } from "../../base/text/message.ts";
import { bold, lines } from "../../base/text/rich.ts";
import { type Run, runs, type Schedule, schedules } from "../../db/tables.ts";
import { jobButton } from "../../engine/cards/actions.ts";
import { listenRun } from "../../engine/cards/episode-actions.ts";
import { post } from "../../engine/outbox/post.ts";
import type { JobResult } from "../../engine/plugins/job-type.ts";
import { isAskedFor, isUnprompted } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { MINUTE, SECOND } from "../../time/units.ts";
import { markBriefed } from "../briefing/outlook.ts";
import { finishSubscribing } from "../feeds/health.ts";
import { admitHaul } from "../feeds/stories/admit.ts";
import { announce, capturesOf, isMentioned } from "../feeds/stories/announce.ts";
import { beginRest } from "../notes/rest.ts";
import { reportRuleFailure } from "../rules/firing.ts";
import { failureNotice } from "./cards/failure.ts";

export const RETRY_DELAYS = [10 * SECOND, MINUTE, 5 * MINUTE];
const FAILURES_BEFORE_NOTICE = 3;

export const MOST_ATTEMPTS = RETRY_DELAYS.length + 1;

export function recordResult(scope: Scope, run: Run, schedule: Schedule, result: JobResult): void {
  scope.rows(schedules).update(schedule.id, { failuresInARow: 0 });

  if (result.haul) {
    admitHaul(scope, run, result.haul, schedule.topicId);
    return;
  }

  const errors = (result.errors ?? []).map(scope.core.redact);
  const address = { runId: run.id, topicId: schedule.topicId };

  scope.rows(runs).update(run.id, {
    status: errors.length > 0 ? "partial" : "success",
    reason: result.reason ?? run.reason,
    counts: result.counts ?? {},
    errors: [...run.errors, ...errors],
    endedAt: scope.now,
  });

  for (const noteId of result.surfaced ?? []) beginRest(scope, noteId);
  if (result.isBriefing) markBriefed(scope);

  if (result.message) {
    const rows = (result.message.buttons ?? []).map((row) =>
      row.map(({ text, value }) => jobButton.button(text, schedule.jobType, value)),
    );
    post(
      scope,
      "output",
      message(result.message, ...rows, result.canListen && [listenRun.button("🎧 Listen", run.id)]),
      {
        ...address,
        obeysQuietHours: isUnprompted(scope, run),
      },
    );
  } else if (isAskedFor(run)) {
    const reason = result.reason ?? "There is nothing to send.";
    post(scope, "notice", message(lines(bold(schedule.name), reason)), address);
  }
}

/** Sets the next try, or fails the run when it has had them all or another is `pointless`. */
export function recordError(scope: Scope, run: Run, error: string, pointless = false): void {
  const delay = pointless ? undefined : RETRY_DELAYS[run.attempts - 1];
  const updated = scope
    .rows(runs)
    .update(run.id, { status: "retrying", errors: [...run.errors, scope.core.redact(error)] });

  if (delay === undefined) recordFailure(scope, updated);
  else setTimer(scope, "retry", run.id, scope.now + delay);
}

export function recordFailure(scope: Scope, run: Run): void {
  scope.rows(runs).update(run.id, { status: "failed", firedOn: null, endedAt: scope.now });

  if (run.subject === "rule") reportRuleFailure(scope, run);

  if (run.subject === "feed")
    finishSubscribing(scope, run, run.subjectId, {
      patch: { error: run.errors.at(-1) ?? "It failed." },
      entries: [],
      finds: [],
    });

  const schedule = run.subject === "schedule" && scope.rows(schedules).get(run.subjectId);
  if (!schedule) return;

  // A poll stores its stories in several commits, and those that it got to will not be found again.
  const stored = capturesOf(scope, run.id).filter(isMentioned);
  if (stored.length > 0) announce(scope, run, stored);

  const failuresInARow = schedule.failuresInARow + 1;
  scope.rows(schedules).update(schedule.id, { failuresInARow });

  // Someone is waiting for a manual run.
  if (failuresInARow === FAILURES_BEFORE_NOTICE || isAskedFor(run)) {
    post(scope, "notice", failureNotice(schedule, run, failuresInARow), {
      topicId: schedule.topicId,
      obeysQuietHours: !isAskedFor(run),
    });
  }
}
