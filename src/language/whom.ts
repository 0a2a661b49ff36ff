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

export type Assigning =
  /** `set` with no people makes it nobody's in particular. */
  | ({ kind: "assign"; how: "set" | "add" | "remove" } & Whom)
  /** For one turn. `swap` trades it for that person's next, or with no name for the one after it. `cover` is a favour. */
  | ({ kind: "assign"; how: "swap" | "cover" } & Whom);
