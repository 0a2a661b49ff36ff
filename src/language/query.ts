// What a question asks, free of words. Answering one never changes anything.
import type { Duration, Parts } from "./time/parts.ts";

export type Query =
  Question | { asks: "command"; name: "reminders" | "tasks" | "schedules" | "search"; text: string };

/** One that no command answers. */
export type Question =
  /** With no `days`, the next seven. `isPast` is for "what did I have". */
  | { asks: "agenda"; days?: AskedDays | undefined; only?: Only | undefined; isPast?: boolean | undefined }
  | { asks: "next" | "overdue"; only?: Only | undefined }
  | { asks: "missed" | "finished"; days?: AskedDays | undefined }
  | { asks: "paused" }
  | ItemQuery;

/** When something is, whether it was done, or when it last was. */
export interface ItemQuery {
  asks: "when" | "whether" | "last";
  words: string;
  days?: AskedDays | undefined;
  /** `words` with the days left in, as they may be part of a title: "Friday quiz". */
  whole: string;
  /** Words for what to offer if nothing fits: "my pill" may be "take amoxicillin". */
  akin?: string | undefined;
  /** It counts as a question only if an item fits: "is the dentist tomorrow", "dentist?". */
  needsFit: boolean;
  /** "When do the antibiotics end" asks for a repeat's last time. */
  wantsEnd?: boolean | undefined;
  /** "When is my next 1:1" asks for one time of an event. */
  wantsNext?: boolean | undefined;
}

export type Only = "reminder" | "task";

export type AskedDays =
  /** From the start of the first to the end of the second, or from now. Each is a day, a part of one, a week or a month. */
  | { from: Parts | undefined; until: Parts }
  /** A day, from or up to an hour. */
  | { on: Parts; side: "after" | "before" }
  | { weekOf: Parts }
  /** Up to the start of that day. */
  | { before: Parts }
  /** From now on, or up to now if it is negative. */
  | { length: Duration };

/** From `from` up to, but not including, `to`. */
export interface Span {
  from: number;
  to: number;
}
