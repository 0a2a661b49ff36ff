import { basename } from "node:path";
import { type Clock, systemClock } from "../src/clock/clock.ts";
import { BACKUP_DAYS, backupPath, listBackups } from "../src/data/backups/folder.ts";
import { packFiles } from "../src/data/backups/packed-files.ts";
import { takeSnapshot } from "../src/data/backups/snapshot.ts";
import { newFileAt } from "../src/data/files.ts";
import { isDamage } from "../src/data/inspect.ts";
import { messageOf, UserError } from "../src/errors.ts";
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
