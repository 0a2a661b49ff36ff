import { clipBytes } from "../src/base/text/words.ts";
import type { Note } from "../src/db/tables.ts";
import { type Core, requestJob } from "../src/engine/core.ts";
import { BACKGROUND_SHARE, meteredEmbedder } from "../src/engine/metering.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { inBatch, type Scope } from "../src/engine/scope.ts";
import { embeddedText, notesWithoutVector, storeVector } from "../src/features/notes/embeddings.ts";
import { type Embedder, InputRefused, ModelError } from "../src/io/model/model.ts";
import type { ProcessorParts } from "./parts.ts";

const NOTES_PER_CALL = 32;
// Any model takes a text this short.
const SHORT_BYTES = 250;
const NEWEST = Number.MAX_SAFE_INTEGER;

/** Gives a vector to each note that lacks one. What fails is tried again at the next change, or that night. */
export function embedProcessor(core: Core, { stopping }: ProcessorParts): Processors["embed"] {
  /** For each chat whose pass is not over: the id below which its notes have yet to be looked at. */
  const cursors = new Map<number, number | undefined>();

  // A change starts the pass again from the newest note, as the changed one may have been looked at already.
  core.signals.on("job", (job) => {
    if (job.kind === "embed" && !job.isSequel && cursors.has(job.workspaceId))
      cursors.set(job.workspaceId, NEWEST);
  });

  function nextBatch(scope: Scope): Note[] {
    const { id } = scope.workspace;
    const { batch, next } = notesWithoutVector(scope, cursors.get(id) ?? NEWEST, NOTES_PER_CALL);

    cursors.set(id, next);
    return batch;
  }

  async function embedBatch(embedder: Embedder, workspaceId: number): Promise<void> {
    const batch = await inBatch(core, workspaceId, nextBatch);
    if (!batch) cursors.delete(workspaceId);
    if (!batch?.length) return;

    const vectors = await vectorsOf(
      meteredEmbedder(core, embedder, workspaceId, BACKGROUND_SHARE),
      batch.map(embeddedText),
    );

    await inBatch(core, workspaceId, (scope) => {
      for (const [index, note] of batch.entries()) storeVector(scope, note, vectors[index] ?? []);
    });
  }

  // A job does one batch and asks for the next, so that chats take turns.
  return async ({ workspaceId }) => {
    if (!core.embedder || stopping.aborted) return;

    try {
      await embedBatch(core.embedder, workspaceId);
    } catch (error) {
      cursors.delete(workspaceId);
      if (!(error instanceof ModelError)) throw error;

      core.log.warn(
        { workspaceId },
        `Notes were not embedded, so search finds them by their words only. ${error.message}`,
      );
    }

    if (cursors.get(workspaceId) === undefined) cursors.delete(workspaceId);
    else requestJob(core, { kind: "embed", workspaceId, isSequel: true });
  };
}

/**
 * Small models take 512 tokens or fewer, so a text that the server refuses is tried at half its length. If that
 * does not help, it gets an empty vector, which matches nothing and holds up no other note.
 */
async function vectorsOf(embedder: Embedder, texts: string[]): Promise<number[][]> {
  try {
    return (await embedder.embed(texts)).vectors;
  } catch (error) {
    if (!(error instanceof InputRefused)) throw error;

    const [only = "", another] = texts;
    if (another === undefined) {
      const bytes = Buffer.byteLength(only);
      if (bytes > SHORT_BYTES) return vectorsOf(embedder, [clipBytes(only, Math.floor(bytes / 2))]);

      // If it refuses any text at all, as with a wrong model name, the note is not to blame.
      await embedder.embed(["test"]);
      return [[]];
    }

    const vectors: number[][] = [];
    for (const text of texts) vectors.push(...(await vectorsOf(embedder, [text])));

    return vectors;
  }
}
