import { phrase, t } from "../../../../base/text/t.ts";
import { folded } from "../../../../base/text/words.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { nextOccurrence } from "../../../../time/occurrences.ts";
import { MINUTE } from "../../../../time/units.ts";
import { isWholeDay } from "../../../../time/whole-day.ts";
import { label } from "../links.ts";
import { reminderFor, withAlarms } from "../notices.ts";
import { type Plan, paragraphs } from "../plan.ts";
import type { Row } from "../table.ts";
import { readDue } from "./due.ts";
import type { Item } from "./outline.ts";
import { numberIn, zoneIn } from "./task.ts";

/** A task with the rows of TYPE reminder under it, each a number of minutes before its time or a time of its own. */
export function withReminders(task: Plan, { row, reminders }: Item, context: TimeContext): Plan[] {
  if (reminders.length === 0) return [task];

  const { timing } = task;
  const zone = task.timezone ?? context.zone;
  const dueAt = "at" in timing ? timing.at : nextOccurrence(timing, zone, context.now);

  const plan = {
    ...task,
    timeSource: [task.timeSource, ...reminders.map(wordsIn)].join("\n"),
    remarks: [...task.remarks],
  };
  const alarms: number[] = [];
  const apart: Plan[] = [];

  for (const reminder of reminders) {
    const date = reminder.cell("reminderdate");
    const offset = numberIn(reminder.cell("reminderoffset") || "none");
    const isRelative = offset >= 0 && folded(reminder.cell("remindertype")) !== "absolute";
    const own = isRelative ? null : readDue(date, zoneIn(reminder, context) ?? zoneIn(row, context), context);

    if (isRelative && dueAt !== null && !isWholeDay(dueAt, zone)) {
      alarms.push(dueAt - offset * MINUTE);
    } else if (!own) {
      const words = wordsIn(reminder);

      plan.details = paragraphs(plan.details, t("Reminder in Todoist: {words}", { words }));
      plan.remarks.push(
        phrase("I can't tell when its reminder “{words}” rings, so it is kept in the details", {
          words: label(words),
        }),
      );
    } else if (own.timing.kind === "once" && timing.kind === "once") {
      alarms.push(own.timing.at);
    } else if (nextOccurrence(own.timing, own.timezone ?? context.zone, context.now) !== null) {
      apart.push({ ...reminderFor(plan, date, own.timing), timezone: own.timezone });
    }

    if (own?.remark) plan.remarks.push(own.remark);
  }

  return [...withAlarms(plan, alarms, dueAt, context.now), ...apart];
}

function wordsIn({ cell }: Row): string {
  return ["remindertype", "reminderoffset", "reminderdate"].map(cell).filter(Boolean).join(" ");
}
