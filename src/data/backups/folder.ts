import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY, HOUR } from "../../time/units.ts";
import { fileStamp, PARTIAL } from "../files.ts";

export const BACKUP_DAYS = 14;

export type BackupKind = "daily" | "manual" | "upgrade" | "replaced";

export interface BackupFile {
  path: string;
  /** Null for a name of the user's choosing, a side file, or a file that is still being written. */
  kind: string | null;
  takenAt: number;
  expiresAt: number;
}

const DATABASE_FILE = /\.db(\.partial)?(-wal|-shm|-journal)?$/;
const OUR_NAME = /^([a-z]+)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z(?:-\d+)?\.db/;

export function backupFolder(dataDir: string): string {
  return join(dataDir, "backups");
}

export function backupPath(dataDir: string, kind: BackupKind, at: number): string {
  const stem = join(backupFolder(dataDir), `${kind}-${fileStamp(at)}`);

  let path = `${stem}.db`;
  for (let copy = 2; existsSync(path); copy++) path = `${stem}-${copy}.db`;

  return path;
}

/** Oldest first. The age is read from the name, because copying a folder resets the files' times. */
export function listBackups(dataDir: string): BackupFile[] {
  const folder = backupFolder(dataDir);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];

  return readdirSync(folder)
    .filter((name) => DATABASE_FILE.test(name))
    .flatMap((name) => describe(folder, name) ?? [])
    .sort((one, other) => one.takenAt - other.takenAt);
}

function describe(folder: string, name: string): BackupFile | undefined {
  const path = join(folder, name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;

  const [whole, kind = null, hour, minute, second] = OUR_NAME.exec(name) ?? [];
  const takenAt = Date.parse(`${hour}:${minute}:${second}Z`) || stats.mtimeMs;

  return { path, kind: whole === name ? kind : null, takenAt, expiresAt: takenAt + BACKUP_DAYS * DAY };
}

/** Also clears away what a killed process had half written. */
export function expireBackups(dataDir: string, now: number): void {
  for (const { path, takenAt, expiresAt } of listBackups(dataDir)) {
    const isAbandoned = path.includes(`.db${PARTIAL}`) && now - takenAt >= HOUR;

    if (expiresAt <= now || isAbandoned) rmSync(path, { force: true });
  }
}
