// A free sentence, as far as a language pack can read one that it does not understand.
import type { Parts } from "./time/parts.ts";

export interface Clause {
  text: string;
  times: TimeWords[];
  /** Words that may say when, and that no rule reads: "after lunch". */
  unread: UnreadWords[];
}

export interface TimeWords {
  words: string;
  parts: Parts;
  /** `bound` may belong to a title, as in "a table for Friday". `faint` is more often no time: "the 6pm train". */
  weight: "firm" | "bound" | "faint" | "length";
  /** It follows words that ask for a time: "remind me", "due". */
  isCued: boolean;
}

export interface UnreadWords {
  words: string;
  /** The part of the time that they would give. */
  about: "day" | "hour" | "either" | "zone" | "any";
  /** They may as well name a thing: "Christmas". */
  mayBeTitle: boolean;
}

/** What a message may hint at. A sign of one is enough to suggest a call, or to keep one of its fields. */
export type Deed =
  "add" | "remove" | "stop" | "finish" | "priority" | "steps" | "stretch" | "once" | "always";

/** What a message must plainly ask for, before a model's call does it with no question. */
export type Wish =
  | "add"
  | "move"
  /** It says in so many words that something has a new time. */
  | "moved"
  /** Only one time of a repeat is meant. */
  | "once"
  | "later"
  | "earlier"
  | "remove"
  | "removeRepeat"
  | "skipDays"
  | "skipNext"
  | "pause"
  | "resume"
  | "end"
  | "finish"
  | "reopen"
  | "wait"
  | "run"
  | "read"
  | "rename"
  | "rewrite"
  | "clear"
  | "urgent"
  | "notUrgent"
  | "warn"
  | "unwarn"
  | "nag"
  | "unnag"
  /** It has a number or a length in words. */
  | "amount";

/** What a message may be about, that takes tools of its own. */
export type Topic = "details" | "feeds" | "rules" | "money" | "lists";
