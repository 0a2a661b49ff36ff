import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileStamp, PARTIAL } from "../../base/files.ts";
import { DAY, HOUR } from "../../time/units.ts";

export const BACKUP_DAYS = 14;

/** How long a file that was copied in is spared, however old, so that it can be restored. */
const GRACE = DAY;

/** After a database's name, for the folder of audio that a restore set aside with it. */
export const ASIDE = "-audio";

const KINDS = ["daily", "manual", "upgrade", "replaced"] as const;

export type BackupKind = (typeof KINDS)[number];

export interface BackupFile {
  path: string;
  /** Null for a name of the operator's choosing. */
  kind: BackupKind | null;
  /** False for a side file, or one that is still being written. */
  isWhole: boolean;
  takenAt: number;
  /** Copying or moving a file sets this, even where its other times are kept. */
  arrivedAt: number;
}

const DATABASE_FILE = /\.db(\.partial)?(-wal|-shm|-journal|-audio)?$/;
const OUR_STEM = /^([a-z]+)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z(?:-\d+)?$/;

export function backupFolder(dataDir: string): string {
  return join(dataDir, "backups");
}

export function backupPath(dataDir: string, kind: BackupKind, at: number): string {
  const stem = join(backupFolder(dataDir), `${kind}-${fileStamp(at)}`);

  let path = `${stem}.db`;
  for (let copy = 2; existsSync(path) || existsSync(path + ASIDE); copy++) path = `${stem}-${copy}.db`;

  return path;
}

/** Oldest first. */
export function listBackups(dataDir: string): BackupFile[] {
  return listFiles(dataDir).filter(({ isWhole }) => isWhole);
}

function listFiles(dataDir: string): BackupFile[] {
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
  if (!stats || !(stats.isFile() || name.endsWith(ASIDE))) return undefined;

  // The age is read from the name, because copying a folder resets the files' times.
  const [, prefix, hour, minute, second] = OUR_STEM.exec(name.replace(DATABASE_FILE, "")) ?? [];
  const namedAt = Date.parse(`${hour}:${minute}:${second}Z`);
  const kind = KINDS.find((known) => known === prefix && namedAt > 0) ?? null;

  return {
    path,
    kind,
    isWhole: name.endsWith(".db"),
    takenAt: kind ? namedAt : stats.mtimeMs,
    arrivedAt: stats.ctimeMs,
  };
}

function expiryOf({ takenAt, arrivedAt }: BackupFile, now: number): number {
  // Math.abs, since a wrong clock may have dated its arrival in the future.
  const isNewHere = Math.abs(now - arrivedAt) < GRACE;

  return Math.max(takenAt + BACKUP_DAYS * DAY, isNewHere ? arrivedAt + GRACE : now);
}

function managedFiles(dataDir: string): BackupFile[] {
  return listFiles(dataDir).filter(({ kind }) => kind !== null);
}

/** When the last of the files that the bot named will be gone, or null if there is none. */
export function lastExpiry(dataDir: string, now: number): number | null {
  const expiries = managedFiles(dataDir).map((file) => expiryOf(file, now));

  return expiries.length > 0 ? Math.max(...expiries) : null;
}

/** The paths to delete, with what a killed process had half written. Never one that the bot did not name. */
export function expiredBackups(dataDir: string, now: number): string[] {
  const isAbandoned = ({ path, takenAt }: BackupFile): boolean =>
    basename(path).includes(PARTIAL) && now - takenAt >= HOUR;

  return managedFiles(dataDir)
    .filter((file) => expiryOf(file, now) <= now || isAbandoned(file))
    .map(({ path }) => path);
}
