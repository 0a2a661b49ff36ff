import { type JobContext, type NoteView, plural } from "../../src/plugin-api.ts";
import type { DigestConfig } from "./config.ts";

export interface Material {
  /** "in the last 3 days" or "since yesterday 08:00". */
  period: string;
  notes: NoteView[];
  noteTotal: number;
  memories: NoteView[];
  reminders: ReturnType<JobContext<DigestConfig>["upcomingReminders"]>;
  unread: NoteView[];
}

/** Every list is capped, so the digest stays the same size however much there is. */
export function gather(context: JobContext<DigestConfig>): Material {
  const { lookbackDays, categories: tags } = context.config;
  const since = lookbackDays === undefined ? context.coveredThrough : null;
  const from = since ?? context.daysFromNow(-(lookbackDays ?? 1));
  const { notes, total } = context.notes.since(from, { tags, limit: 30 });
  const days = (lookbackDays ?? 1) === 1 ? "day" : plural(lookbackDays ?? 1, "day");

  return {
    period: since === null ? `in the last ${days}` : `since ${context.formatInstant(since)}`,
    notes,
    noteTotal: total,
    memories: context.notes.memoriesSince(from, { tags, limit: 5 }),
    reminders: context.upcomingReminders(context.daysFromNow(2), 8),
    unread: context.notes.unread({ tags, limit: 3 }),
  };
}
