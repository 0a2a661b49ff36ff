import { type Task, tasks } from "../../db/tables.ts";
import { monitorRule, monitorRun } from "../../engine/events/monitors.ts";
import { nudge } from "../../engine/outbox/nudges.ts";
import { isPaused, ringsThroughPause } from "../../engine/pause.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { breakAt } from "../../engine/timers/breaks.ts";
import { startOfDay } from "../../time/local.ts";
import { occurrencesUpTo } from "../../time/occurrences.ts";
import { HOUR } from "../../time/units.ts";
import { passRounds, roundAt } from "../people/turns.ts";
import { recordMissed } from "./missed.ts";
import { armSteps, followingDue, isAskedFor, type Step, stepsOf } from "./steps.ts";

/** After downtime several steps are due at once, and only the newest of each kind is sent. */
export function fireStep(scope: Scope, taskId: number, since: number): void {
  const stored = scope.rows(tasks).get(taskId);
  if (!stored) return;

  const task = rolled(scope, stored);
  const due = stepsOf(scope, task).filter(({ at }) => at >= since && at <= scope.now);
  const isChosen = (step: Step): boolean =>
    isPaused(scope)
      ? task.keptInPause || (isAskedFor(task, step) && ringsThroughPause(scope, task))
      : isAskedFor(task, step);

  const notice = due.findLast(({ kind }) => kind === "notice");
  const monitor = notice && monitorRule(scope, "deadlines");
  if (notice && monitor?.enabled && task.dueAt !== null) {
    // A deadline that passed during downtime is no reason to wake anyone.
    const isOldNews = scope.now - task.dueAt > HOUR;
    const runId = monitorRun(scope, monitor, notice.at).id;
    const chosen = isChosen(notice) && !isOldNews;
    nudge(scope, { kind: "due", taskId, dueAt: task.dueAt, chosen }, { topicId: task.topicId, runId });
  }

  const followUp = due.find(({ kind }) => kind === "followUp");
  if (followUp)
    nudge(scope, { kind: "followUp", taskId, followUpAt: followUp.at, chosen: isChosen(followUp) }, task);

  armSteps(scope, task);
}

/** Moves a repeat that was left undone on to its next deadline, once the day of that has come. */
function rolled(scope: Scope, task: Task): Task {
  const roll = stepsOf(scope, task).find(({ kind }) => kind === "roll");
  const following = followingDue(scope, task);
  if (!roll || roll.at > scope.now || following === null || task.dueAt === null) return task;
  recordMissed(scope, task, task.dueAt);

  // Whole days of downtime are passed in one move.
  const yesterday = startOfDay(scope.now, zoneOf(scope)) - 1;
  const { latest, earlier } = occurrencesUpTo(task.timing, zoneOf(scope, task), following, yesterday);
  const dueAt = breakAt(task, latest) ? following : latest;
  for (const at of earlier) if (at < dueAt && !breakAt(task, at)) recordMissed(scope, task, at);

  if (task.assignment) passRounds(scope, task, (roundAt(scope, task, dueAt) ?? 0) - task.round);

  return rolled(scope, scope.rows(tasks).update(task.id, { dueAt }));
}
