import { summariseWorkers } from "../src/admin/workers/roster.ts";
import type { Stages } from "../src/admin/workers/stages.ts";
import type { Core } from "../src/engine/core.ts";
import type { Dispatcher } from "../src/engine/queue/dispatcher.ts";
import type { Settings } from "./settings.ts";

// Downloading, cutting and assembling audio stay on the bot's machine, however many workers there are.
const MOST_AUDIO_JOBS = 8;

export interface SharedStages {
  stages: Stages;
  /** Keeps enough jobs running to fill the workers, as they come and go. */
  fill(dispatcher: Dispatcher): void;
  workers(): string | null;
  close(): Promise<void>;
}

export const botIdOf = (token: string): string => token.split(":")[0] ?? "";

/** Shares the slow stages with whatever workers join. Undefined with the embedded queue, which workers cannot reach. */
export async function shareStages(
  core: Core,
  local: Stages,
  { redisUrl, token, audio }: Settings,
): Promise<SharedStages | undefined> {
  if (!redisUrl || !token) return undefined;

  const { openPool } = await import("../src/admin/workers/pool.ts");
  const { remoteStages } = await import("../src/admin/workers/remote.ts");
  const pool = await openPool({ redisUrl, botId: botIdOf(token) }, core.log, core.redact);

  return {
    stages: remoteStages(pool, local, { sources: core.sources, voice: audio.voice }),
    workers: () => summariseWorkers(pool.workers()),
    close: pool.close,

    fill(dispatcher) {
      const widen = (): void => {
        dispatcher.widen("content", pool.slots("read"));
        dispatcher.widen("transcribe", Math.min(MOST_AUDIO_JOBS, pool.slots("transcribe")));
        dispatcher.widen("episode", Math.min(MOST_AUDIO_JOBS, pool.slots("speak")));
      };

      pool.onChange(widen);
      widen();
    },
  };
}
