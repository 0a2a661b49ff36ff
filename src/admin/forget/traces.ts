import { gt, inArray } from "drizzle-orm";
import { type Db, openDatabase } from "../../db/open.ts";
import { instance, runs, updates } from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import { UNFINISHED } from "../../engine/runs/runs.ts";
import { earliestTimer } from "../../engine/timers/due.ts";
import { MINUTE, SECOND } from "../../time/units.ts";
import { oldestOwed } from "../health/health.ts";

// A rewrite stops the bot for up to this long.
const MS_PER_MEGABYTE = 50;
const UNNOTICED_MS = 50;
// Telegram drops a button press after 150 seconds, so the bot must not stop for longer.
const LONGEST_STOP_MS = 2 * MINUTE;
const QUIET_FOR = 10 * MINUTE;

export function owesRewrite({ db }: Core): boolean {
  return db.select().from(instance).get()?.owesRewrite ?? false;
}

/** Whether a rewrite would make nothing late: it is over in a moment, or nobody is writing and nothing is due. */
export function hasTimeToRewrite(core: Core): boolean {
  const { db, clock } = core;
  const measure = (pragma: string): number => Number(db.$client.pragma(pragma, { simple: true }));
  const takes = ((measure("page_count") * measure("page_size")) / 2 ** 20) * MS_PER_MEGABYTE;
  if (takes <= UNNOTICED_MS) return true;

  const now = clock.now();

  return (
    takes <= LONGEST_STOP_MS &&
    (earliestTimer(core) ?? Infinity) > now + 2 * takes &&
    oldestOwed(core) === null &&
    !db.select({ id: runs.id }).from(runs).where(inArray(runs.status, UNFINISHED)).get() &&
    !db
      .select({ id: updates.id })
      .from(updates)
      .where(gt(updates.saidAt, now - QUIET_FOR))
      .get()
  );
}

/** Rebuilds the search index and the file, since both can keep fragments of deleted rows. */
export function rewrite({ db, log }: Core): boolean {
  let sqlite: Db["$client"] | undefined;

  try {
    // The bot's own connection keeps temporary data in memory, and this copy is as large as the database.
    sqlite = openDatabase(db.$client.name).$client;
    sqlite.pragma("temp_store = FILE");
    sqlite.exec("insert into notes_search (notes_search) values ('rebuild'); vacuum");

    db.update(instance).set({ owesRewrite: false }).run();
    return true;
  } catch (error) {
    log.warn({ err: error }, "The database could not be compacted after a chat was erased");
    return false;
  } finally {
    sqlite?.close();
  }
}

/** Empties SQLite's write-ahead log, which still holds the deleted rows. It tries again while a backup or an export reads. */
export function emptyLog(core: Core): void {
  const sqlite = core.db.$client;
  if (!sqlite.open) return;

  const patience = Number(sqlite.pragma("busy_timeout", { simple: true }));
  sqlite.pragma("busy_timeout = 0");

  try {
    const isBusy = sqlite.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) !== 0;
    if (isBusy) core.clock.after(SECOND, () => emptyLog(core));
  } catch (error) {
    core.log.warn({ err: error }, "The database's log could not be emptied after a chat was erased");
  } finally {
    sqlite.pragma(`busy_timeout = ${patience}`);
  }
}
