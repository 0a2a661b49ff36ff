import { blob, index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { wordingColumn } from "../shapes/wording.ts";
import { notes } from "./items.ts";
import { runs } from "./runs.ts";
import { id, workspaceId } from "./workspaces.ts";

const words = (name: string) => text(name, { mode: "json" }).$type<string[]>().notNull().default([]);

export const feeds = sqliteTable(
  "feeds",
  {
    id: id(),
    workspaceId: workspaceId(),
    topicId: integer("topic_id"),
    url: text("url").notNull(),
    /** As it was subscribed to, before any move, so that it is recognised when it is given again. */
    givenUrl: text("given_url"),
    name: text("name"),
    siteUrl: text("site_url"),
    enabled: integer("enabled", { mode: "boolean" }).notNull().default(true),
    include: words("include"),
    exclude: words("exclude"),
    waitsForDigest: integer("waits_for_digest", { mode: "boolean" }).notNull().default(false),
    /** The entries that it has listed, which polls pass over (see stories/memory.ts). Null until it is read. */
    baseline: text("baseline", { mode: "json" }).$type<string[]>(),
    etag: text("etag"),
    lastModified: text("last_modified"),
    checkedAt: integer("checked_at"),
    failuresInARow: integer("failures_in_a_row").notNull().default(0),
    error: wordingColumn("error"),
    /** Polls leave it alone until then. With `toldToWait`, so does Refresh. */
    retryAt: integer("retry_at"),
    toldToWait: integer("told_to_wait", { mode: "boolean" }).notNull().default(false),
    /** The outbox row of the message that waits for its first reading. */
    progressId: integer("progress_id"),
    createdAt: integer("created_at").notNull(),
    deletedAt: integer("deleted_at"),
  },
  (table) => [index("feeds_workspace").on(table.workspaceId)],
);

/** What a workspace has seen. It outlives the note, and holds only a hash of the address. */
export const stories = sqliteTable(
  "stories",
  {
    id: id(),
    workspaceId: workspaceId(),
    key: text("key").notNull(),
    noteId: integer("note_id"),
  },
  (table) => [uniqueIndex("stories_key").on(table.workspaceId, table.key)],
);

/** A content job: read a note's page. For a run, these rows are also the list of what it found. */
export const captures = sqliteTable(
  "captures",
  {
    id: id(),
    workspaceId: workspaceId(),
    runId: integer("run_id").references(() => runs.id, { onDelete: "cascade" }),
    noteId: integer("note_id").references(() => notes.id, { onDelete: "cascade" }),
    topicId: integer("topic_id"),
    url: text("url"),
    /** Set when the job is to transcribe this recording instead. */
    mediaUrl: text("media_url"),
    headline: text("headline"),
    via: text("via"),
    /** What the listing said, kept until the page is read. The note gets it if the page gives no text. */
    listedText: text("listed_text"),
    /** Set when a schedule pins one. */
    source: text("source"),
    /** Saved, but left for the digest to mention. */
    silent: integer("silent", { mode: "boolean" }).notNull().default(false),
    status: text("status", {
      enum: ["queued", "running", "read", "failed", "duplicate", "seenBefore"],
    }).notNull(),
    attempts: integer("attempts").notNull().default(0),
    error: wordingColumn("error"),
    progressId: integer("progress_id"),
    /** The note has just been made, and rules have yet to hear of it. */
    isNew: integer("is_new", { mode: "boolean" }).notNull().default(false),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("captures_status").on(table.status, table.workspaceId),
    index("captures_workspace").on(table.workspaceId, table.status),
    // These name the workspace, or SQLite might prefer the index above.
    index("captures_run").on(table.runId, table.workspaceId, table.status),
    index("captures_note").on(table.noteId, table.workspaceId),
  ],
);

export const pluginSettings = sqliteTable(
  "plugin_settings",
  {
    id: id(),
    workspaceId: workspaceId(),
    plugin: text("plugin").notNull(),
    enabled: integer("enabled", { mode: "boolean" }).notNull(),
    config: text("config", { mode: "json" }).$type<Record<string, unknown>>().notNull(),
  },
  (table) => [uniqueIndex("plugin_settings_plugin").on(table.workspaceId, table.plugin)],
);

/** A plain table that sqlite-vec's functions read, so the database opens without the extension. */
export const noteVectors = sqliteTable(
  "note_vectors",
  {
    id: integer("note_id")
      .primaryKey()
      .references(() => notes.id, { onDelete: "cascade" }),
    workspaceId: workspaceId(),
    model: text("model").notNull(),
    vector: blob("vector", { mode: "buffer" }).notNull(),
  },
  (table) => [index("note_vectors_workspace").on(table.workspaceId, table.model)],
);

export type FeedRow = typeof feeds.$inferSelect;
export type Capture = typeof captures.$inferSelect;
