import Sqlite from "better-sqlite3";
import { messageOf } from "../../base/errors.ts";
import { MIGRATIONS } from "../../db/migrate.ts";
import { firstFault, isDamage, isTickler, readDatabase } from "../archive/inspect.ts";
import { type BackupFile, listBackups } from "./folder.ts";

/** Why the file cannot be restored, in words that follow its name, or null. */
export function problemWith(path: string): string | null {
  const foreign = 'is not a Tickler backup. An export is read by "tickler import".';
  const broken = (fault: string): string => `is damaged (${fault}). Try an older backup.`;

  try {
    return readDatabase(path, (sqlite) => {
      const version = Number(sqlite.pragma("user_version", { simple: true }));
      if (version > MIGRATIONS.length) {
        return `was written by a newer Tickler (format ${version}; this one reads up to ${MIGRATIONS.length}). Upgrade Tickler.`;
      }
      if (!isTickler(sqlite)) return foreign;

      const fault = firstFault(sqlite);
      return fault && broken(fault);
    });
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_NOTADB") return foreign;
    if (isDamage(error)) return broken(messageOf(error));
    throw error;
  }
}

/** A database that an earlier restore replaced comes last, since someone chose to give it up. */
export function newestSoundBackup(dataDir: string): string | undefined {
  const newestFirst = listBackups(dataDir).reverse();
  const taken = newestFirst.filter(({ kind }) => kind !== "replaced");
  const replaced = newestFirst.filter(({ kind }) => kind === "replaced");

  return [...taken, ...replaced].find(isSound)?.path;
}

function isSound({ path }: BackupFile): boolean {
  try {
    return problemWith(path) === null;
  } catch {
    // One that cannot be read cannot be restored either.
    return false;
  }
}
