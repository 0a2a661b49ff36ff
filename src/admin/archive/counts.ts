import { t } from "../../base/text/t.ts";
import { amounts } from "../amounts.ts";
import type { TableName } from "./format.ts";

/** How many items an export holds, leaving out the trash. */
export type Counts = ReturnType<typeof noCounts>;

const NOUNS: Partial<Record<TableName, keyof Counts>> = {
  schedules: "schedule",
  tasks: "task",
  rules: "rule",
  notes: "note",
  lists: "list",
  feeds: "feed",
  calendars: "calendar",
  transactions: "charge",
  subscriptions: "subscription",
  episodes: "episode",
};

export const noCounts = () => ({
  reminder: 0,
  task: 0,
  schedule: 0,
  rule: 0,
  note: 0,
  list: 0,
  feed: 0,
  calendar: 0,
  charge: 0,
  subscription: 0,
  episode: 0,
});

export function countRow(counts: Counts, name: TableName, row: Record<string, unknown>): void {
  const noun = name === "tasks" && row.kind === "reminder" ? "reminder" : NOUNS[name];

  if (noun && typeof row.deletedAt !== "number" && !row.monitor) counts[noun] += 1;
}

export function describeContents(counts: Counts): string {
  return amounts(counts) || t("0 items");
}
