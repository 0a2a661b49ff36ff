import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runBackup } from "../../../cli/backup.ts";
import { runRestore } from "../../../cli/restore.ts";
import { databasePath } from "../../../src/db/open.ts";
import { scratch, settingsAt } from "../../support/data.ts";

export async function backUp(world) {
  const path = join(scratch(), "backup.db");
  await runBackup(settingsAt(world.dataDir), path);

  return path;
}

export const restore = (world, file) => runRestore(settingsAt(world.dataDir), file, world.clock);

/** With nothing left to say what happened after the backup. */
export function restoreOverLoss(world, file) {
  writeFileSync(databasePath(world.dataDir), "Not a database any more. ".repeat(100));

  return restore(world, file);
}

/** Stops the bot, restores and starts it again, at `time` if one is given. Returns what the command printed. */
export async function goBack(world, file, { time, how = restore } = {}) {
  await world.stop();
  if (time) await world.jumpTo(time);

  const printed = await how(world, file);
  await world.start();

  return printed;
}
