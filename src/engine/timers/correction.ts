import { desc, gt, lte, min } from "drizzle-orm";
import { events, rules, runs, schedules, tasks, workspaces } from "../../db/tables.ts";
import { DAY } from "../../time/units.ts";
import type { Core } from "../core.ts";
import { type Scope, scopeFor } from "../scope.ts";
import { arm } from "./arming.ts";

// Upkeep leaves a run each night, so a longer gap in the history means that the clock leapt.
export const LEAP = 2 * DAY;

/** After a clock that ran far ahead is set right, what fired early is due again instead of silent until then. */
export function undoLeap(core: Core): void {
  const now = core.clock.now();
  const latest = core.db.select({ at: runs.createdAt }).from(runs).orderBy(desc(runs.id)).get()?.at ?? 0;
  if (latest < now + LEAP) return;

  core.transaction(() => {
    const firstAhead = core.db
      .select({ at: min(runs.createdAt) })
      .from(runs)
      .where(gt(runs.createdAt, now))
      .get();
    // A clock that now lies within the history, or before it, is itself the wrong one.
    if ((firstAhead?.at ?? 0) < now + LEAP) return;

    for (const workspace of core.db.select().from(workspaces).where(lte(workspaces.createdAt, now)).all()) {
      rewind(scopeFor(core, workspace));
    }
  });
}

function rewind(scope: Scope): void {
  scope.rows(runs).delete(gt(runs.createdAt, scope.now));
  scope.rows(events).delete(gt(events.createdAt, scope.now));
  for (const timer of Object.values(scope.core.features.timers)) timer.rewind?.(scope);

  for (const { id } of scope.rows(tasks).all(gt(tasks.firedThrough, scope.now))) {
    arm(scope, scope.rows(tasks).update(id, { firedThrough: null, lastRunId: null }));
  }
  for (const { id } of scope.rows(rules).all(gt(rules.firedThrough, scope.now))) {
    arm(scope, scope.rows(rules).update(id, { firedThrough: null }));
  }
  for (const { id } of scope.rows(schedules).all(gt(schedules.firedThrough, scope.now))) {
    arm(scope, scope.rows(schedules).update(id, { firedThrough: null, coveredThrough: null }));
  }
}
