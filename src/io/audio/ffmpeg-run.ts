import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { HOUR, MINUTE, SECOND } from "../../time/units.ts";
import { type RunOptions, runProgram } from "./program.ts";

// Only formats that hold their own sound. HLS, DASH, concat and the like name further files.
const FORMATS =
  "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv";

export const UNREADABLE = phrase("That file is not audio or video that I can read.");

/** A frame then needs none before it, so the file can be cut anywhere without encoding it again. */
export const MP3 = ["-c:a", "libmp3lame", "-reservoir", "0"];

export const COPY_WITH_TAGS = ["-map", "0:a", "-c", "copy", "-map_metadata", "1", "-id3v2_version", "3"];

/** So that no name is taken for an option or an address. */
export const local = (path: string): string => `file:${resolve(path)}`;

export function reading(path: string, formats = FORMATS): string[] {
  return ["-protocol_whitelist", "file", "-format_whitelist", formats, "-i", local(path)];
}

export function ffmpeg(args: string[], options: Omit<RunOptions, "timeoutMs">): Promise<Buffer> {
  return runProgram("ffmpeg", ["-nostdin", "-v", "error", "-y", ...args], { ...options, timeoutMs: HOUR });
}

const probeSchema = z.object({
  streams: z.array(z.unknown()),
  format: z.object({ duration: z.coerce.number().catch(0) }),
});

/** The duration is 0 for a file that does not state one. */
export async function probe(
  file: string,
  signal: AbortSignal,
): Promise<{ hasSound: boolean; durationMs: number }> {
  const entries = ["-select_streams", "a", "-show_entries", "stream=index:format=duration", "-of", "json"];
  const printed = await runProgram("ffprobe", ["-v", "error", ...entries, ...reading(file)], {
    signal,
    timeoutMs: 2 * MINUTE,
    failure: UNREADABLE,
  });
  const { streams, format } = probeSchema.parse(JSON.parse(printed.toString()));

  return { hasSound: streams.length > 0, durationMs: Math.round(format.duration * SECOND) };
}

export interface Tags {
  title: string;
  album?: string;
  chapters?: { title: string; startMs: number; endMs: number }[];
}

/** Writes the tags to a file, and returns the arguments that read it. */
export async function readingTags(scratch: string, { title, album, chapters = [] }: Tags): Promise<string[]> {
  const path = join(scratch, "tags.txt");
  const lines = [
    ";FFMETADATA1",
    `title=${escaped(title)}`,
    ...(album ? [`album=${escaped(album)}`] : []),
    ...chapters.flatMap((chapter) => [
      "[CHAPTER]",
      "TIMEBASE=1/1000",
      `START=${chapter.startMs}`,
      `END=${chapter.endMs}`,
      `title=${escaped(chapter.title)}`,
    ]),
  ];
  await writeFile(path, `${lines.join("\n")}\n`);

  return ["-f", "ffmetadata", ...reading(path, "ffmetadata")];
}

function escaped(text: string): string {
  const line = oneLine(text.replace(/\p{Cc}/gu, " "), 250).replace(/[=;#\\]/g, "\\$&");

  // ffmpeg joins the next line to one that ends in a backslash, even an escaped one.
  return line.endsWith("\\") ? `${line} ` : line;
}

/** A folder for unfinished files. What a crash left in it goes at the next try. */
export async function inScratch<Result>(
  path: string,
  work: (scratch: string) => Promise<Result>,
): Promise<Result> {
  await rm(path, { recursive: true, force: true });
  await mkdir(path, { recursive: true, mode: 0o700 });

  try {
    return await work(path);
  } finally {
    await rm(path, { recursive: true, force: true });
  }
}

/** A file that exists under its final name is whole, even after a power cut. */
export async function moveIntoPlace(finished: string, path: string): Promise<void> {
  const file = await open(finished, "r+");

  try {
    await file.chmod(0o600);
    await file.sync();
  } finally {
    await file.close();
  }

  await rename(finished, path);
}
