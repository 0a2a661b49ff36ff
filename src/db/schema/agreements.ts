import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { itemColumns } from "./items.ts";

/** What another person may send to this private chat. It is stored here, so only this chat can grant it. */
export const agreements = sqliteTable(
  "agreements",
  {
    ...itemColumns(),
    /** Telegram's id of the person who asked. */
    senderId: integer("sender_id").notNull(),
    name: text("name").notNull(),
    covers: text("covers", { enum: ["reminders", "alerts"] }).notNull(),
    status: text("status", { enum: ["asked", "agreed", "declined"] }).notNull(),
  },
  (table) => [index("agreements_sender").on(table.workspaceId, table.senderId)],
);

export type Agreement = typeof agreements.$inferSelect;
