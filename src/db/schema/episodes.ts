import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { wordingColumn } from "../shapes/wording.ts";
import { notes } from "./items.ts";
import { id, workspaceId } from "./workspaces.ts";

/** A piece that fits one Telegram upload. With `fileId`, Telegram has it and needs no second upload. */
export interface EpisodePart {
  durationMs: number;
  fileId?: string | undefined;
}

export const episodes = sqliteTable(
  "episodes",
  {
    id: id(),
    workspaceId: workspaceId(),
    topicId: integer("topic_id"),
    /** Names its folder, and is its guid in the feed. */
    guid: text("guid").notNull(),
    /** The run that found its stories, or whose message it reads out. */
    runId: integer("run_id"),
    album: text("album").notNull(),
    title: text("title").notNull(),
    published: integer("published", { mode: "boolean" }).notNull(),
    voice: text("voice"),
    lengthMinutes: integer("length_minutes"),
    /** Who is waiting: a person, a time that they chose, or nobody, so that quiet hours apply. */
    wantedBy: text("wanted_by", { enum: ["person", "clock", "nobody"] }).notNull(),
    status: text("status", { enum: ["working", "retrying", "failed", "cancelled", "ready"] }).notNull(),
    stage: text("stage", { enum: ["source", "transcription", "script", "speech", "assembly"] }).notNull(),
    /** Tries since it last got further. */
    attempts: integer("attempts").notNull().default(0),
    error: wordingColumn("error"),
    /** The outbox row of the message that shows the stage. */
    progressId: integer("progress_id"),
    durationMs: integer("duration_ms"),
    /** Null while there is no MP3 on disk. */
    bytes: integer("bytes"),
    parts: text("parts", { mode: "json" }).$type<EpisodePart[]>().notNull().default([]),
    createdAt: integer("created_at").notNull(),
    readyAt: integer("ready_at"),
  },
  (table) => [
    index("episodes_album").on(table.workspaceId, table.album),
    index("episodes_status").on(table.status, table.workspaceId),
  ],
);

export const chapters = sqliteTable(
  "chapters",
  {
    id: id(),
    workspaceId: workspaceId(),
    episodeId: integer("episode_id")
      .notNull()
      .references(() => episodes.id, { onDelete: "cascade" }),
    /** A trigger deletes the whole episode with the note. */
    noteId: integer("note_id").references(() => notes.id, { onDelete: "cascade" }),
    title: text("title").notNull(),
    /** What it is made from, once that is known and until there is a script. */
    source: text("source"),
    script: text("script"),
    /** Why it is not in the episode. */
    leftOut: wordingColumn("left_out"),
    startMs: integer("start_ms"),
  },
  (table) => [
    index("chapters_episode").on(table.episodeId),
    index("chapters_note").on(table.noteId, table.workspaceId),
    index("chapters_workspace").on(table.workspaceId, table.episodeId),
  ],
);

export type Episode = typeof episodes.$inferSelect;
export type Chapter = typeof chapters.$inferSelect;
export type Stage = Episode["stage"];
