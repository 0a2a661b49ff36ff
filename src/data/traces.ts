import type { Core } from "../core.ts";
import { instance } from "../db/tables.ts";
import { SECOND } from "../time/units.ts";

// In bytes. A rewrite stops the bot for up to 50 ms a megabyte.
export const REWRITE_WHILE_RUNNING = 1024 * 1024;
export const REWRITE_AT_START = 64 * 1024 * 1024;

/** Deleted rows are zeroed, but the index keeps the starts of words, and a page may keep a row that moved on. */
export function rewriteIfOwed({ db, log }: Core, largest: number): void {
  const sqlite = db.$client;
  const measure = (pragma: string): number => Number(sqlite.pragma(pragma, { simple: true }));

  try {
    if (!db.select().from(instance).get()?.owesRewrite) return;
    if (measure("page_count") * measure("page_size") > largest) return;

    sqlite.exec("insert into notes_search (notes_search) values ('rebuild'); vacuum");
    db.update(instance).set({ owesRewrite: false }).run();
  } catch (error) {
    log.warn({ err: error }, "The database could not be compacted after a chat was erased");
  }
}

/** The log still holds the pages as they were. It cannot be emptied while a backup or an export reads. */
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
