import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { moveFolder, namesIn, sizeOf } from "../../base/files.ts";
import { EPISODE_FILE } from "../../io/audio/upload-parts.ts";
import { readDatabase } from "../archive/inspect.ts";
import { pluginsFolder } from "../plugins/load.ts";
import { ASIDE } from "./folder.ts";

/** Whether the audio folder at `root`/`name` matches an episode of the restored database. */
type Fits = (root: string, name: string) => boolean;

/** Each as WORKSPACE/NAME. */
function audioFolders(root: string): string[] {
  return namesIn(root)
    .filter((name) => /^\d+$/.test(name))
    .flatMap((workspace) => namesIn(join(root, workspace)).map((name) => `${workspace}/${name}`));
}

function fitsIn(database: string): Fits {
  const rows = readDatabase(database, (sqlite) =>
    sqlite
      .prepare<[], { name: string; status: string; bytes: number | null }>(
        "select workspace_id || '/' || guid as name, status, bytes from episodes",
      )
      .all(),
  );
  const known = new Map(rows.map((row) => [row.name, row]));

  return (root, name) => {
    const episode = known.get(name);
    if (!episode) return false;

    // One that was spoken again since has another length, and other chapter marks.
    return episode.status !== "ready" || episode.bytes === sizeOf(join(root, name, EPISODE_FILE));
  };
}

/** Brings along what an earlier restore set aside with `file`. */
export function gatherAside(file: string, incoming: string): void {
  if (existsSync(file + ASIDE)) {
    cpSync(file + ASIDE, join(incoming, "audio"), { recursive: true, preserveTimestamps: true });
  }
}

/** Puts the audio of the backup in place, and moves audio that `database` does not know to `aside`. Returns whether any was moved. */
export function placeAudio(dataDir: string, incoming: string, database: string, aside: string): boolean {
  const [live, brought] = [join(dataDir, "audio"), join(incoming, "audio")];
  const fits = fitsIn(database);

  const strangers = audioFolders(live).filter((name) => !fits(live, name));
  for (const name of strangers) moveFolder(join(live, name), join(aside, name));

  // A recording is named by its note's id, which is sure only in the backup that brought it.
  for (const name of audioFolders(brought)) {
    const isWanted = fits(brought, name) || basename(name).startsWith("note-");
    if (isWanted && !existsSync(join(live, name))) moveFolder(join(brought, name), join(live, name));
  }

  return strangers.length > 0;
}

/** One that is installed stays as it is. Returns the names of those brought back. */
export function placePlugins(dataDir: string, incoming: string): string[] {
  const [live, brought] = [pluginsFolder(dataDir), pluginsFolder(incoming)];
  const missing = namesIn(brought).filter((name) => !existsSync(join(live, name)));

  for (const name of missing) moveFolder(join(brought, name), join(live, name));
  return missing;
}
