import { localDateTime } from "./local.ts";

/** A deadline with no time of day is stored at this one, and shown as its day alone. */
export const WHOLE_DAY = "23:59:59";

/** A whole day is stored as its last second, which tells it from 11:59pm. */
export function isWholeDay(dueAt: number, zone: string): boolean {
  return localDateTime(dueAt, zone).endsWith(WHOLE_DAY);
}
