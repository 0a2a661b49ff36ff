import type { Rule, Schedule, Task } from "../../db/tables.ts";

export const nameOf = (item: Timed): string => ("title" in item ? item.title : item.name);

export type Timed = Schedule | Task | Rule;

export function kindOf(item: Timed): "schedule" | "task" | "rule" {
  return "jobType" in item ? "schedule" : "trigger" in item ? "rule" : "task";
}
