import { UserError } from "./errors.ts";

/** The table in docs/reliability.md lists these. */
export const LIMITS = {
  titleLength: 1000,
  nameLength: 100,
  noteLength: 20_000,
  tagLength: 64,
  tagsPerNote: 50,
  configLength: 10_000,
  searchWords: 32,
  remindersPerMessage: 30,
  linksPerMessage: 30,
  openReminders: 10_000,
  openTasks: 5000,
  checklistItems: 50,
  schedules: 200,
  rules: 100,
  transactions: 100_000,
  notes: 200_000,
  pageLength: 200_000,
  addressLength: 2000,
  episodes: 10_000,
  feeds: 2000,
  waitingTurns: 20,
  waitingMessages: 500,
  apiKeys: 20,
  requestBytes: 256 * 1024,
  voiceSeconds: 600,
  downloadBytes: 20 * 1024 * 1024,
  trashDays: 30,
  historyDays: 90,
  historyRunsPerItem: 200,
} as const;

export function checkRoom(count: number, limit: number, things: string): void {
  if (count >= limit) {
    throw new UserError(
      `This chat holds ${limit} ${things}, which is the limit. Delete some, then try again.`,
    );
  }
}
