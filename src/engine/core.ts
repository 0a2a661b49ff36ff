import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import type { Clock } from "../base/clock.ts";
import { type Commits, createCommits } from "../db/commits.ts";
import type { Db } from "../db/open.ts";
import type { AudioSetup } from "../io/audio/services.ts";
import type { JobType } from "./plugins/job-type.ts";
import type { Source } from "./plugins/source.ts";
import type { Job } from "./queue/jobs.ts";
import { createGiveWay } from "./timers/give-way.ts";

/** Hints that there is work in the database. Losing one only delays that work until the next sweep. */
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

export interface Core extends CoreParts, Commits {
  signals: EventEmitter<Signals>;
  giveWay(): Promise<void>;
}

export function createCore(parts: CoreParts): Core {
  return { ...parts, ...createCommits(parts.db), signals: new EventEmitter(), giveWay: createGiveWay(parts) };
}

export function requestJob(core: Core, job: Job): void {
  core.afterCommit(() => core.signals.emit("job", job));
}
