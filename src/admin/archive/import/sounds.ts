import { createReadStream, existsSync, lstatSync, statfsSync } from "node:fs";
import { mkdir, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { eq } from "drizzle-orm";
import { messageOf, UserError } from "../../../base/errors.ts";
import { isFolder, moveFolder, sizeOf } from "../../../base/files.ts";
import { episodes } from "../../../db/tables.ts";
import { episodeFolder } from "../../../engine/audio-folders.ts";
import type { Core } from "../../../engine/core.ts";
import { EPISODE_FILE } from "../../../io/audio/upload-parts.ts";
import { withZip } from "../../../io/zip.ts";
import { type Export, exportedFolder, JSON_NAME, soundFiles } from "../format.ts";
import { withIncoming } from "../incoming.ts";
import { applyImport, type Imported } from "./apply.ts";
import { contentsOf, isZip } from "./read.ts";

interface Source {
  size: number;
  read(): AsyncIterable<Uint8Array>;
}

type Find = (name: string) => Source | undefined;

/** The MP3s are unpacked first, so that a damaged one or a full disk leaves nothing imported. */
export function importWithSounds(core: Core, data: Export, path: string): Promise<Imported> {
  return withIncoming(dirname(core.audio.folder), async (incoming) => {
    await withFinder(path, (find) => unpack(data, find, incoming)).catch((error: unknown) => {
      throw new UserError(
        `The audio in ${path} cannot be unpacked (${messageOf(error)}). Nothing was imported.`,
      );
    });

    const imported = applyImport(core, data);

    // A running bot removes audio that has no row, so the rows come first.
    for (const { workspace, episodes: rows } of imported.added) {
      for (const { id, guid } of rows) {
        const unpacked = join(incoming, exportedFolder(workspace.chatId, guid));
        if (!existsSync(unpacked)) continue;

        const bytes = sizeOf(join(unpacked, EPISODE_FILE));
        moveFolder(unpacked, episodeFolder(core, { workspaceId: workspace.id, guid }));
        core.db.update(episodes).set({ bytes }).where(eq(episodes.id, id)).run();
      }
    }

    return imported;
  });
}

/** Names are made from the rows and looked up, so no name in the zip can choose where a file goes. */
async function unpack({ chats }: Export, find: Find, incoming: string): Promise<void> {
  for (const { workspace, episodes: rows } of chats) {
    for (const episode of rows) {
      const folder = exportedFolder(workspace.chatId, episode.guid);
      const names = soundFiles(episode).map((file) => `${folder}/${file}`);
      const found = names.flatMap((name) => {
        const source = find(name);

        return source?.size ? { ...source, target: join(incoming, name) } : [];
      });
      if (found.length < names.length) continue;

      for (const { size, read, target } of found) {
        const { bavail, bsize } = statfsSync(incoming);
        if (size > bavail * bsize) throw new Error("the disk has too little room");

        await mkdir(dirname(target), { recursive: true, mode: 0o700 });
        await writeFile(target, read(), { mode: 0o600, flush: true });

        // The disk cap takes the oldest files first.
        const madeAt = new Date(episode.readyAt ?? episode.createdAt);
        await utimes(target, madeAt, madeAt);
      }
    }
  }
}

/** Looks beside the JSON, in a zip or on disk. */
async function withFinder(path: string, work: (find: Find) => Promise<void>): Promise<void> {
  if (isFolder(path) || !(await isZip(path))) {
    return work((name) => {
      const file = join(isFolder(path) ? path : dirname(path), name);
      const stats = lstatSync(file, { throwIfNoEntry: false });

      return stats?.isFile() ? { size: stats.size, read: () => createReadStream(file) } : undefined;
    });
  }

  return withZip(path, async (files) => {
    const { json, entries } = await contentsOf(files);
    const top = json.name.slice(0, -JSON_NAME.length);
    const byName = new Map(entries.map((entry) => [entry.name, entry]));

    return work((name) => byName.get(top + name));
  });
}
