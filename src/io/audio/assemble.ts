import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { UserError, wordingOf } from "../../base/errors.ts";
import { isSamePhrase, phrase } from "../../base/text/t.ts";
import {
  COPY_WITH_TAGS,
  ffmpeg,
  inScratch,
  local,
  MP3,
  moveIntoPlace,
  reading,
  readingTags,
} from "./ffmpeg-run.ts";

export interface Assembly {
  title: string;
  album: string;
  chapters: { title: string; files: string[] }[];
}

// The rate at which speech models speak.
const SAMPLES = ["-f", "s16le", "-ar", "24000", "-ac", "1"];
const BYTES_PER_MS = 48;
const PAUSE_MS = 800;

const FAILURE = phrase("The pieces of speech could not be joined.");
const NOT_AUDIO = phrase("A piece of the speech is not audio that I can read.");

/** Pieces are decoded one at a time into one encoder. Counting their samples makes the chapters exact. */
export function assemble(
  { title, album, chapters }: Assembly,
  output: string,
  signal: AbortSignal,
): Promise<{ durationMs: number; bytes: number; startsMs: number[] }> {
  const startsMs: number[] = [];
  let sampleBytes = 0;
  const elapsedMs = (): number => Math.round(sampleBytes / BYTES_PER_MS);

  async function* samples(): AsyncGenerator<Uint8Array> {
    for (const [index, { files }] of chapters.entries()) {
      if (index > 0) yield counted(Buffer.alloc(PAUSE_MS * BYTES_PER_MS));

      startsMs.push(elapsedMs());
      for (const file of files) yield counted(await decode(file, signal));
    }
  }

  function counted(sound: Uint8Array): Uint8Array {
    sampleBytes += sound.length;
    return sound;
  }

  return inScratch(`${output}.work`, async (scratch) => {
    const untagged = join(scratch, "untagged.mp3");
    const tagged = join(scratch, "tagged.mp3");
    const options = { signal, failure: FAILURE };

    const fromPipe = ["-protocol_whitelist", "pipe", ...SAMPLES, "-i", "pipe:0"];
    await ffmpeg([...fromPipe, ...MP3, "-b:a", "64k", local(untagged)], { ...options, input: samples() });

    const durationMs = elapsedMs();
    if (durationMs === 0) throw new UserError(phrase("There is no speech to make an episode of."));

    const tags = await readingTags(scratch, {
      title,
      album,
      chapters: chapters.map((chapter, index) => ({
        title: chapter.title,
        startMs: startsMs[index] ?? 0,
        endMs: startsMs[index + 1] ?? durationMs,
      })),
    });
    await ffmpeg(
      [...reading(untagged), ...tags, ...COPY_WITH_TAGS, "-map_chapters", "1", local(tagged)],
      options,
    );
    await moveIntoPlace(tagged, output);

    return { durationMs, bytes: (await stat(output)).size, startsMs };
  });
}

/** A piece that is not audio is removed, or every later try would fail on it too. */
async function decode(file: string, signal: AbortSignal): Promise<Buffer> {
  try {
    return await ffmpeg([...reading(file), "-map", "0:a:0", ...SAMPLES, "pipe:1"], {
      signal,
      failure: NOT_AUDIO,
    });
  } catch (error) {
    if (isSamePhrase(wordingOf(error), NOT_AUDIO)) await rm(file, { force: true });
    throw error;
  }
}
