import { type Rule, type Schedule, type Task, tasks } from "../../db/tables.ts";
import { armReview } from "../../features/tasks/review.ts";
import { armSteps } from "../../features/tasks/steps.ts";
import { nextOccurrence, upcoming } from "../../time/occurrences.ts";
import { type Scope, zoneOf } from "../scope.ts";
import { delayedRings, ringsFrom } from "./forecast.ts";
import { setTimer, timerDue } from "./timers.ts";

export type Timed = Schedule | Task | Rule;

export function kindOf(item: Timed): "schedule" | "task" | "rule" {
  return "jobType" in item ? "schedule" : "trigger" in item ? "rule" : "task";
}

function isLive(item: Timed): boolean {
  return item.enabled && item.deletedAt === null && !("status" in item && item.status === "done");
}

export function setDue(scope: Scope, item: Timed, dueAt: number | null): void {
  setTimer(scope, kindOf(item), item.id, dueAt);

  if (kindOf(item) === "task") scope.rows(tasks).update(item.id, { dueAt: dueAt ?? lastDue(item) });
}

function lastDue({ timing, firedThrough, createdAt }: Timed): number {
  return "at" in timing ? timing.at : (firedThrough ?? createdAt);
}

/** Points the item's timer at its next occurrence. */
export function arm(scope: Scope, item: Timed): void {
  if ("policy" in item && item.policy !== null) {
    armSteps(scope, item);
    armReview(scope);
    return;
  }

  // A single time that passed without ringing is still owed, whereas a repeat just resumes.
  const from = "at" in item.timing ? 0 : scope.saidAt;
  const after = Math.max(from, item.firedThrough ?? 0);

  setDue(scope, item, isLive(item) ? nextOccurrence(item.timing, zoneOf(scope, item), after) : null);
}

/** The item's own next times, whether or not a pause will let them ring. */
export function nextSlots(scope: Scope, item: Task, count: number): number[] {
  const dueAt = timerDue(scope, "task", item.id);
  if (dueAt === null) return [];

  const zone = zoneOf(scope, item);
  const skipped = item.skipThrough ?? 0;

  return dueAt > skipped
    ? [dueAt, ...upcoming(item.timing, zone, dueAt, count - 1)]
    : upcoming(item.timing, zone, skipped, count);
}

/** When the item will next ring or run, which is what receipts show. */
export function nextTimes(scope: Scope, item: Timed, count: number): number[] {
  const coming = [
    ...ringsFrom(scope, item, timerDue(scope, kindOf(item), item.id), count),
    ...("title" in item ? delayedRings(scope, item) : []),
  ];

  return [...new Set(coming.map(({ at }) => at))].sort((one, other) => one - other).slice(0, count);
}
