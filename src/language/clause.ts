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

/** What a message may ask for. A model's call does it with no question only if the message has words for it. */
export type Wish =
  | "add"
  /** To be rung at, to track a piece of work, and to keep a fact. */
  | "ring"
  | "task"
  | "note"
  | "steps"
  /** A reminder about something of its own. */
  | "another"
  /** It may take a part of its time from the message before: "and the dog at 6pm too". */
  | "likewise"
  /** Its time is no new time: "they can't do Friday". */
  | "ruleOut"
  | "move"
  /** It says in so many words that something has a new time. */
  | "moved"
  /** Only one time of a repeat is meant. */
  | "once"
  | "always"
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
export type Topic = "calendars" | "details" | "feeds" | "rules" | "money" | "lists";
