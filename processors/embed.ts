import { InputRefused, type Model, ModelError } from "../src/assistant/model.ts";
import { meteredInBackground } from "../src/assistant/usage.ts";
import type { Core } from "../src/core.ts";
import type { Processors } from "../src/queue/jobs.ts";
import { embeddedText, notesWithoutVector, storeVector } from "../src/reading/embeddings.ts";
import { inWorkspace } from "../src/workspaces/scope.ts";

const NOTES_PER_CALL = 32;

/** Gives a vector to each note that lacks one. What fails is tried again at the next change, or that night. */
export function embedProcessor(
  core: Core,
  model: Model | undefined,
  stopping: AbortSignal,
): Processors["embed"] {
  const busy = new Set<number>();

  return async ({ workspaceId }) => {
    if (!model || busy.has(workspaceId)) return;
    busy.add(workspaceId);

    try {
      while (!stopping.aborted) {
        const batch =
          inWorkspace(core, workspaceId, (scope) => notesWithoutVector(scope, NOTES_PER_CALL)) ?? [];
        if (batch.length === 0) return;

        const vectors = await vectorsOf(
          meteredInBackground(core, model, workspaceId),
          batch.map(embeddedText),
        );

        inWorkspace(core, workspaceId, (scope) => {
          for (const [index, note] of batch.entries()) storeVector(scope, note, vectors[index] ?? []);
        });
      }
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;

      core.log.warn(
        { workspaceId },
        `Notes were not embedded, so search finds them by their words only. ${error.message}`,
      );
    } finally {
      busy.delete(workspaceId);
    }
  };
}

/** A text that the server refuses gets an empty vector, which matches nothing and holds up no other note. */
async function vectorsOf(model: Model, texts: string[]): Promise<number[][]> {
  try {
    return (await model.embed(texts)).vectors;
  } catch (error) {
    if (!(error instanceof InputRefused)) throw error;

    if (texts.length === 1) {
      // If it refuses any text at all, as with a wrong model name, the note is not to blame.
      await model.embed(["test"]);
      return [[]];
    }

    const vectors: number[][] = [];
    for (const text of texts) vectors.push(...(await vectorsOf(model, [text])));

    return vectors;
  }
}
