import { rmSync } from "node:fs";
import { join } from "node:path";
import { and, eq } from "drizzle-orm";
import type { Core } from "../core.ts";
import { updates, type Workspace, workspaces } from "../db/tables.ts";
import { SECOND } from "../time/units.ts";
import { createWorkspace } from "../workspaces/chats.ts";
import type { Scope } from "../workspaces/scope.ts";

// Rewriting the file stops the bot for as long as it takes, which is a few seconds at this size.
const LARGEST_REWRITE = 64 * 1024 * 1024;

/**
 * Erases a workspace, and returns the empty one that takes its place.
 * That has a new id, so the old one's queued jobs and buttons find nothing.
 */
export function forgetWorkspace({ core, workspace }: Scope, timezone: string | null): Workspace {
  const { id, chatId, isGroup, keeperId } = workspace;

  return core.transaction(() => {
    // Its rows follow by their foreign keys, and triggers take its notes out of the search index.
    core.db.delete(workspaces).where(eq(workspaces.id, id)).run();
    // The keys stay, so that an update which Telegram offers again is not handled again.
    core.db
      .update(updates)
      .set({ status: "handled", payload: null })
      .where(and(eq(updates.chatId, chatId), eq(updates.status, "held")))
      .run();

    core.afterCommit(() => {
      rewriteFile(core);
      emptyLog(core);
      core.signals.emit("audio");
      removeAudio(core, id);
    });

    return createWorkspace(core, { chatId, isGroup, keeperId, timezone });
  });
}

/** At once, so that it is gone when the chat is told so. */
function removeAudio({ audio, log }: Core, workspaceId: number): void {
  try {
    rmSync(join(audio.folder, String(workspaceId)), { recursive: true, force: true, maxRetries: 2 });
  } catch (error) {
    log.error({ err: error }, "The audio of an erased chat could not be removed, and will be tried again");
  }
}

/** Deleted rows are zeroed, but the index keeps the starts of words, and a page may keep a row that moved on. */
function rewriteFile({ db, log }: Core): void {
  const sqlite = db.$client;
  const measure = (pragma: string): number => Number(sqlite.pragma(pragma, { simple: true }));

  try {
    if (measure("page_count") * measure("page_size") > LARGEST_REWRITE) return;

    sqlite.exec("insert into notes_search (notes_search) values ('rebuild'); vacuum");
  } catch (error) {
    log.warn({ err: error }, "The database could not be compacted after a chat was erased");
  }
}

/** The log still holds the pages as they were. It cannot be emptied while a backup or an export reads. */
function emptyLog(core: Core): void {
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
