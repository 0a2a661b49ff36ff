import { and, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { type Preferences, preferencesSchema } from "../../db/shapes/preferences.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { isGuest, requireInvited } from "../../engine/access/guests.ts";
import { noteSetting } from "../../engine/changes/last.ts";
import { releaseHeldUpdates } from "../../engine/inbox/updates.ts";
import { defineOperation } from "../../engine/operation.ts";
import { reconsiderNudges } from "../../engine/outbox/nudges.ts";
import { type Scope, updateWorkspace, zoneOf } from "../../engine/scope.ts";
import { armUpkeep } from "../../engine/timers/upkeep.ts";
import { reconsiderHolds } from "../../features/reminders/holds.ts";
import { ACTIVE } from "../../features/tasks/deadlines.ts";
import { watchRisk } from "../../features/tasks/watch.ts";
import { type Move, startMove } from "../../features/travel/move.ts";
import { zoneSchema } from "../../time/zone-schema.ts";
import { keepCountry } from "./country.ts";

export interface ZoneChange extends Move {
  previous: string | null;
  /** Tasks whose deadline moved, or reads differently on the new clock. */
  deadlines: Task[];
}

export const setTimezone = defineOperation(
  "workspace.timezone",
  z.object({ timezone: zoneSchema }),
  (scope, { timezone }): ZoneChange => {
    requireInvited(scope);
    const previous = scope.workspace.timezone;

    keepCountry(scope, timezone);
    updateWorkspace(scope, { timezone });
    armUpkeep(scope);
    releaseHeldUpdates(scope.core, scope.workspace.chatId);
    if (previous === null || previous === timezone)
      return { previous, moved: [], kept: 0, isComplete: true, deadlines: [] };

    noteSetting(scope, previous);
    reconsiderHolds(scope);

    const move = startMove(scope, previous);
    const deadlines = move.isComplete
      ? scope.rows(tasks).all(and(ACTIVE, isNotNull(tasks.dueAt)), { orderBy: [tasks.dueAt] })
      : [];

    return { ...move, previous, deadlines };
  },
);

export const setPreferences = defineOperation(
  "workspace.preferences",
  preferencesSchema.omit({ country: true, nicknames: true }),
  (scope, changed): void => {
    requireInvited(scope);
    const { preferences } = scope.workspace;
    const dayParts = { ...preferences.dayParts, ...changed.dayParts };

    updateWorkspace(scope, { preferences: { ...preferences, ...changed, dayParts } });
    noteSetting(scope);

    if (changed.dayParts || changed.workingHours) startMove(scope, zoneOf(scope));
    if (changed.workingHours) watchRisk(scope);
    if (changed.quietHours) reconsiderHolds(scope);
    else if (changed.dailyCap) reconsiderNudges(scope);
  },
);

/** Keeps the answer to a question that is asked once. A guest's answer holds only for the request in hand. */
export function rememberAnswer(scope: Scope, answer: Pick<Preferences, "currency" | "dateOrder">): void {
  const { workspace } = scope;

  if (isGuest(scope))
    scope.workspace = { ...workspace, preferences: { ...workspace.preferences, ...answer } };
  else setPreferences(scope, answer);
}
