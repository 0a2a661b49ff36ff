import { stat } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import {
  COPY_WITH_TAGS,
  ffmpeg,
  inScratch,
  local,
  moveIntoPlace,
  reading,
  readingTags,
} from "./ffmpeg-run.ts";

// Each part has tags and a header of its own, and may end a frame late.
const OVERHEAD_BYTES = 2048;
const MAX_PARTS = 100;

/** `file` has a constant bit rate, as `assemble` makes it, so parts of one length are of one size. */
export async function splitForUpload(
  file: string,
  folder: string,
  { maxBytes, durationMs, title }: { maxBytes: number; durationMs: number; title: string },
  signal: AbortSignal,
): Promise<{ durationMs: number }[]> {
  const { size } = await stat(file);
  if (size <= maxBytes) return [{ durationMs }];

  const count = Math.ceil(size / Math.max(1, maxBytes - OVERHEAD_BYTES));
  if (count > MAX_PARTS)
    throw new UserError(
      phrase("The episode would take over {most} uploads; raise TELEGRAM_UPLOAD_MB.", { most: MAX_PARTS }),
    );

  const startOf = (index: number): number => Math.round((durationMs * index) / count);
  const names = Array.from({ length: count }, (_name, index) => partFile(index, count));

  return inScratch(join(folder, "parts.work"), async (scratch) => {
    for (const [index, name] of names.entries()) {
      const tags = await readingTags(scratch, { title: `${oneLine(title, 200)} (${index + 1}/${count})` });
      const end = index + 1 < count ? ["-to", `${startOf(index + 1)}ms`] : [];
      const output = [
        "-map_chapters",
        "-1",
        "-ss",
        `${startOf(index)}ms`,
        ...end,
        local(join(scratch, name)),
      ];

      await ffmpeg([...reading(file), ...tags, ...COPY_WITH_TAGS, ...output], {
        signal,
        failure: phrase("The episode could not be split into parts."),
      });
    }

    for (const name of names) await moveIntoPlace(join(scratch, name), join(folder, name));

    return names.map((_name, index) => ({ durationMs: startOf(index + 1) - startOf(index) }));
  });
}

export const EPISODE_FILE = "episode.mp3";

/** Counted from 0. An episode that fits one upload is its own only part. */
export function partFile(index: number, count: number): string {
  return count === 1 ? EPISODE_FILE : `part-${index + 1}.mp3`;
}
