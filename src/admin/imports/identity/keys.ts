import { createHash } from "node:crypto";
import type { Plan } from "../../../io/parsing/imports/plan.ts";

/** What an imported row was in its file, as digests. Rows hold it as text, so a new part goes at the end. */
export interface ImportKey {
  /** Its project or calendar here. The first version left it empty for all calendars. */
  list: string;
  family: string;
  id: string;
  /** With `words`, tells whether a newer file has changed it. */
  time: string;
  words: string;
  /** What its calendar was called. Empty where that is not known. */
  name: string;
}

// Before a name that the calendar gave itself, and not its file.
const OWN_NAME = "=";
// Between the id of an item and that of one of its further reminders.
const PART = "~";

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 16);
}

export function keyOf(plan: Plan): ImportKey {
  const { title, details, priority, tags, estimateMinutes, checklist, calendar, belongsTo } = plan;

  return {
    list: plan.list === null ? "" : digest(plan.list),
    family: plan.family === undefined ? "" : digest(plan.family),
    id: belongsTo === undefined ? digest(plan.id) : digest(belongsTo) + PART + digest(plan.id),
    time: digest(plan.timeSource),
    words: digest([title, details, priority, tags, estimateMinutes, checklist]),
    name: calendar ? (calendar.isOwnName ? OWN_NAME : "") + digest(calendar.name) : "",
  };
}

export function keyText({ list, family, id, time, words, name }: ImportKey): string {
  return [list, family, id, time, words, name].join(".");
}

export function parseKey(text: string): ImportKey {
  const [list = "", family = "", id = "", time = "", words = "", name = ""] = text.split(".");

  return { list, family, id, time, words, name };
}

export function hasOwnName({ name }: ImportKey): boolean {
  return name.startsWith(OWN_NAME);
}

/** For a further reminder, the id of the item that it belongs to. */
export function ownerId({ id }: ImportKey): string | undefined {
  return id.includes(PART) ? id.split(PART)[0] : undefined;
}
