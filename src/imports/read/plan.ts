import type { Priority } from "../../db/schema/items.ts";
import { LIMITS } from "../../limits.ts";
import { withoutControls } from "../../parsing/plain-text.ts";
import { oneLine } from "../../text/words.ts";
import type { Timing } from "../../time/timing.ts";
import type { ChecklistItem, Policy } from "../../work/shapes.ts";

/** Why something in a file has nothing left to ring for. */
export type Ending = "past" | "completed" | "cancelled";

/** A task or an event from another app. */
export interface Plan {
  kind: "task" | "event";
  /** The list that it is in, where ids are not unique without it. */
  list: string | null;
  /** The same in every export. */
  id: string;
  /** The id of the series that it is, or was moved out of. */
  family?: string;
  /** The file's own words for its time. Unlike `timing`, they do not depend on the day of the import. */
  timeSource: string;
  title: string;
  /** What an event's ring adds to the title: its start and place. */
  aside?: string | undefined;
  timing: Timing;
  timezone: string | null;
  ending: Ending | null;
  /** What the user should check, for the summary. */
  remarks: string[];
  details: string;
  priority: Priority;
  tags: string[];
  policy?: Policy;
  client?: string | null;
  estimateMinutes?: number | null;
  checklist?: ChecklistItem[];
  /** Stands in for a ring of the series with this id, and so is wanted only when that is new here. */
  onlyWith?: string;
}

export const ENDINGS: Record<Ending, string> = {
  past: "already over",
  completed: "already completed",
  cancelled: "cancelled",
};

export function titleOf(text: string): string {
  return oneLine(withoutControls(text), LIMITS.titleLength);
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return withoutControls(parts.filter(Boolean).join("\n\n")).trim();
}
