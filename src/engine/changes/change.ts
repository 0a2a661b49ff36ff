import {
  agreements,
  calendars,
  type changes,
  feeds,
  lists,
  notes,
  rules,
  schedules,
  subscriptions,
  tasks,
  transactions,
} from "../../db/tables.ts";

export const ITEM_TABLES = {
  schedule: schedules,
  task: tasks,
  note: notes,
  feed: feeds,
  rule: rules,
  transaction: transactions,
  subscription: subscriptions,
  list: lists,
  agreement: agreements,
  calendar: calendars,
};

export type ItemKind = keyof typeof ITEM_TABLES;

export type Table<Kind extends ItemKind> = (typeof ITEM_TABLES)[Kind];

export type Item<Kind extends ItemKind> = Table<Kind>["$inferSelect"];

export interface Change<Kind extends ItemKind> {
  kind: Kind;
  /** As stored. */
  item: Item<Kind>;
  outcome: "created" | "changed" | "unchanged" | "undone";
  /** What Undo takes, if anything changed. */
  changeId: number | null;
}

export type StoredChange = typeof changes.$inferSelect;

export type AnyChange = { [Kind in ItemKind]: Change<Kind> }[ItemKind];
