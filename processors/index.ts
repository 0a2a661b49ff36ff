import { onBehalfOf } from "../src/base/errand.ts";
import { sharedRows } from "../src/db/rows.ts";
import { workspaces } from "../src/db/tables.ts";
import type { Core } from "../src/engine/core.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { inLanguageOf } from "../src/engine/scope.ts";
import { contentProcessor } from "./content.ts";
import { embedProcessor } from "./embed.ts";
import { episodeProcessor } from "./episode.ts";
import { oneAtATime, type Processor } from "./one-at-a-time.ts";
import type { ProcessorParts } from "./parts.ts";
import { ruleProcessor } from "./rule.ts";
import { runProcessor } from "./run.ts";
import { transcribeProcessor } from "./transcribe.ts";
import { turnProcessor } from "./turn.ts";

export function createProcessors(core: Core, parts: ProcessorParts): Processors {
  /** The whole job, plugins included, words its text in the chat's language and uses the chat's share of the threads. */
  function forChat<Job extends { workspaceId: number }>(process: Processor<Job>): Processor<Job> {
    return (job) => {
      const workspace = sharedRows(core.db, workspaces).get(job.workspaceId);
      const work = (): Promise<void> | void => inLanguageOf(core, workspace, () => process(job));

      return onBehalfOf(String(job.workspaceId), work, core.clock);
    };
  }

  return {
    deliver({ workspaceIds, rank }) {
      for (const workspaceId of workspaceIds) parts.courier.deliver(workspaceId, rank);
    },
    run: forChat(oneAtATime("runId", runProcessor(core, parts))),
    rule: forChat(ruleProcessor(core, parts)),
    content: forChat(oneAtATime("captureId", contentProcessor(core, parts))),
    turn: forChat(oneAtATime("workspaceId", turnProcessor(core, parts))),
    transcribe: forChat(transcribeProcessor(core, parts)),
    episode: forChat(episodeProcessor(core, parts)),
    embed: forChat(oneAtATime("workspaceId", embedProcessor(core, parts))),
  };
}
