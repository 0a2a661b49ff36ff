import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Entry } from "../shapes/entries.ts";
import { itemColumns } from "./items.ts";

export const lists = sqliteTable(
  "lists",
  {
    ...itemColumns(),
    name: text("name").notNull(),
    /** A reminder that was set before a renaming still finds the list by these. */
    formerNames: text("former_names", { mode: "json" }).$type<string[]>().notNull().default([]),
    /** The one message that is kept up to date, and the page that it shows. */
    messageId: integer("message_id"),
    page: integer("page").notNull().default(0),
    lastEntryId: integer("last_entry_id").notNull().default(0),
    /** In the order of their ids. They come last, as they are most of the row. */
    entries: text("entries", { mode: "json" }).$type<Entry[]>().notNull().default([]),
  },
  (table) => [index("lists_workspace").on(table.workspaceId)],
);

export type List = typeof lists.$inferSelect;
