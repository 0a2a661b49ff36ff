import { t } from "../../base/text/t.ts";
import { amounts } from "../amounts.ts";
import type { ExportedChat } from "./format.ts";

/** What an export holds, leaving out the trash. */
export function describeContents(chats: ExportedChat[]): string {
  const count = (rowsOf: (chat: ExportedChat) => { deletedAt: number | null }[]): number =>
    chats.flatMap(rowsOf).filter(({ deletedAt }) => deletedAt === null).length;

  const contents = amounts({
    reminder: count(({ tasks }) => tasks.filter(({ kind }) => kind === "reminder")),
    task: count(({ tasks }) => tasks.filter(({ kind }) => kind === "task")),
    schedule: count(({ schedules }) => schedules),
    rule: count(({ rules }) => rules.filter(({ monitor }) => monitor === null)),
    note: count(({ notes }) => notes),
    feed: count(({ feeds }) => feeds),
    charge: count(({ transactions }) => transactions),
    subscription: count(({ subscriptions }) => subscriptions),
    episode: chats.flatMap(({ episodes }) => episodes).length,
  });

  return contents || t("0 items");
}
