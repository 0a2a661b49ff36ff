import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Attachment, MediaFile } from "../../base/text/attachment.ts";
import type { ChatMessage } from "../shapes/chat-message.ts";
import type { QuestionBody } from "../shapes/question.ts";
import { id, workspaceId } from "./workspaces.ts";

export const updates = sqliteTable(
  "updates",
  {
    id: id(),
    key: text("key").notNull().unique(),
    chatId: integer("chat_id").notNull(),
    /** Erased once handled. */
    payload: text("payload"),
    /** Held ones wait for the chat's time zone. */
    status: text("status", { enum: ["waiting", "held", "handled"] }).notNull(),
    saidAt: integer("said_at").notNull(),
    /** Set for a message that the bot acted on, and for each part of an album. */
    messageId: integer("message_id"),
    /** A hash of the message's words, which tells a real edit from a reaction. */
    digest: text("digest"),
    albumId: text("album_id"),
    file: text("file", { mode: "json" }).$type<MediaFile>(),
  },
  (table) => [
    index("updates_status").on(table.status, table.chatId),
    index("updates_message").on(table.chatId, table.messageId).where(sql`message_id is not null`),
  ],
);

export const turns = sqliteTable(
  "turns",
  {
    id: id(),
    workspaceId: workspaceId(),
    topicId: integer("topic_id"),
    userId: integer("user_id"),
    messageId: integer("message_id"),
    text: text("text").notNull(),
    /** The message that the user replied to. */
    quoted: text("quoted", { mode: "json" }).$type<Attachment>(),
    saidAt: integer("said_at").notNull(),
    status: text("status", { enum: ["waiting", "answered", "failed"] }).notNull(),
    /** The model's tool calls and their results so far. */
    steps: text("steps", { mode: "json" }).$type<ChatMessage[]>().notNull().default([]),
    readOutsideText: integer("read_outside_text", { mode: "boolean" }).notNull().default(false),
    cardsShown: integer("cards_shown").notNull().default(0),
    /** Cards that changed nothing, such as the notes that an answer draws on. */
    listsShown: integer("lists_shown").notNull().default(0),
    reply: text("reply"),
  },
  (table) => [
    index("turns_status").on(table.status, table.workspaceId),
    index("turns_workspace").on(table.workspaceId, table.status),
  ],
);

export const questions = sqliteTable(
  "questions",
  {
    id: id(),
    workspaceId: workspaceId(),
    topicId: integer("topic_id"),
    userId: integer("user_id"),
    body: text("body", { mode: "json" }).$type<QuestionBody>().notNull(),
    /** Whether that person's next message may be the answer. */
    listening: integer("listening", { mode: "boolean" }).notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("questions_user").on(table.workspaceId, table.userId)],
);

export const forms = sqliteTable(
  "forms",
  {
    id: id(),
    workspaceId: workspaceId(),
    userId: integer("user_id").notNull(),
    state: text("state").notNull(),
    updatedAt: integer("updated_at").notNull(),
  },
  (table) => [uniqueIndex("forms_user").on(table.workspaceId, table.userId)],
);

export const usage = sqliteTable(
  "usage",
  {
    id: id(),
    workspaceId: workspaceId(),
    day: text("day").notNull(),
    calls: integer("calls").notNull(),
    tokens: integer("tokens").notNull(),
  },
  (table) => [uniqueIndex("usage_day").on(table.workspaceId, table.day)],
);

export type StoredUpdate = typeof updates.$inferSelect;
export type Turn = typeof turns.$inferSelect;
export type Question = typeof questions.$inferSelect;
