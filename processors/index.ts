import type { Speaker, Transcriber } from "../src/audio/services.ts";
import { episodeProcessor } from "./episode.ts";
import { transcribeProcessor } from "./transcribe.ts";
import type { Model } from "../src/assistant/model.ts";
import type { Core } from "../src/core.ts";
import type { HttpClient } from "../src/net/web.ts";
import type { Courier } from "../src/outbox/courier.ts";
import type { Messenger } from "../src/outbox/messenger.ts";
import type { Processors } from "../src/queue/jobs.ts";
import { ringDueReminders } from "../src/tasks/ringing.ts";
import { inWorkspace } from "../src/workspaces/scope.ts";
import { contentProcessor } from "./content.ts";
import { embedProcessor } from "./embed.ts";
import { ruleProcessor } from "./rule.ts";
import { runProcessor } from "./run.ts";
import { turnProcessor } from "./turn.ts";

export interface ProcessorParts {
  courier: Courier;
  messenger: Messenger;
  model: Model | undefined;
  speaker: Speaker;
  transcriber: Transcriber | undefined;
  http: HttpClient;
  runTimeoutMs: number;
  stopping: AbortSignal;
}

export function createProcessors(core: Core, parts: ProcessorParts): Processors {
  const { courier, messenger, model, stopping } = parts;

  return {
    ring: ({ workspaceId }) => inWorkspace(core, workspaceId, ringDueReminders),
    deliver: ({ workspaceId }) => courier.deliver(workspaceId),
    run: runProcessor(core, parts),
    rule: ruleProcessor(core, parts),
    content: contentProcessor(core, parts),
    transcribe: transcribeProcessor(core, parts),
    episode: episodeProcessor(core, parts),
    embed: embedProcessor(core, model, stopping),
    turn: turnProcessor(core, model, messenger, stopping),
  };
}
