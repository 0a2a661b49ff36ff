import { wordingOf } from "../src/base/errors.ts";
import type { Core } from "../src/engine/core.ts";
import { disabledSources } from "../src/engine/plugins/settings.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { inBatch, type Scope } from "../src/engine/scope.ts";
import { withTimeLimit } from "../src/engine/time-limit.ts";
import { whyNotTranscribed } from "../src/features/notes/pages/captures.ts";
import { type Reading, releaseCapture } from "../src/features/notes/pages/outcome.ts";
import { filingFor } from "../src/features/notes/pages/summary.ts";
import { claimCapture, storeReading } from "./captures.ts";
import type { ProcessorParts } from "./parts.ts";

/** Reads a note's page, and has the model file it. The note is already saved, so nothing here can lose it. */
export function contentProcessor(
  core: Core,
  { model, read: readAddress, runTimeoutMs, stopping }: ProcessorParts,
): Processors["content"] {
  return async ({ workspaceId, captureId }) => {
    await core.giveWay();

    const claim = await inBatch(core, workspaceId, (scope) => ({
      capture: claimCapture(scope, captureId, "content"),
      disabled: disabledSources(scope),
      canTranscribe: whyNotTranscribed(scope) === null,
    }));
    if (!claim?.capture) return;

    const { capture, disabled, canTranscribe } = claim;

    async function read(signal: AbortSignal): Promise<Reading> {
      const { url, source: pinned } = capture;
      const { mediaUrl, ...content } = await readAddress({ url: url ?? "", pinned, disabled }, signal);

      // A recording with no text is passed on even if it cannot be transcribed, so that its error says what to set up.
      if (mediaUrl && (canTranscribe || content.text.trim() === ""))
        return { content: { ...content, mediaUrl }, filing: undefined };

      return { content, filing: await filingFor(core, model, capture, content, signal) };
    }

    const reading = await withTimeLimit(core.clock, runTimeoutMs, (signal) =>
      read(AbortSignal.any([signal, stopping])),
    ).catch((error: unknown): Reading => ({ error: wordingOf(error) }));

    await core.giveWay();
    // A stop does not wait for a slow site. The page is read at the next start instead.
    const conclude = (scope: Scope): void =>
      stopping.aborted ? releaseCapture(scope, capture) : storeReading(scope, capture, reading);
    await inBatch(core, workspaceId, conclude, { topicId: capture.topicId });
  };
}
