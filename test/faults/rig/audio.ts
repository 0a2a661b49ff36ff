import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";

/** What a player finds in an upload: its length, and the titles of the whole and of its chapters. */
export async function playBack(bytes, path) {
  writeFileSync(path, bytes);

  const args = ["-v", "error", "-show_format", "-show_chapters", "-of", "json", path];
  // For a file that it cannot read, it still prints an empty object.
  const { stdout } = await promisify(execFile)("ffprobe", args).catch((failure) => failure);
  const { format, chapters = [] } = JSON.parse(stdout);

  return {
    seconds: Number(format?.duration ?? 0),
    titles: [format, ...chapters].flatMap((part) => part?.tags?.title ?? []),
  };
}
