import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const never = new AbortController().signal;

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tickler-audio-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));

  return folder;
}

/** A file from one of ffmpeg's own generators. */
export function generate(path, source, ...options) {
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", source, ...options, path]);
  return path;
}

export function inspect(path) {
  const shown = ["-show_format", "-show_streams", "-show_chapters"];
  const { format, streams, chapters } = JSON.parse(
    execFileSync("ffprobe", ["-v", "error", "-of", "json", ...shown, path]).toString(),
  );

  return { seconds: Number(format.duration), tags: format.tags, streams, chapters };
}

/** The pitch in the tenth of a second from there, to the nearest 100 hertz. Silence has 0. */
export function pitchAt(path, seconds) {
  const span = ["-ss", String(seconds), "-t", "0.1"];
  const bytes = execFileSync("ffmpeg", ["-v", "error", "-i", path, ...span, "-f", "s8", "-ar", "48000", "-"]);
  const signs = [...new Int8Array(bytes)].filter((sample) => Math.abs(sample) > 3).map(Math.sign);

  return Math.round(signs.filter((sign, at) => at > 0 && sign !== signs[at - 1]).length / 20) * 100;
}
