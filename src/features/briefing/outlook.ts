import { and, eq } from "drizzle-orm";
import { type Task, tasks } from "../../db/tables.ts";
import type { Occurrence } from "../../engine/runs/occurrence.ts";
import { type Scope, updateWorkspace, zoneOf } from "../../engine/scope.ts";
import { startOfDay } from "../../time/local.ts";
import { upcomingRenewals } from "../money/renewals.ts";
import { ACTIVE, daysUntil } from "../tasks/deadlines.ts";
import { type Risk, risksOf } from "../tasks/risk.ts";
import { type AgendaEntry, getAgenda } from "./agenda.ts";

/** What a briefing tells. */
export interface Outlook {
  today: AgendaEntry[];
  overdueTasks: Task[];
  overdueReminders: Occurrence[];
  risks: Map<number, Risk>;
  waiting: Task[];
  renewals: ReturnType<typeof upcomingRenewals>;
}

export const RENEWAL_DAYS_BRIEFED = 3;

export function outlookOf(scope: Scope): Outlook {
  const { entries, overdue, overdueTasks } = getAgenda(scope, { days: 1 });

  return {
    today: entries.filter(({ item }) => "title" in item),
    overdueTasks,
    overdueReminders: overdue,
    risks: risksOf(scope),
    waiting: scope
      .rows(tasks)
      .all(and(ACTIVE, eq(tasks.status, "waiting")), { orderBy: [tasks.waitingSince] }),
    renewals: upcomingRenewals(scope, startOfDay(scope.now, zoneOf(scope), RENEWAL_DAYS_BRIEFED + 1) - 1),
  };
}

/** The day's notices leave out what a briefing has said. */
export function markBriefed(scope: Scope): void {
  updateWorkspace(scope, { briefedAt: scope.now });

  for (const [id, { dueAt }] of risksOf(scope)) scope.rows(tasks).update(id, { riskToldFor: dueAt });
}

export function briefedToday(scope: Scope): number | null {
  const { briefedAt } = scope.workspace;

  return briefedAt !== null && daysUntil(scope, briefedAt) === 0 ? briefedAt : null;
}
