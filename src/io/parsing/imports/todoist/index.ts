import { LIMITS } from "../../../../base/limits.ts";
import { phrase } from "../../../../base/text/t.ts";
import { folded, oneLine } from "../../../../base/text/words.ts";
import { checklistItemSchema } from "../../../../db/shapes/task.ts";
import type { TimeContext } from "../../../../time/context.ts";
import type { Library } from "../library.ts";
import { emptyLibrary } from "../library.ts";
import { type Plan, stemOf } from "../plan.ts";
import { findHeader, type Header, readRows } from "../table.ts";
import { type Item, outlineOf } from "./outline.ts";
import { withReminders } from "./reminders.ts";
import { labelsOf, taskOf, wordsOf } from "./task.ts";

const TELLING_COLUMNS = ["indent", "priority", "datelang"];
const NO_PROJECT = /todoist|^(?:inbox|tasks|export|template|)$/i;

export function todoistHeaderIn(head: string): Header | null {
  const header = findHeader(head, ["type", "content"]);

  return header?.columns.some((column) => TELLING_COLUMNS.includes(column)) ? header : null;
}

export function readTodoist(name: string, text: string, header: Header, context: TimeContext): Library {
  const library = emptyLibrary(phrase("Todoist"));
  const project = projectOf(name);
  const client = NO_PROJECT.test(project) ? null : project;

  const plans = new Map<Item, Plan>();
  const seen = new Map<string, number>();

  for (const item of outlineOf(readRows(text, header), library.leftOut)) {
    const task = taskOf(item, context);
    const steps = item.parent && plans.get(item.parent)?.checklist;
    const step = checklistItemSchema.safeParse({ text: task.title });

    if (steps && steps.length < LIMITS.checklistItems && step.success && isBare(item, task)) {
      steps.push(step.data);
      continue;
    }

    // The file has no ids. Sections are left out of this one, as tasks move between a board's columns.
    const path = folded(`${item.parent ? wordsOf(item.parent) : ""} > ${task.title}`);
    seen.set(path, (seen.get(path) ?? 0) + 1);
    plans.set(item, { ...task, client, file: name, list: folded(project), id: `${path} ${seen.get(path)}` });
  }

  return { ...library, plans: [...plans].flatMap(([item, plan]) => withReminders(plan, item, context)) };
}

/** Whether a step, which is only words, would hold all of it. */
function isBare(item: Item, task: Omit<Plan, "list" | "id">): boolean {
  const hasMore = ["description", "responsible"].some((column) => item.row.cell(column) !== "");

  return (
    !hasMore &&
    !item.hasChildren &&
    item.comments.length + item.reminders.length + labelsOf(item).length === 0 &&
    task.timeSource === "" &&
    task.priority === "normal" &&
    task.estimateMinutes === null
  );
}

/** Only the file's name has it. A backup adds the project's id. */
function projectOf(path: string): string {
  const name = stemOf(path).replace(/ ?\[\w+\]$/, "");

  return oneLine(name.replaceAll("_", " "), LIMITS.nameLength);
}
