import { every } from "../src/base/clock.ts";
import { wordingOf } from "../src/base/errors.ts";
import { phrase, translatable } from "../src/base/text/t.ts";
import { type Capture, captures, type Note, notes } from "../src/db/tables.ts";
import { recordingFolder } from "../src/engine/audio-folders.ts";
import type { Core } from "../src/engine/core.ts";
import { meteredTranscriber } from "../src/engine/metering.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { inWorkspace } from "../src/engine/scope.ts";
import { withTimeLimit } from "../src/engine/time-limit.ts";
import { shareOfCap, whyNotTranscribed } from "../src/features/notes/pages/captures.ts";
import { forgiveAttempts, type Reading, releaseCapture } from "../src/features/notes/pages/outcome.ts";
import { removeFolder, transcribeRecording } from "../src/features/notes/pages/recording.ts";
import { filingFor } from "../src/features/notes/pages/summary.ts";
import { createWeb } from "../src/io/net/open.ts";
import { SECOND } from "../src/time/units.ts";
import { claimCapture, storeReading } from "./captures.ts";
import type { ProcessorParts } from "./parts.ts";

const MAX_RECORDING_BYTES = 500 * 1024 * 1024;
const LOOK_EVERY = 2 * SECOND;
const UNWANTED = phrase("The note was deleted before its recording was transcribed.");

/** Makes a recording's transcript the content of its note, and has the model file it. */
export function transcribeProcessor(
  core: Core,
  { model, transcriber, http, runTimeoutMs, stopping }: ProcessorParts,
): Processors["transcribe"] {
  // One capture of a note runs at a time, since they share its folder. The sweep queues a skipped one again.
  const underWay = new Set<number>();

  function wantedNote({ workspaceId, noteId, url }: Capture): Note | undefined {
    const note = inWorkspace(core, workspaceId, (scope) => scope.rows(notes).get(noteId ?? 0));

    return note?.deletedAt === null && note.url === url ? note : undefined;
  }

  async function read(
    capture: Capture,
    folder: string,
    signal: AbortSignal,
    look: () => void,
  ): Promise<Reading> {
    const { workspaceId } = capture;
    const mediaUrl = capture.mediaUrl ?? "";

    const obstacle = inWorkspace(core, workspaceId, whyNotTranscribed);
    if (obstacle || !transcriber) return { error: obstacle ?? phrase("No transcription server is set up.") };

    signal.throwIfAborted();
    const text = await transcribeRecording({
      url: mediaUrl,
      folder,
      maxBytes: Math.min(MAX_RECORDING_BYTES, Math.floor(core.audio.capBytes / 2)),
      web: createWeb(http, signal),
      transcriber: meteredTranscriber(core, transcriber, workspaceId, shareOfCap(capture)),
      signal,
      onKept(step): void {
        inWorkspace(core, workspaceId, (scope) => forgiveAttempts(scope, capture));
        if (step === "download") core.signals.emit("audio");
        look();
      },
    });
    if (text === "") return { error: phrase("No speech was heard in it.") };

    signal.throwIfAborted();
    const content = { title: null, text, remark: translatable("transcript"), mediaUrl };
    const titled = { ...content, title: wantedNote(capture)?.title ?? null };
    const filing = await withTimeLimit(core.clock, runTimeoutMs, (deadline) =>
      filingFor(core, model, capture, titled, AbortSignal.any([signal, deadline])),
    ).catch(() => undefined);

    return { content, filing };
  }

  async function readWhileWanted(capture: Capture, folder: string): Promise<Reading> {
    const unwanted = new AbortController();
    const look = (): void => {
      if (!wantedNote(capture)) unwanted.abort();
    };
    const stopLooking = every(core.clock, LOOK_EVERY, look);
    core.signals.on("audio", look);

    try {
      look();
      return await read(capture, folder, AbortSignal.any([unwanted.signal, stopping]), look);
    } catch (error) {
      return { error: unwanted.signal.aborted ? UNWANTED : wordingOf(error) };
    } finally {
      stopLooking();
      core.signals.off("audio", look);
    }
  }

  return async ({ workspaceId, captureId }) => {
    const noteId = inWorkspace(core, workspaceId, (scope) => scope.rows(captures).get(captureId)?.noteId);
    if (!noteId || underWay.has(noteId)) return;
    underWay.add(noteId);

    try {
      const capture = inWorkspace(core, workspaceId, (scope) => claimCapture(scope, captureId, "transcribe"));
      if (!capture) return;

      const folder = recordingFolder(core, workspaceId, noteId);
      const reading = await readWhileWanted(capture, folder);
      const isStopped = stopping.aborted;
      const conclude = isStopped ? releaseCapture : storeReading;
      inWorkspace(core, workspaceId, (scope) => conclude(scope, capture, reading), {
        topicId: capture.topicId,
      });

      if (!wantedNote(capture) || ("content" in reading && !isStopped)) await removeFolder(folder);
    } finally {
      underWay.delete(noteId);
    }
  };
}
