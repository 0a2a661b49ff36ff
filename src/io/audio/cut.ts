import { stat } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { SECOND } from "../../time/units.ts";
import { ffmpeg, inScratch, local, MP3, moveIntoPlace, probe, reading, UNREADABLE } from "./ffmpeg-run.ts";

// All in seconds. A cut lands on a frame, so a piece aims a little under ten minutes.
const LONGEST_RECORDING = 6 * 3600;
const LONGEST_PIECE = 599;
const PAUSE_SEARCH = 60;
// Transcription refuses a scrap of sound.
const SHORTEST_TAIL = 5;
const SHORTEST_SOUND = 0.2;

const BITS_PER_SECOND = 32_000;

const FILTERS = [
  "aformat=sample_rates=16000:channel_layouts=mono",
  "asetpts=N/SR/TB",
  "silencedetect=noise=-35dB:duration=0.3",
  "ametadata=mode=print:file=-",
];

/** The same file always gives the same pieces, so a retry can keep the text of those that are done. */
export async function cutForTranscription(
  file: string,
  folder: string,
  signal: AbortSignal,
): Promise<string[]> {
  const stated = await probe(file, signal);
  if (!stated.hasSound) throw new UserError(phrase("That file has no sound."));
  checkLength(stated.durationMs / SECOND);

  return inScratch(join(folder, "pieces.work"), async (scratch) => {
    const whole = join(scratch, "whole.mp3");
    const pauses = await extractSound(file, whole, signal);

    // The length that a file states may be missing or wrong.
    const seconds = ((await stat(whole)).size * 8) / BITS_PER_SECOND;
    if (seconds < SHORTEST_SOUND) throw new UserError(phrase("That file has no sound."));
    checkLength(seconds);

    const starts = pieceStarts(seconds, pauses);
    const names = starts.map((_start, index) => `piece-${String(index + 1).padStart(3, "0")}.mp3`);

    const outputs = names.flatMap((name, index) => [
      ...["-ss", (starts[index] ?? 0).toFixed(3), "-to", (starts[index + 1] ?? seconds + 1).toFixed(3)],
      ...["-c", "copy", local(join(scratch, name))],
    ]);
    await ffmpeg([...reading(whole), ...outputs], {
      signal,
      failure: phrase("The recording could not be cut."),
    });

    for (const name of names) await moveIntoPlace(join(scratch, name), join(folder, name));

    return names.map((name) => join(folder, name));
  });
}

function checkLength(seconds: number): void {
  if (seconds > LONGEST_RECORDING + 1) throw new UserError(phrase("That recording is over 6 hours long."));
}

/** Returns the middle of each pause. */
async function extractSound(file: string, output: string, signal: AbortSignal): Promise<number[]> {
  const printed = await ffmpeg(
    [
      ...reading(file),
      ...["-map", "0:a:0", "-map_metadata", "-1", "-map_chapters", "-1", "-af", FILTERS.join()],
      ...["-t", String(LONGEST_RECORDING + 5), ...MP3, "-b:a", String(BITS_PER_SECOND), local(output)],
    ],
    { signal, failure: UNREADABLE },
  );
  const pauses = printed.toString().matchAll(/silence_end=([\d.]+)\s+lavfi\.silence_duration=([\d.]+)/g);

  return [...pauses].map(([, end, length]) => Number(end) - Number(length) / 2);
}

function pieceStarts(seconds: number, pauses: number[]): number[] {
  const starts = [0];

  for (let start = 0; seconds - start > LONGEST_PIECE; ) {
    const latest = Math.min(start + LONGEST_PIECE, seconds - SHORTEST_TAIL);

    start = pauses.findLast((pause) => pause <= latest && pause > latest - PAUSE_SEARCH) ?? latest;
    starts.push(start);
  }

  return starts;
}
