import { rowsOf } from "../../db/rows.ts";
import { calendars, feeds, runs, schedules } from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import type { Demand } from "../../engine/queue/jobs.ts";
import { hostOf } from "../../io/net/links.ts";

/** A run is taken to depend on the first address in its settings, and with none on its job type. */
export function demandOfRun(
  { db, jobTypes }: Core,
  { workspaceId, runId }: { workspaceId: number; runId: number },
): Demand {
  const run = rowsOf(db, runs, workspaceId).get(runId);

  if (run?.subject === "calendar")
    return { site: rowsOf(db, calendars, workspaceId).get(run.subjectId)?.site, isBulk: true };
  if (run?.subject === "feed")
    return { site: hostOf(rowsOf(db, feeds, workspaceId).get(run.subjectId)?.url), isBulk: true };

  const schedule = run?.subject === "schedule" && rowsOf(db, schedules, workspaceId).get(run.subjectId);
  if (!schedule) return { site: "upkeep" };

  const host = Object.values(schedule.config)
    .flat()
    .map((value) => (typeof value === "string" ? hostOf(value) : undefined))
    .find(Boolean);
  const isSlow = jobTypes.some(
    (each) => (each.findsStories || each.needsModel) && each.type === schedule.jobType,
  );

  return { site: host ?? schedule.jobType, isBulk: host !== undefined || isSlow };
}
