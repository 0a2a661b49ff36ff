import { type Nudge, taskIdOf } from "../../../db/shapes/nudge.ts";
import { type OutboxRow, rules, runs, type Task, tasks } from "../../../db/tables.ts";
import { isAskedFor } from "../../../engine/runs/runs.ts";
import type { Scope } from "../../../engine/scope.ts";
import { briefedToday, RENEWAL_DAYS_BRIEFED } from "../../briefing/outlook.ts";
import { renewalLine } from "../../money/renewals.ts";
import { daysUntil, wantsNotices } from "../../tasks/deadlines.ts";
import type { Risk } from "../../tasks/risk.ts";

const BRIEFED = "today's briefing had it";

/** Why a nudge that has waited should no longer go out. */
export function whyStale(
  scope: Scope,
  row: OutboxRow,
  thought: Nudge,
  risks: () => Map<number, Risk>,
): string | null {
  const run = row.runId === null ? undefined : scope.rows(runs).get(row.runId);
  const rule = run && scope.rows(rules).get(run.subjectId);
  if (run && rule?.deletedAt !== null) return "you deleted the rule";
  if (run && !rule?.enabled && !isAskedFor(run)) return "you disabled the rule";

  // What a rule of the user's own says is never left to the briefing.
  const briefedAt = thought.chosen || (rule && !rule.monitor) ? null : briefedToday(scope);

  if (thought.kind === "renewal") {
    if (!renewalLine(scope, thought.subscriptionId, thought.renewsAt)) return "the subscription has changed";

    return briefedAt !== null && daysUntil(scope, thought.renewsAt) <= RENEWAL_DAYS_BRIEFED ? BRIEFED : null;
  }

  const taskId = taskIdOf(thought);
  if (taskId === undefined) return null;

  const task = scope.rows(tasks).get(taskId);
  if (!task || task.deletedAt !== null) return "you deleted the task";
  if (task.status === "done") return "you finished the task";
  if (rule?.monitor && !wantsNotices(task)) return "you turned its reminders off";

  const outdated = whyOutdated(scope, task, thought, briefedAt, risks);
  const isBriefedRisk = thought.kind === "risk" && briefedAt !== null && row.createdAt <= briefedAt;

  return outdated ?? (isBriefedRisk ? BRIEFED : null);
}

function whyOutdated(
  scope: Scope,
  task: Task,
  thought: Nudge,
  briefedAt: number | null,
  risks: () => Map<number, Risk>,
): string | null {
  if ("dueAt" in thought && thought.dueAt !== task.dueAt) return "its deadline has moved";

  const wasBriefed = briefedAt !== null && (task.saidAt ?? task.createdAt) < briefedAt;

  switch (thought.kind) {
    case "due":
      return wasBriefed && daysUntil(scope, thought.dueAt) <= 0 ? BRIEFED : null;
    case "overdue":
      return wasBriefed ? BRIEFED : null;
    case "followUp":
      return task.followUpAt === thought.followUpAt ? null : "you changed the follow-up";
    case "risk":
      if (risks().has(task.id)) return null;

      // It was never told, so it still may be.
      scope.rows(tasks).update(task.id, { riskToldFor: null });
      return "it is no longer at risk";
    default:
      return "whileWaiting" in thought && thought.whileWaiting && task.status !== "waiting"
        ? "the wait has ended"
        : null;
  }
}
