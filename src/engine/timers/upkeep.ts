import { nextOccurrence } from "../../time/occurrences.ts";
import { addRun, withoutRun } from "../runs/runs.ts";
import { type Scope, zoneOf } from "../scope.ts";
import { setTimer } from "./timers.ts";

const NIGHTLY = { kind: "cron", cron: "0 3 * * *" } as const;

export function armUpkeep(scope: Scope): void {
  setTimer(scope, "upkeep", scope.workspace.id, nextOccurrence(NIGHTLY, zoneOf(scope), scope.now));
}

/** Upkeep runs however late it is. */
export function fireUpkeep(scope: Scope, workspaceId: number, dueAt: number): void {
  armUpkeep(scope);

  for (const scheduledAt of withoutRun(scope, "upkeep", workspaceId, [dueAt])) {
    addRun(scope, { subject: "upkeep", subjectId: workspaceId, cause: "timer", scheduledAt });
  }
}
