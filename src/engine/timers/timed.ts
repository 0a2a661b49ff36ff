import { translate } from "../../base/text/t.ts";
import type { Rule, Schedule, Task } from "../../db/tables.ts";

/** A built-in monitor's name is stored in English and translated when shown. Users name all else. */
export function nameOf(item: Timed): string {
  if ("title" in item) return item.title;

  return "monitor" in item && item.monitor ? translate(item.name) : item.name;
}

export type Timed = Schedule | Task | Rule;

export function kindOf(item: Timed): "schedule" | "task" | "rule" {
  return "jobType" in item ? "schedule" : "trigger" in item ? "rule" : "task";
}
