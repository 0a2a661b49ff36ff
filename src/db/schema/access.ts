import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const users = sqliteTable("users", {
  /** Telegram's id. */
  id: integer("id").primaryKey(),
  name: text("name"),
  role: text("role", { enum: ["owner", "member"] }).notNull(),
  admittedBy: text("admitted_by", { enum: ["link", "setting"] }).notNull(),
  createdAt: integer("created_at").notNull(),
});

export const invitations = sqliteTable("invitations", {
  codeHash: text("code_hash").primaryKey(),
  role: text("role", { enum: ["owner", "member"] }).notNull(),
  expiresAt: integer("expires_at").notNull(),
});

/** One row, which names this database's queues on a Redis that others may share. */
export const instance = sqliteTable("instance", {
  id: text("id").primaryKey(),
  /** A chat was erased, and the file has not been rewritten since. */
  owesRewrite: integer("owes_rewrite", { mode: "boolean" }).notNull().default(false),
});

/** The id and creation time of each forgotten workspace, so that a restore does not bring it back. */
export const erasures = sqliteTable(
  "erasures",
  { id: integer("id").notNull(), createdAt: integer("created_at").notNull() },
  (table) => [primaryKey({ columns: [table.id, table.createdAt] })],
);

export type User = typeof users.$inferSelect;
