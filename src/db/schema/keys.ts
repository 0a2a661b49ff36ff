import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { id, workspaceId } from "./workspaces.ts";

/** What lets someone into a workspace from outside Telegram. */
export const keys = sqliteTable(
  "keys",
  {
    id: id(),
    workspaceId: workspaceId(),
    userId: integer("user_id").notNull(),
    /** A link works once, and becomes a session. A feed's key opens the album of its `name`. */
    kind: text("kind", { enum: ["api", "link", "session", "feed", "ical"] }).notNull(),
    name: text("name"),
    /** Null until the secret is made, which is at the moment of sending it. */
    hash: text("hash").unique(),
    createdAt: integer("created_at").notNull(),
    expiresAt: integer("expires_at"),
    lastUsedAt: integer("last_used_at"),
  },
  (table) => [index("keys_workspace").on(table.workspaceId)],
);

/** The reply to a POST that had an Idempotency-Key, stored in the commit of its effect. */
export const requests = sqliteTable(
  "requests",
  {
    id: id(),
    workspaceId: workspaceId(),
    key: text("key").notNull(),
    fingerprint: text("fingerprint").notNull(),
    status: integer("status").notNull(),
    reply: text("reply", { mode: "json" }).$type<Record<string, unknown>>().notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [uniqueIndex("requests_key").on(table.workspaceId, table.key)],
);

export type Key = typeof keys.$inferSelect;
