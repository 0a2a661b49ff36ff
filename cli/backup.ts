import { basename } from "node:path";
import { isDamage } from "../src/admin/archive/inspect.ts";
import { BACKUP_DAYS, backupPath, listBackups } from "../src/admin/backups/folder.ts";
import { packFiles } from "../src/admin/backups/packed-files.ts";
import { takeSnapshot } from "../src/admin/backups/snapshot.ts";
import { type Clock, systemClock } from "../src/base/clock.ts";
import { messageOf, UserError } from "../src/base/errors.ts";
import { newFileAt } from "../src/base/files.ts";
import { explainDamage, requireDatabase } from "./database.ts";
import type { Settings } from "./settings.ts";

/** Returns what to print. */
export async function runBackup(
  { dataDir }: Settings,
  file: string | undefined,
  clock: Clock = systemClock,
): Promise<string> {
  const source = requireDatabase(dataDir);
  const usual = backupPath(dataDir, "manual", clock.now());
  const path = file ? newFileAt(file, basename(usual)) : usual;

  await takeSnapshot(source, path, (copy) => packFiles(dataDir, copy)).catch((error: unknown) => {
    if (isDamage(error)) throw explainDamage(error, dataDir);

    throw new UserError(
      `Cannot write ${path} (${messageOf(error)}). Free some space, or name another place.`,
    );
  });

  const expires = listBackups(dataDir).some((backup) => backup.path === path && backup.kind !== null);
  const note = `\nIt is deleted after ${BACKUP_DAYS} days. Copy it elsewhere to keep it.`;

  return `Backed up to ${path}${expires ? note : ""}`;
}
