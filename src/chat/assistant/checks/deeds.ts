// What a call would do to an item that exists, as the wishes that the user's message must then have.
import { isDeepStrictEqual } from "node:util";
import type { Wish } from "../../../language/clause.ts";
import type { Edit } from "../../../language/edit.ts";
import { wishesFor } from "../../../language/index.ts";
import { mentions } from "../../../language/mentions.ts";
import { roughMs } from "../../../language/time/lengths.ts";
import type { Args } from "../tools/tool.ts";
import { figuresIn } from "./figures.ts";
import { contains, textOf } from "./heard.ts";

export interface Deed {
  wishes: Wish[];
  /** Fields whose new values must come from the message. */
  values: [string, unknown][];
}

export function deedOfEdit(edit: Edit, isRepeat: boolean): Deed {
  const isOnlyAsked = edit.kind === "move" && !edit.to;

  return {
    wishes: isOnlyAsked ? [] : [wishOfEdit(edit, isRepeat)],
    values: edit.kind === "rename" ? [["title", edit.title]] : [],
  };
}

function wishOfEdit(edit: Edit, isRepeat: boolean): Wish {
  switch (edit.kind) {
    case "shift":
      return roughMs(edit.by) < 0 ? "earlier" : "later";
    case "alert":
      return edit.wish ? "nag" : "unnag";
    case "priority":
      return edit.priority === "high" ? "urgent" : "notUrgent";
    case "skip":
    case "cancel":
      return edit.days ? "skipDays" : "skipNext";
    case "pause":
      return edit.days ? "skipDays" : "pause";
    case "end":
      return (edit.after ?? edit.count) ? "end" : "remove";
    case "delete":
      return isRepeat ? "removeRepeat" : "remove";
    case "assign":
    case "stock":
      return "rename";
    default:
      return edit.kind;
  }
}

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
  title: "rename",
  name: "rename",
  text: "rewrite",
  clear: "clear",
  reset: "clear",
};

const WORDED = ["title", "name", "text"];
/** The time has a check of its own, and the others store nothing. */
const UNCHECKED = [
  "when",
  "cron",
  "rrule",
  "preset",
  "timezone",
  "followUp",
  "action",
  "id",
  "query",
  "force",
];

/** The fields whose values differ from the item's. */
export const changedIn = (args: Args, item: Args): [string, unknown][] =>
  Object.entries(args).filter(
    ([field, value]) => value !== undefined && !isDeepStrictEqual(value, item[field]),
  );

export function deedOfFields({ config, operation, ...args }: Args, item: Args, isRepeat: boolean): Deed {
  const changed = changedIn(args, item);
  const wishOf = ([field, value]: [string, unknown]): Wish | undefined =>
    WISHES[`${field} ${textOf(value)}`] ?? WISHES[field];
  const wishes = [["action", operation] as [string, unknown], ...changed].flatMap(
    (each) => wishOf(each) ?? [],
  );

  return {
    wishes: wishes.map((wish) => (wish === "remove" && isRepeat ? "removeRepeat" : wish)),
    values: [
      ...changed.filter((each) => WORDED.includes(each[0]) || !(wishOf(each) || UNCHECKED.includes(each[0]))),
      ...changedIn({ ...(config as Args) }, { ...(item.config as Args) }),
    ],
  };
}

/** Whether the text has the value, or for a switch or a number at least speaks of it. */
export function givesValue(text: string, [field, value]: [string, unknown]): boolean {
  const words = textOf(value);
  if (words === "") return wishesFor(text, "clear");
  if (typeof value === "boolean") return mentions(text, field.replace(/[A-Z]/g, " $&"));
  if (/^[\d.,]+$/.test(words))
    return figuresIn(text).includes(Number.parseInt(words, 10)) || wishesFor(text, "amount");

  return mentions(text, words) || contains(text, words);
}
