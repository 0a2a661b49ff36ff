import Sqlite from "better-sqlite3";
import { messageOf, UserError } from "../../base/errors.ts";
import { MIGRATIONS } from "../../db/migrate.ts";
import { databasePath } from "../../db/open.ts";
import { firstFault, isDamage, isTickler, readDatabase } from "../archive/inspect.ts";
import { type BackupFile, backupFolder, listBackups } from "./folder.ts";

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

export function damaged(dataDir: string, fault: string): UserError {
  const afresh = "To start afresh, move the database and any backups out of the data folder.";
  const advice = restoreAdvice(dataDir) ?? `${noBackupAdvice(dataDir)} ${afresh}`;

  return new UserError(`${databasePath(dataDir)} is damaged (${fault}). ${advice}`);
}

/** For a database that is missing or empty. Backups show that the folder is not a new one. */
export function refuseIfLost(dataDir: string): void {
  if (listBackups(dataDir).length === 0) return;

  throw new UserError(
    `${databasePath(dataDir)} is missing or empty, though this folder has been used. ` +
      `${restoreAdvice(dataDir) ?? noBackupAdvice(dataDir)} ` +
      `To start afresh on purpose, move ${backupFolder(dataDir)} elsewhere.`,
  );
}

function restoreAdvice(dataDir: string): string | undefined {
  const path = newestSoundBackup(dataDir);
  const quoted = path && /\s/.test(path) ? `'${path}'` : path;

  return path && `Run "tickler restore ${quoted}" to go back to the newest sound backup.`;
}

function noBackupAdvice(dataDir: string): string {
  return `There is no sound backup in ${backupFolder(dataDir)}. If you keep one elsewhere, run "tickler restore FILE".`;
}
