import { eq } from "drizzle-orm";
import { type Activity, listActivity } from "../changes/activity.ts";
import { changes, rules, users } from "../db/tables.ts";
import { type Message, message } from "../text/message.ts";
import { bold, dotted, italic, lines, paragraphs, rich } from "../text/rich.ts";
import { capitalised, oneLine } from "../text/words.ts";
import { formatDay, formatTime } from "../time/format.ts";
import { formatDue } from "../work/deadlines.ts";
import { checklistItemSchema } from "../work/shapes.ts";
import { type Scope, timeContext } from "../workspaces/scope.ts";
import { pageWindow } from "./paging.ts";
import { activityPage } from "./task-actions.ts";
import { formatWork } from "./task-lines.ts";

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

function whatChanged(scope: Scope, { before, after }: Activity["change"]): string {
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
      case "client":
      case "waitingFor":
        return value
          ? `${column === "client" ? "client" : "waiting for"} ${value}`
          : column === "client" && "no client";
      case "estimateMinutes":
        return typeof value === "number" ? `estimate ${formatWork(value)}` : "no estimate";
      case "tags":
        return `tags ${
          [value]
            .flat()
            .map((tag) => `#${tag}`)
            .join(" ") || "removed"
        }`;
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

function checklistChange(...versions: unknown[]): string {
  const [before = [], after = []] = versions.map((version) => checklistSchema.parse(version));
  const toggled = after.find(
    ({ text, done }, index) => before[index]?.text === text && before[index].done !== done,
  );

  return toggled
    ? `${toggled.done ? "ticked" : "unticked"} ${toggled.text}`
    : `checklist ${after.map(({ text }) => text).join(", ") || "cleared"}`;
}

function whoDidIt(scope: Scope, { ruleId, userId, via }: Activity["change"]): string {
  if (ruleId !== null) return `⚡ ${oneLine(scope.rows(rules).get(ruleId)?.name ?? "a deleted rule", 60)}`;
  if (userId === null) return via ?? "the bot";

  const name =
    userId === scope.userId
      ? "you"
      : (scope.core.db.select().from(users).where(eq(users.id, userId)).get()?.name ?? "a member");
  return via ? `${name}, through ${via}` : name;
}

export function activityCard(scope: Scope, page: number): Message {
  const total = scope.rows(changes).count();
  if (total === 0)
    return message("Nothing has changed in the last 30 days. Try “/task Export the reel due Friday”.");

  const window = pageWindow(page, total);
  const context = timeContext(scope);
  const shown = window.offset / window.limit;
  let day = "";

  const entries = listActivity(scope, window).map(({ change, noun, name }) => {
    const heading =
      formatDay(change.createdAt, context) !== day && bold(capitalised(formatDay(change.createdAt, context)));
    day = formatDay(change.createdAt, context);

    return lines(
      heading,
      rich(
        `${capitalised(noun)} `,
        name !== null && bold(oneLine(name, 60)),
        `: ${oneLine(whatChanged(scope, change), 140)}`,
      ),
      dotted(
        italic(`${formatTime(change.createdAt, context)} by ${whoDidIt(scope, change)}`),
        change.undoneAt !== null && "undone",
      ),
    );
  });

  return message(paragraphs(...entries), [
    shown > 0 && activityPage.button("‹ Newer", shown - 1),
    window.offset + window.limit < total && activityPage.button("Older ›", shown + 1),
  ]);
}
