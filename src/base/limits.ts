import { UserError } from "./errors.ts";
import { phrase } from "./text/t.ts";

/** The table in docs/reliability.md lists these. */
export const LIMITS = {
  titleLength: 1000,
  nameLength: 100,
  noteLength: 20_000,
  tagLength: 64,
  tagsPerNote: 50,
  configLength: 10_000,
  stateLength: 200_000,
  searchWords: 32,
  remindersPerMessage: 30,
  linksPerMessage: 30,
  openReminders: 10_000,
  sentReminders: 100,
  openTasks: 5000,
  checklistItems: 50,
  lists: 50,
  listItems: 500,
  listItemLength: 150,
  peoplePerItem: 20,
  members: 1000,
  schedules: 200,
  rules: 100,
  webhookHeaders: 20,
  transactions: 100_000,
  notes: 200_000,
  pageLength: 200_000,
  addressLength: 2000,
  episodes: 10_000,
  feeds: 2000,
  calendars: 20,
  calendarEvents: 100_000,
  calendarRingMinutes: 10_080,
  waitingTurns: 20,
  waitingMessages: 500,
  apiKeys: 20,
  requestBytes: 256 * 1024,
  voiceSeconds: 600,
  downloadBytes: 20 * 1024 * 1024,
  trashDays: 30,
  historyDays: 90,
  historyRunsPerItem: 200,
  answerDays: 731,
  answersPerItem: 5000,
  stock: 100_000,
} as const;

type Things =
  | "keys"
  | "schedules"
  | "charges"
  | "open reminders"
  | "open tasks"
  | "notes"
  | "feeds"
  | "rules"
  | "lists"
  | "episodes";

export function checkRoom(count: number, limit: number, things: Things): void {
  if (count < limit) return;

  throw new UserError(
    phrase(
      "This chat holds {things, select, keys {{limit} keys} schedules {{limit} schedules} charges {{limit} charges} open_reminders {{limit} open reminders} open_tasks {{limit} open tasks} notes {{limit} notes} feeds {{limit} feeds} rules {{limit} rules} lists {{limit} lists} other {{limit} episodes}}, which is the limit. Delete some, then try again.",
      { things: things.replace(" ", "_"), limit },
    ),
  );
}
