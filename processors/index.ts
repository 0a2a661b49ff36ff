import type { Stages } from "../src/admin/workers/stages.ts";
import type { Messenger } from "../src/db/shapes/payload.ts";
import type { Core } from "../src/engine/core.ts";
import type { Courier } from "../src/engine/outbox/courier.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import type { HttpClient } from "../src/io/net/web.ts";
import { contentProcessor } from "./content.ts";
import { embedProcessor } from "./embed.ts";
import { episodeProcessor } from "./episode.ts";
import { ruleProcessor } from "./rule.ts";
import { runProcessor } from "./run.ts";
import { transcribeProcessor } from "./transcribe.ts";
import { turnProcessor } from "./turn.ts";

export interface ProcessorParts extends Stages {
  courier: Courier;
  messenger: Messenger;
  http: HttpClient;
  runTimeoutMs: number;
  stopping: AbortSignal;
}

export function createProcessors(core: Core, parts: ProcessorParts): Processors {
  const { courier, messenger, model, stopping } = parts;

  return {
    deliver({ workspaceIds, rank }) {
      for (const workspaceId of workspaceIds) courier.deliver(workspaceId, rank);
    },
    run: runProcessor(core, parts),
    rule: ruleProcessor(core, parts),
    content: contentProcessor(core, parts),
    transcribe: transcribeProcessor(core, parts),
    episode: episodeProcessor(core, parts),
    embed: embedProcessor(core, model, stopping),
    turn: turnProcessor(core, model, messenger, stopping),
  };
}
