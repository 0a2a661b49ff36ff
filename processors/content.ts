import { z } from "zod";
import { metered, meteredInBackground } from "../src/assistant/usage.ts";
import { writerOf } from "../src/assistant/writer.ts";
import { withDeadline } from "../src/clock/clock.ts";
import type { Core } from "../src/core.ts";
import type { Capture } from "../src/db/tables.ts";
import { messageOf } from "../src/errors.ts";
import { disabledSources } from "../src/extensions/settings.ts";
import { createWeb } from "../src/net/open.ts";
import type { Processors } from "../src/queue/jobs.ts";
import { claimCapture, type Reading, recordReading, releaseCapture } from "../src/reading/outcome.ts";
import { readAddress } from "../src/reading/sources.ts";
import { summarise } from "../src/reading/summary.ts";
import { inWorkspace } from "../src/workspaces/scope.ts";
import type { ProcessorParts } from "./index.ts";

const contentSchema = z.object({
  title: z.string().nullable().catch(null),
  text: z.string(),
  url: z.string().optional(),
  remark: z.string().max(200).optional(),
});

/** Reads a note's page, and has the model file it. The note is already saved, so nothing here can lose it. */
export function contentProcessor(
  core: Core,
  { model, http, runTimeoutMs, stopping }: ProcessorParts,
): Processors["content"] {
  const underWay = new Set<number>();

  async function read(capture: Capture, disabled: string[], signal: AbortSignal): Promise<Reading> {
    const { workspaceId, runId, url, source: pinned } = capture;
    const content = contentSchema.parse(
      await readAddress(createWeb(http, signal), core.sources, { url: url ?? "", pinned, disabled }),
    );
    if (!model || content.text.trim() === "") return { content, filing: undefined };

    const allowed = (runId === null ? metered : meteredInBackground)(core, model, workspaceId);
    const filing = await summarise(writerOf(allowed, signal), content).catch((error: unknown) => {
      core.log.warn({ workspaceId }, `A page is saved without a summary. ${messageOf(error)}`);
      return undefined;
    });

    return { content, filing };
  }

  return async ({ workspaceId, captureId }) => {
    if (underWay.has(captureId)) return;
    underWay.add(captureId);

    try {
      const claim = inWorkspace(core, workspaceId, (scope) => ({
        capture: claimCapture(scope, captureId),
        disabled: disabledSources(scope),
      }));
      if (!claim?.capture) return;

      const { capture, disabled } = claim;
      const reading = await withDeadline(core.clock, runTimeoutMs, (signal) =>
        read(capture, disabled, AbortSignal.any([signal, stopping])),
      ).catch((error: unknown): Reading => ({ error: messageOf(error) }));

      // A stop does not wait for a slow site. The page is read at the next start instead.
      inWorkspace(
        core,
        workspaceId,
        (scope) =>
          stopping.aborted ? releaseCapture(scope, capture) : recordReading(scope, capture, reading),
        { topicId: capture.topicId },
      );
    } finally {
      underWay.delete(captureId);
    }
  };
}
