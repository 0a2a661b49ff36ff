// What a sentence asks of a list or of a task's checklist, before it is known which one is meant.

/** Items are given by their words. */
export interface ListEdit {
  add?: string[] | undefined;
  tick?: string[] | undefined;
  untick?: string[] | undefined;
  remove?: string[] | undefined;
  all?: "tick" | "untick" | "remove" | undefined;
  /** Removes the items that are ticked. */
  clear?: boolean | undefined;
  name?: string | undefined;
}

export type ListDeed = "show" | "delete" | ListEdit;

export interface ListWords {
  deed: ListDeed;
  /** Without "the" and "list". It is empty in "the list", and when none is named. */
  name: string;
  /** What the sentence calls it. `own` is "my list", which may be the tasks, and `todo` surely is. */
  noun: "list" | "own" | "todo" | "checklist" | null;
  /** Whether a new list could be given that name. */
  mayBeNew: boolean;
  /** What is added, as typed. */
  typed?: string | undefined;
}

/** The words of the items that must be there already. */
export const soughtBy = ({ tick = [], untick = [], remove = [] }: ListEdit): string[] => [
  ...tick,
  ...untick,
  ...remove,
];
