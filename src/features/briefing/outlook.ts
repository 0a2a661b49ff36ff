import { tasks } from "../../db/tables.ts";
import { type Scope, updateWorkspace } from "../../engine/scope.ts";
import { daysUntil } from "../tasks/deadlines.ts";
import { risksOf } from "../tasks/risk.ts";

export const RENEWAL_DAYS_BRIEFED = 3;

/** Records that a briefing went out, so that the day's notices do not repeat it. */
export function markBriefed(scope: Scope): void {
  updateWorkspace(scope, { briefedAt: scope.now });

  for (const [id, { dueAt }] of risksOf(scope)) scope.rows(tasks).update(id, { riskToldFor: dueAt });
}

export function briefedToday(scope: Scope): number | null {
  const { briefedAt } = scope.workspace;

  return briefedAt !== null && daysUntil(scope, briefedAt) === 0 ? briefedAt : null;
}
