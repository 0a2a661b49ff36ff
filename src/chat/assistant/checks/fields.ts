// Whether the user's message speaks for each field that a call would change in an item.
import { isDeepStrictEqual } from "node:util";
import type { Wish } from "../../../language/clause.ts";
import { wholeTime, wishesFor } from "../../../language/index.ts";
import { mentions } from "../../../language/mentions.ts";
import type { Args } from "../tools/tool.ts";
import { wordingOf } from "./asked-changes.ts";
import { figuresIn } from "./figures.ts";
import { contains, type Said, textOf, timesIn, untimed } from "./heard.ts";
import type { Aim } from "./items.ts";

/** By a field, or by a field and its value. */
const WISHES: Record<string, Wish> = {
  "action delete": "remove",
  "action archive": "remove",
  "action disable": "pause",
  "action enable": "resume",
  "action run": "run",
  "action tick": "finish",
  "action untick": "reopen",
  "action mark_read": "read",
  "enabled false": "pause",
  "enabled true": "resume",
  "status done": "finish",
  "status waiting": "wait",
  "status open": "reopen",
  "status cancelled": "remove",
  "priority high": "urgent",
  "notices none": "unwarn",
  priority: "notUrgent",
  notices: "warn",
  noticeDaysBefore: "warn",
  nagMinutes: "nag",
  clear: "clear",
  reset: "clear",
};

/** These must have their wish, and their value too. Any other field needs words that ask for a change. */
const WORDED: Record<string, Wish> = {
  title: "rename",
  name: "rename",
  waitingFor: "wait",
  followUp: "wait",
};

const STORE_NOTHING = ["action", "id", "query", "force"];

/** The fields whose values differ from the item's. */
export const changedIn = (args: Args, item: Args): [string, unknown][] =>
  Object.entries(args).filter(
    ([field, value]) => value !== undefined && !isDeepStrictEqual(value, item[field]),
  );

export function areFieldsAsked(
  said: Said,
  aim: Aim,
  { config, operation, ...args }: Args,
  item: Args,
): boolean {
  const wording = wordingOf(aim.clauses, aim.title);
  const changed = [
    ...changedIn({ action: operation }, {}),
    ...changedIn(untimed(args), item),
    ...changedIn({ ...(config as Args) }, { ...(item.config as Args) }),
  ];

  return changed.every(([field, value]) => {
    const wish = WISHES[`${field} ${textOf(value)}`] ?? WISHES[field];
    if (wish) return wishesFor(wording, wish);
    if (field === "steps" && /tick/.test(textOf(args.action))) return givesValue(said, field, value);
    if (STORE_NOTHING.includes(field) && typeof value !== "object") return true;

    return (
      (said.isCorrection || wishesFor(wording, WORDED[field] ?? "rewrite")) && givesValue(said, field, value)
    );
  });
}

/** Whether the text has the value, or for a switch or a number at least speaks of it. */
export function givesValue({ text, clauses = [] }: Said, field: string, value: unknown): boolean {
  const words = textOf(value);
  if (field === "followUp")
    return timesIn(clauses).some(({ parts }) => isDeepStrictEqual(parts, wholeTime(words)));
  if (words === "") return wishesFor(text, "clear");
  if (typeof value === "boolean") return mentions(text, field.replace(/[A-Z]/g, " $&"));
  if (/^[\d.,]+$/.test(words))
    return figuresIn(text).includes(Number.parseInt(words, 10)) || wishesFor(text, "amount");

  return mentions(text, words) || contains(text, words);
}
