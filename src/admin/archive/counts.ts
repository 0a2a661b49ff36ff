import { plural } from "../../base/text/words.ts";
import type { ExportedChat } from "./format.ts";

const KINDS: Record<string, (chat: ExportedChat) => { deletedAt: number | null }[]> = {
  reminder: ({ tasks }) => tasks.filter(({ kind }) => kind === "reminder"),
  task: ({ tasks }) => tasks.filter(({ kind }) => kind === "task"),
  schedule: ({ schedules }) => schedules,
  rule: ({ rules }) => rules.filter(({ monitor }) => monitor === null),
  note: ({ notes }) => notes,
  feed: ({ feeds }) => feeds,
  charge: ({ transactions }) => transactions,
  subscription: ({ subscriptions }) => subscriptions,
  episode: ({ episodes }) => episodes.map(() => ({ deletedAt: null })),
};

/** "3 reminders, 1 schedule and 12 notes", leaving out the trash. */
export function describeContents(chats: ExportedChat[]): string {
  const counts = Object.entries(KINDS).flatMap(([noun, rowsOf]) => {
    const count = chats.flatMap(rowsOf).filter(({ deletedAt }) => deletedAt === null).length;

    return count > 0 ? plural(count, noun) : [];
  });

  return new Intl.ListFormat("en-GB").format(counts) || "0 items";
}
