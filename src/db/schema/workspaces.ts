import { and, eq, gte, lt, ne, sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Preferences } from "../shapes/preferences.ts";

/** Ids are never reused, so an old button cannot reach a newer row. */
export const id = () => integer("id").primaryKey({ autoIncrement: true });

export const workspaces = sqliteTable(
  "workspaces",
  {
    id: id(),
    chatId: integer("chat_id").notNull().unique(),
    /** Its id before it became a supergroup. */
    formerChatId: integer("former_chat_id"),
    isGroup: integer("is_group", { mode: "boolean" }).notNull(),
    /** A group's, as last seen. */
    title: text("title"),
    /** The allowed user who answers for this chat. */
    keeperId: integer("keeper_id").notNull(),
    /** The other allowed users who have spoken here, one of whom takes over if the keeper is removed. */
    usedBy: text("used_by", { mode: "json" }).$type<number[]>().notNull().default([]),
    timezone: text("timezone"),
    preferences: text("preferences", { mode: "json" }).$type<Preferences>().notNull().default({}),
    openToAll: integer("open_to_all", { mode: "boolean" }).notNull().default(false),
    state: text("state", { enum: ["active", "unreachable", "closed"] })
      .notNull()
      .default("active"),
    pausedAt: integer("paused_at"),
    pausedUntil: integer("paused_until"),
    /** When the last briefing was written, so that the morning's notices need not repeat it. */
    briefedAt: integer("briefed_at"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("workspaces_former").on(table.formerChatId).where(sql`former_chat_id is not null`)],
);

export const workspaceId = () =>
  integer("workspace_id")
    .notNull()
    .references(() => workspaces.id, { onDelete: "cascade" });

export type Workspace = typeof workspaces.$inferSelect;

/** Telegram's ids have at most 52 bits. An erased workspace waits below them until its rows are deleted. */
export const LOWEST_CHAT_ID = -(2 ** 52);
export const NOT_ERASED = gte(workspaces.chatId, LOWEST_CHAT_ID);
export const isErased = ({ chatId }: Workspace): boolean => chatId < LOWEST_CHAT_ID;

/** An import fills a workspace while it is hidden like an erased one. This keeper tells the two apart. */
export const IMPORTER = -1;
export const ARRIVING = and(lt(workspaces.chatId, LOWEST_CHAT_ID), eq(workspaces.keeperId, IMPORTER));
export const FORGOTTEN = and(lt(workspaces.chatId, LOWEST_CHAT_ID), ne(workspaces.keeperId, IMPORTER));
