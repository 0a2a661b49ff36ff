import { z } from "zod";
import { checklistItemSchema } from "../../db/shapes/task.ts";
import type { Scope } from "../../engine/scope.ts";
import { formatWork } from "../../features/tasks/cards/task-lines.ts";
import { formatDue } from "../../features/tasks/deadlines.ts";
import type { Activity } from "./list-activity.ts";

const tagsSchema = z.string().array().catch([]);
const checklistSchema = checklistItemSchema.array().catch([]);

/** Columns whose values would say little on one line. Those not named here or below are bookkeeping. */
const NAMED: Record<string, string> = {
  title: "title",
  name: "name",
  text: "text",
  details: "details",
  config: "settings",
  policy: "reminders",
  followUpAt: "follow-up",
  timezone: "time zone",
  nag: "nagging",
  skipThrough: "next time",
  trigger: "trigger",
  condition: "condition",
  action: "action",
  include: "filter",
  exclude: "filter",
  merchant: "merchant",
  minorUnits: "amount",
  currency: "currency",
  spentAt: "date",
  period: "period",
};

export function whatChanged(scope: Scope, { before, after }: Activity["change"]): string {
  if (!after) return "added";
  if ("deletedAt" in after) return after.deletedAt ? "deleted" : "restored";
  if (after.completedAt) return "done";

  const phrases = Object.entries(after).map(([column, value]) => {
    switch (column) {
      case "priority":
      case "status":
        return `${column} ${before[column]} → ${value}`;
      case "dueAt":
        return typeof value === "number" ? `due ${formatDue(scope, value)}` : "no deadline";
      case "timing":
        return !("dueAt" in after) && "new time";
      case "enabled":
        return value ? "switched on" : "switched off";
      case "keptInPause":
        return value ? "kept through pauses" : "silent in pauses";
      case "client":
      case "waitingFor":
        return value
          ? `${column === "client" ? "client" : "waiting for"} ${value}`
          : column === "client" && "no client";
      case "estimateMinutes":
        return typeof value === "number" ? `estimate ${formatWork(value)}` : "no estimate";
      case "tags":
        return tagsChange(before.tags, value);
      case "checklist":
        return checklistChange(before.checklist, value);
      case "readAt":
        return value ? "read" : "unread";
      case "archivedAt":
        return value ? "archived" : "out of the archive";
      default:
        return NAMED[column] && `new ${NAMED[column]}`;
    }
  });

  return [...new Set(phrases.filter(Boolean))].join(", ") || "changed";
}

function tagsChange(...versions: unknown[]): string {
  const [before = [], after = []] = versions.map((version) => tagsSchema.parse(version));
  const listed = (verb: string, tags: string[], others: string[]): string[] => {
    const own = tags.filter((tag) => !others.includes(tag));

    return own.length > 0 ? [`${verb} #${own.join(" #")}`] : [];
  };

  return [...listed("added", after, before), ...listed("removed", before, after)].join(", ");
}

function checklistChange(...versions: unknown[]): string {
  const [before = [], after = []] = versions.map((version) => checklistSchema.parse(version));
  const toggled = after.find(
    ({ text, done }, index) => before[index]?.text === text && before[index].done !== done,
  );

  return toggled
    ? `${toggled.done ? "ticked" : "unticked"} ${toggled.text}`
    : `checklist ${after.map(({ text }) => text).join(", ") || "cleared"}`;
}
