import { join } from "node:path";
import { sizeOf } from "../../../base/files.ts";
import { episodeFolder } from "../../../engine/audio-folders.ts";
import type { Core } from "../../../engine/core.ts";
import type { Export } from "../format.ts";
import { exportedFolder, soundFiles } from "../format.ts";

export interface Sound {
  /** In the zip. */
  name: string;
  path: string;
  bytes: number;
}

// More than a zip spends on listing one file.
const ENTRY_BYTES = 512;

/** The MP3s of the export's episodes that are on disk. */
export function soundsOf(core: Pick<Core, "audio">, { chats }: Export): Sound[] {
  return chats.flatMap(({ workspace, episodes }) =>
    episodes.flatMap((episode) =>
      soundFiles(episode).flatMap((file) => {
        const path = join(episodeFolder(core, { ...episode, workspaceId: workspace.id }), file);
        const bytes = sizeOf(path);

        return bytes
          ? { name: `${exportedFolder(workspace.chatId, episode.guid)}/${file}`, path, bytes }
          : [];
      }),
    ),
  );
}

export function roomInZip(sounds: Sound[]): number {
  return sounds.reduce((sum, { bytes }) => sum + bytes + ENTRY_BYTES, 0);
}
