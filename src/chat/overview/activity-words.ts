import { t, translatable, translate } from "../../base/text/t.ts";
import { assignmentSchema } from "../../db/shapes/assignment.ts";
import { checklistItemSchema } from "../../db/shapes/task.ts";
import { answerIn } from "../../engine/changes/answers.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import type { Scope } from "../../engine/scope.ts";
import { listChangeWords } from "../../features/lists/describe.ts";
import { namesOf } from "../../features/people/cards.ts";
import { formatDue } from "../../features/tasks/deadlines.ts";
import { TASK_FIELDS } from "../../features/tasks/fields.ts";

const checklistSchema = checklistItemSchema.array().catch([]);

/** Columns whose values would say little on one line. Those not named in this file are bookkeeping. */
const NAMED: Record<string, string> = {
  title: translatable("new title"),
  name: translatable("new name"),
  text: translatable("new text"),
  config: translatable("new settings"),
  policy: translatable("new reminders"),
  followUpAt: translatable("new follow-up"),
  timezone: translatable("new time zone"),
  stock: translatable("new stock"),
  nag: translatable("new nagging"),
  alert: translatable("who is told"),
  skipThrough: translatable("new next time"),
  breaks: translatable("new next time"),
  trigger: translatable("new trigger"),
  condition: translatable("new condition"),
  action: translatable("new action"),
  include: translatable("new filter"),
  exclude: translatable("new filter"),
  merchant: translatable("new merchant"),
  minorUnits: translatable("new amount"),
  currency: translatable("new currency"),
  spentAt: translatable("new date"),
  period: translatable("new period"),
  exceptDuring: translatable("new days off"),
  minutesBefore: translatable("new rings"),
};

export function whatChanged(scope: Scope, change: StoredChange): string {
  const { before, after } = change;
  if (change.kind === "list") return listChangeWords(change);

  const answer = answerIn(change);
  if (answer) return answer.snoozedUntil === null ? t("done") : t("snoozed");
  if (!after) return t("added");
  if ("deletedAt" in after) return after.deletedAt ? t("deleted") : t("restored");
  if (after.completedAt) return t("done");

  const phrases = Object.entries(after).map(([column, value]) => {
    // A note's or a charge's tags read as a task's do.
    const field = TASK_FIELDS.find(({ name }) => name === column);
    const stored = field?.type.nullable().catch(null);
    if (field && stored) return field.changed(stored.parse(value), stored.parse(before[column]));

    switch (column) {
      case "priority":
        return t("priority {from} → {to}", { from: stateName(before.priority), to: stateName(value) });
      case "status":
        return t("status {from} → {to}", { from: stateName(before.status), to: stateName(value) });
      case "dueAt":
        return typeof value === "number"
          ? t("due {due}", { due: formatDue(scope, value) })
          : t("no deadline");
      case "timing":
        return !("dueAt" in after) && t("new time");
      case "enabled":
        return value ? t("switched on") : t("switched off");
      case "isSilent":
        return value ? t("silenced") : t("rings again");
      case "tellsChanges":
        return value ? t("changes mentioned") : t("changes not mentioned");
      case "keptInPause":
        return value ? t("kept through pauses") : t("silent in pauses");
      case "assignment":
        return assignmentChange(scope, before.assignment, value);
      case "checklist":
        return checklistChange(before.checklist, value);
      case "readAt":
        return value ? t("read") : t("unread");
      case "archivedAt":
        return value ? t("archived") : t("out of the archive");
      default:
        return translate(NAMED[column] ?? "");
    }
  });

  return [...new Set(phrases.filter(Boolean))].join(", ") || t("changed");
}

function stateName(state: unknown): string {
  return t(
    "{state, select, high {high} normal {normal} low {low} open {open} waiting {waiting} done {done} active {active} cancelled {cancelled} dismissed {dismissed} asked {asked} agreed {agreed} declined {declined} other {{state}}}",
    { state: String(state) },
  );
}

function assignmentChange(scope: Scope, ...versions: unknown[]): string {
  const [before, after] = versions.map((version) => assignmentSchema.safeParse(version).data);
  if (!after) return t("for nobody in particular");
  if (after.kind === "everyone") return t("for everyone");

  const names = namesOf(scope, after.userIds);
  if (after.kind === "people") return t("for {names}", { names });

  const isSwap =
    before?.kind === "turns" &&
    before.moves === after.moves &&
    before.userIds.join() === after.userIds.join();
  return isSwap ? t("a turn changed hands") : t("{names} take turns", { names });
}

function checklistChange(...versions: unknown[]): string {
  const [before = [], after = []] = versions.map((version) => checklistSchema.parse(version));
  const toggled = after.find(
    ({ text, done }, index) => before[index]?.text === text && before[index].done !== done,
  );
  if (toggled)
    return toggled.done ? t("ticked {text}", { ...toggled }) : t("unticked {text}", { ...toggled });

  const steps = after.map(({ text }) => text).join(", ");
  return steps ? t("checklist {steps}", { steps }) : t("checklist cleared");
}
