import { UserError } from "../../base/errors.ts";
import { databasePath } from "../../db/open.ts";
import { newestSoundBackup } from "./check.ts";
import { backupFolder, listBackups } from "./folder.ts";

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
