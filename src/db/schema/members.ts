import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { id, workspaceId } from "./workspaces.ts";

/** The people whom the bot has seen in a group. Telegram gives a bot no list of them. */
export const members = sqliteTable(
  "members",
  {
    id: id(),
    workspaceId: workspaceId(),
    /** Telegram's id. */
    userId: integer("user_id").notNull(),
    name: text("name").notNull(),
    lastName: text("last_name"),
    username: text("username"),
    /** Set only by their own act in the group. */
    timezone: text("timezone"),
    /** A leaver keeps a row with the first name, so that the group's history still says who did what. */
    leftAt: integer("left_at"),
  },
  (table) => [
    uniqueIndex("members_user").on(table.workspaceId, table.userId),
    index("members_person").on(table.userId),
  ],
);

export type Member = typeof members.$inferSelect;
