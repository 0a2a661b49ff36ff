// Up to database 11 and export 3, a deadline at 23:59:00 was a whole day too. Now that is a time like any other.

import { atTimeOfDay, localDateTime } from "../time/local.ts";
import { withTimeOfDay } from "../time/recurrence/time-of-day.ts";
import { WHOLE_DAY } from "../time/whole-day.ts";
import type { Task } from "./tables.ts";

type Deadline = Pick<Task, "timing" | "dueAt" | "riskToldFor">;

/** The columns that keep such a deadline a whole day. Null for any other. */
export function keptAsWholeDay(task: Omit<Task, "workspaceId">, chatZone: string | null): Deadline | null {
  const { policy, timing, dueAt, riskToldFor } = task;
  const zone = task.timezone ?? chatZone ?? "UTC";

  // A cron line has no seconds, and named its time outright.
  if (policy === null || dueAt === null || timing.kind === "cron") return null;
  if (!localDateTime(dueAt, zone).endsWith("23:59:00")) return null;

  const moved = withTimeOfDay(timing, zone, WHOLE_DAY);
  const end = atTimeOfDay(dueAt, zone, WHOLE_DAY);

  return moved && { timing: moved, dueAt: end, riskToldFor: riskToldFor === dueAt ? end : riskToldFor };
}
