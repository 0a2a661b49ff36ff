import { LIMITS } from "../../../base/limits.ts";
import { type Phrase, phrase, type Wording } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Priority } from "../../../db/schema/items.ts";
import type { ChecklistItem, Policy } from "../../../db/shapes/task.ts";
import type { Timing } from "../../../time/timing.ts";
import { withoutControls } from "../plain-text.ts";

/** Why something in a file has nothing left to ring for. */
export type Ending = "past" | "underWay" | "completed" | "cancelled";

/** A task or an event from another app. */
export interface Plan {
  kind: "task" | "event";
  /** The file that it is in, of the several that a zip may hold. */
  file?: string | undefined;
  /** Its Todoist project. */
  list: string | null;
  /** What its calendar calls itself, or else the name of the file. */
  calendar?: { name: string; isOwnName: boolean } | undefined;
  /** The same in every export of its project or calendar. */
  id: string;
  /** The id of the series that it is, or was moved out of. */
  family?: string | undefined;
  /** The file says that this is not its first version. */
  isRevised?: boolean;
  /** Its time as the file writes it. Unlike `timing`, they do not depend on the day of the import. */
  timeSource: string;
  title: string;
  /** What an event's ring adds to the title: its start and place. */
  aside?: string | undefined;
  timing: Timing;
  timezone: string | null;
  ending: Ending | null;
  /** What the user should check, for the summary. */
  remarks: Wording[];
  details: string;
  priority: Priority;
  tags: string[];
  policy?: Policy | undefined;
  client?: string | null;
  estimateMinutes?: number | null;
  checklist?: ChecklistItem[] | undefined;
  /** The to-dos that its checklist was made of. */
  steps?: Plan[];
  /** Set on a further reminder for the task or event with this id. It comes and goes with that one. */
  belongsTo?: string;
}

export const ENDINGS: Record<Ending, Phrase> = {
  past: phrase("already over"),
  underWay: phrase("already under way"),
  completed: phrase("already completed"),
  cancelled: phrase("cancelled"),
};

export function withSteps(plan: Plan, steps: Plan[]): Plan {
  const checklist = steps.map(({ title, ending }) => ({ text: title, done: ending === "completed" }));

  return { ...plan, steps, checklist: steps.length > 0 ? checklist : undefined };
}

export function titleOf(text: string): string {
  return oneLine(withoutControls(text), LIMITS.titleLength);
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return withoutControls(parts.filter(Boolean).join("\n\n")).trim();
}

/** A file's name without its folder, its extension, or the number that a second download gets. */
export function stemOf(path: string): string {
  return path
    .replace(/^.*[/\\]/, "")
    .replace(/\.\w+$/, "")
    .replace(/ ?\(\d+\)$/, "");
}
