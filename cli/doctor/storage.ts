import { existsSync, mkdtempSync, rmSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { firstFault, formatOf, readDatabase } from "../../src/admin/archive/inspect.ts";
import { damaged, refuseIfLost } from "../../src/admin/backups/check.ts";
import { backupFolder, listBackups } from "../../src/admin/backups/folder.ts";
import { messageOf, UserError } from "../../src/base/errors.ts";
import { sizeOf } from "../../src/base/files.ts";
import { MIGRATIONS } from "../../src/db/migrate.ts";
import { databasePath } from "../../src/db/open.ts";
import { formatDuration } from "../../src/language/format.ts";
import { DAY, MINUTE } from "../../src/time/units.ts";
import { explainDamage } from "../database.ts";
import { ENV_FILE } from "../settings.ts";
import { type Finding, failure, ok, skipped, warning } from "./finding.ts";

const MEGABYTE = 1024 * 1024;
// Free space needed for the embedded queue's files, with a margin.
const SPARE = 200 * MEGABYTE;

export function checkDisk(dataDir: string): Finding {
  let folder = dataDir;
  while (!existsSync(folder)) folder = dirname(folder);

  for (const each of [folder, backupFolder(dataDir)].filter((path) => existsSync(path))) {
    try {
      tryWriting(each);
    } catch (error) {
      return failure(
        `Cannot write in ${each} (${messageOf(error)}). Fix its owner or free some space, or set DATA_DIR.`,
      );
    }
  }

  const { bavail, bsize } = statfsSync(folder);
  const free = `${Math.floor((bavail * bsize) / MEGABYTE)} MB`;
  const database = sizeOf(databasePath(dataDir)) ?? 0;
  if (bavail * bsize < SPARE + 2 * database) {
    return failure(
      `Only ${free} is free in ${folder}, too little for the queue and a backup. Free some space.`,
    );
  }

  const exposed = [dataDir, databasePath(dataDir), backupFolder(dataDir), ENV_FILE].filter(isExposed);
  return exposed.length > 0
    ? warning(`${free} is free, but some files are not private. Run: chmod go-rwx ${exposed.join(" ")}`)
    : ok(`${dataDir} is writable and private, with ${free} free.`);
}

function tryWriting(folder: string): void {
  const scratch = mkdtempSync(join(folder, ".doctor-"));

  try {
    writeFileSync(join(scratch, "probe"), "probe");
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function isExposed(path: string): boolean {
  // On Windows the mode does not show who may read a file.
  return process.platform !== "win32" && existsSync(path) && (statSync(path).mode & 0o077) !== 0;
}

export function checkDatabase(dataDir: string): Finding {
  const path = databasePath(dataDir);

  try {
    const version = formatOf(path);
    if (version === 0) {
      refuseIfLost(dataDir);
      return skipped("There is none yet. The first start makes it.");
    }

    const fault = readDatabase(path, firstFault);
    if (fault) return failure(damaged(dataDir, fault).message);

    const upgrade = version < MIGRATIONS.length ? " The next start backs it up and upgrades it." : "";
    return ok(`It is sound, in format ${version}.${upgrade}`);
  } catch (thrown) {
    const error = explainDamage(thrown, dataDir);

    return failure(
      error instanceof UserError
        ? error.message
        : `Cannot read ${path} (${messageOf(error)}). Check its owner and mode.`,
    );
  }
}

export function checkBackups(dataDir: string, now: number): Finding {
  // A database that a restore set aside may be damaged, so it does not count as a backup.
  const last = listBackups(dataDir).findLast(({ kind }) => kind !== null && kind !== "replaced");
  if (!last && !existsSync(databasePath(dataDir))) return skipped("There is nothing to back up yet.");

  const fix = 'Run "tickler backup". A running bot makes one a day, and logs why if it cannot.';
  if (!last) return warning(`There is none. ${fix}`);

  const age = now - last.takenAt;
  const text = `The last is ${formatDuration(Math.max(1, Math.round(age / MINUTE)) * MINUTE)} old.`;

  return age > 2 * DAY ? warning(`${text} ${fix}`) : ok(text);
}
