import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "../base/errors.ts";

/** Takes the data folder for this process. The system lets go of it even after `kill -9`. */
export function lockDataDir(dataDir: string): () => void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = new Sqlite(join(dataDir, "lock"), { timeout: 0 });

  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") {
      throw new UserError(
        `Tickler is already running on ${dataDir}. Stop it first, or set another DATA_DIR.`,
      );
    }
    throw error;
  }

  return () => lock.close();
}
