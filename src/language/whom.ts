import type { AskedDays, Only } from "./query.ts";

// Whom a sentence is for, as it names them. chat/people/ works out who those are.

export type Who =
  | { is: "me" | "everyone" }
  /** As typed: "Bo", "@bo_k", "my wife". */
  | { is: "named"; name: string }
  /** By Telegram's id, once a button has said who a name is. */
  | { is: "picked"; userId: number };

export interface Whom {
  people: Who[];
  /** Set when they take turns: what moves the turn on. */
  turns?: "calendar" | "done" | undefined;
}

/** What a reader must know to tell "/remind Bo at 2pm" from "/remind dentist at 2pm". */
export interface Company {
  isGroup: boolean;
  /** Whether the words name at least one person whom this chat knows. */
  knows(name: string): boolean;
}

export const ALONE: Company = { isGroup: false, knows: () => false };

/** A change to whom an item is for. */
export interface Assigning extends Whom {
  kind: "assign";
  /**
   * `set` with no people makes it nobody's in particular, and `share` ends its turns. For one turn only, `swap` trades
   * it for another's, `cover` gives it away, and `skip` leaves it out. `pass` is "not me".
   */
  how: "set" | "add" | "remove" | "share" | "swap" | "cover" | "skip" | "pass";
}

/** Which of one person's items are asked for. With no `days`, all that are open. */
export interface Agenda {
  days?: AskedDays | undefined;
  only?: Only | undefined;
  isOverdue?: boolean | undefined;
}
