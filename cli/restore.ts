import { namesOf } from "../src/admin/backups/access.ts";
import { BACKUP_DAYS } from "../src/admin/backups/folder.ts";
import { restoreBackup } from "../src/admin/backups/restore.ts";
import { type Clock, systemClock } from "../src/base/clock.ts";
import { commandCore } from "./database.ts";
import type { Settings } from "./settings.ts";

/** Returns what to print. */
export async function runRestore(
  settings: Settings,
  file: string,
  clock: Clock = systemClock,
): Promise<string> {
  const { dataDir } = settings;
  const restored = await restoreBackup(file, dataDir, clock.now(), (db) => commandCore(db, settings, clock));
  const { keptAt, audioKeptAt, plugins, droppedMessages, access } = restored;

  return [
    `Restored ${file} into ${dataDir}.`,
    keptAt && `The database that was there is kept for ${BACKUP_DAYS} days as ${keptAt}`,
    audioKeptAt && `Audio that the backup does not know is kept for ${BACKUP_DAYS} days in ${audioKeptAt}`,
    plugins.length > 0 && `Installed again: ${plugins.join(", ")}. Plugins run with the bot's full rights.`,
    droppedMessages > 0 &&
      `${droppedMessages} ${droppedMessages === 1 ? "message" : "messages"} waiting in the backup will not be sent. A chat that had a reminder among them is told.`,
    "Keys from /apikey, podcast and calendar addresses, and dashboard sign-ins no longer work, as some may have been revoked since.",
    access?.removed.length &&
      `People who were removed since the backup stay out: ${namesOf(access.removed)}.`,
    access?.erasedChats && `Chats that were erased since the backup stay erased: ${access.erasedChats}.`,
    access?.closedGroups &&
      `Groups that were closed to guests since the backup stay closed: ${access.closedGroups}.`,
    ...restored.toldOwner,
    restored.knowsWhatRang
      ? "Reminders that have rung since the backup was taken do not ring again."
      : "Reminders that fell due after the backup was taken ring once when the bot starts, marked late, even if they rang before.",
  ]
    .filter(Boolean)
    .join("\n");
}
