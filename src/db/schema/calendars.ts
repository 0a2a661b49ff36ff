import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { News } from "../shapes/calendar.ts";
import { wordingColumn } from "../shapes/wording.ts";
import { itemColumns } from "./items.ts";
import { id, workspaceId } from "./workspaces.ts";

const flag = (name: string) => integer(name, { mode: "boolean" }).notNull();

export const calendars = sqliteTable(
  "calendars",
  {
    ...itemColumns(),
    topicId: integer("topic_id"),
    /** A secret, which only a check may read. Null after the import of an /export, which leaves it out. */
    url: text("url"),
    /** A hash of the address, by which it is recognised. */
    addressKey: text("address_key").notNull(),
    site: text("site").notNull(),
    name: text("name"),
    isSilent: flag("is_silent").default(false),
    /** Events of these titles do not ring. A title outlasts the ids of a calendar that keeps changing them. */
    silentTitles: text("silent_titles", { mode: "json" }).$type<string[]>().notNull().default([]),
    /** Null for each event's own alarms, or else ten minutes. */
    minutesBefore: integer("minutes_before"),
    tellsChanges: flag("tells_changes").default(true),
    /** False while its events' ring times, or the repeats that skip it, have yet to follow a change. */
    isArmed: flag("is_armed").default(true),

    etag: text("etag"),
    lastModified: text("last_modified"),
    /** Of the events as they were last stored. */
    digest: text("digest"),
    /** When it was last read whole, and for which zone. Null until its first reading. */
    readAt: integer("read_at"),
    readIn: text("read_in"),
    /** How many of its entries could not be read. */
    unread: integer("unread").notNull().default(0),
    /** A time zone that it names and does not explain. */
    unknownZone: text("unknown_zone"),
    checkedAt: integer("checked_at"),
    failuresInARow: integer("failures_in_a_row").notNull().default(0),
    failingSince: integer("failing_since"),
    isFailureTold: flag("is_failure_told").default(false),
    error: wordingColumn("error"),
    /** The outbox row of the message that waits for the next check. */
    progressId: integer("progress_id"),
  },
  (table) => [index("calendars_workspace").on(table.workspaceId)],
);

/** One row for each occurrence, from two weeks ago to a year ahead. */
export const calendarEvents = sqliteTable(
  "calendar_events",
  {
    id: id(),
    workspaceId: workspaceId(),
    calendarId: integer("calendar_id")
      .notNull()
      .references(() => calendars.id, { onDelete: "cascade" }),
    /** Hashes of what the file calls this occurrence, and its repeat. */
    key: text("key").notNull(),
    series: text("series").notNull(),
    /** Whole days are wall times, so that they keep their dates in any zone. */
    isWholeDay: flag("is_whole_day"),
    startsAt: integer("starts_at").notNull(),
    endsAt: integer("ends_at").notNull(),
    isBusy: flag("is_busy"),
    /** When it was cancelled or removed. */
    goneAt: integer("gone_at"),
    ringAt: integer("ring_at"),
    /** When it last rang, and the start that it had then. */
    rungAt: integer("rung_at"),
    rungFor: integer("rung_for"),
    alarms: text("alarms", { mode: "json" }).$type<number[]>().notNull(),
    news: text("news", { mode: "json" }).$type<News>(),
    /** Someone else may have written these two. */
    title: text("title").notNull(),
    place: text("place"),
  },
  (table) => [
    index("calendar_events_span").on(table.workspaceId, table.isWholeDay, table.startsAt, table.endsAt),
    index("calendar_events_calendar").on(table.calendarId, table.workspaceId),
    index("calendar_events_rings")
      .on(table.calendarId, table.workspaceId, table.ringAt)
      .where(sql`ring_at is not null`),
    index("calendar_events_news")
      .on(table.calendarId, table.workspaceId, table.id)
      .where(sql`news is not null`),
  ],
);

export type Calendar = typeof calendars.$inferSelect;
export type EventRow = typeof calendarEvents.$inferSelect;

/** The events that count: not cancelled, and of a calendar that is followed. */
export const STANDING_EVENTS = sql`gone_at is null and exists (
  select 1 from calendars where calendars.id = calendar_id and deleted_at is null and read_at is not null
)`;
