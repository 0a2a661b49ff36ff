import type { AudioSetup } from "./audio/services.ts";
import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import type { Clock } from "./clock/clock.ts";
import type { Db } from "./db/open.ts";
import type { Source } from "./extensions/source.ts";
import type { Job } from "./queue/jobs.ts";
import type { JobType } from "./schedules/job-type.ts";

/** Hints that a commit left work behind. Losing one only delays that work until the next sweep. */
interface Signals {
  timer: [];
  job: [job: Job];
  reply: [workspaceId: number];
  updates: [chatId: number];
  /** An episode was cancelled or deleted, or rows that own audio are gone. */
  audio: [];
}

export interface CoreParts {
  db: Db;
  clock: Clock;
  log: Logger;
  jobTypes: JobType[];
  sources: Source[];
  brokenPlugins: { name: string; reason: string }[];
  /** Set when notes get vectors, and then sqlite-vec is loaded. */
  embeddingModel?: string | undefined;
  audio: AudioSetup;
  /** Takes tokens and keys out of text that is about to be stored or shown. */
  redact(text: string): string;
}

export interface Core extends CoreParts {
  signals: EventEmitter<Signals>;
  /** Nests: an inner failure undoes only the inner work. */
  transaction<Result>(work: () => Result): Result;
  /** Runs once the outermost transaction has committed, or at once outside one. */
  afterCommit(callback: () => void): void;
}

export function createCore(parts: CoreParts): Core {
  const sqlite = parts.db.$client;
  const callbacks: (() => void)[] = [];

  const flush = (): void => {
    if (sqlite.inTransaction) return;

    for (const callback of callbacks.splice(0)) callback();
  };

  return {
    ...parts,
    signals: new EventEmitter(),

    transaction(work) {
      const kept = callbacks.length;

      try {
        return sqlite.transaction(work).immediate();
      } catch (error) {
        callbacks.length = kept;
        throw error;
      } finally {
        flush();
      }
    },

    afterCommit(callback) {
      callbacks.push(callback);
      flush();
    },
  };
}

export function requestJob(core: Core, job: Job): void {
  core.afterCommit(() => core.signals.emit("job", job));
}
