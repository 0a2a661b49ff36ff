import { plural } from "../text/words.ts";
import type { ExportedChat } from "./format.ts";

/** "3 reminders, 1 schedule and 12 notes", leaving out the trash. */
export function describeContents(chats: ExportedChat[]): string {
  const count = (name: "tasks" | "schedules" | "notes"): number =>
    chats.reduce((sum, chat) => sum + chat[name].filter(({ deletedAt }) => deletedAt === null).length, 0);

  return `${plural(count("tasks"), "reminder")}, ${plural(count("schedules"), "schedule")} and ${plural(count("notes"), "note")}`;
}
