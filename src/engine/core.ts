import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import type { Clock } from "../base/clock.ts";
import type { Language, Wording } from "../base/text/t.ts";
import { type Commits, createCommits } from "../db/commits.ts";
import type { Db } from "../db/open.ts";
import type { OwnedTable, Rows } from "../db/rows.ts";
import type { Chain } from "../db/shapes/trigger.ts";
import type { CallerKind, Workspace } from "../db/tables.ts";
import type { AudioSetup } from "../io/audio/services.ts";
import type { Embedder } from "../io/model/model.ts";
import type { Features } from "./features.ts";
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

export interface BrokenPlugin {
  name: string;
  reason: Wording;
  /** Set when it hung or ended its process. `types` is empty if it did so while loading. */
  disabled?: { fault: Wording; types: string[]; isOwnerTold: boolean };
}

/** `hidden`: Telegram will not say, as when the bot was removed. `unreachable`: it did not answer. */
export type Standing = "member" | "gone" | "hidden" | "unreachable";

export type AskStanding = (chatId: number, userId: number) => Promise<Standing>;

export interface CoreParts {
  db: Db;
  clock: Clock;
  log: Logger;
  /** Those that a chat may speak beside English. */
  languages: Language[];
  features: Features<Core, Scope>;
  jobTypes: JobType[];
  sources: Source[];
  brokenPlugins: BrokenPlugin[];
  /** Unset for a command that runs no jobs. */
  hasModel?: boolean | undefined;
  /** Set when notes get vectors, and then sqlite-vec is loaded. */
  embedder?: Embedder | undefined;
  audio: AudioSetup;
  /** Asks Telegram whether a person is in a group. Unset for a command that does not connect. */
  askStanding?: AskStanding | undefined;
  /** Takes tokens and keys out of text that is about to be stored or shown. */
  redact(text: string): string;
}

export interface Core extends CoreParts, Commits {
  signals: EventEmitter<Signals>;
  giveWay(): Promise<void>;
  /** Set from a start or a failure until all that waited at Telegram is in the inbox. */
  hearing: { deafSince: number | null };
}

/** One workspace at one moment, and the only way in which operations reach data. */
export interface Scope {
  core: Core;
  workspace: Workspace;
  userId: number | null;
  topicId: number | null;
  now: number;
  /** When the request was made. "In 20 minutes" counts from here, however late it is handled. */
  saidAt: number;
  caller: CallerKind;
  /** What /activity calls that way in, when it is not the chat. Nothing else may depend on it. */
  via?: Wording | undefined;
  /** The people whom the message points at with a tap on their name, and the words that stand for each. */
  mentioned?: { text: string; userId: number }[] | undefined;
  /** Set while a rule acts. That rule is the last of the chain. */
  chain?: Chain | undefined;
  /** Set while several changes are made together. */
  bulk?: OpenBulk | undefined;
  rows<Table extends OwnedTable>(table: Table): Rows<Table>;
}

export interface OpenBulk {
  changeIds: number[];
  atEnd: Set<(scope: Scope) => void>;
}

export function createCore(parts: CoreParts): Core {
  return {
    ...parts,
    ...createCommits(parts.db),
    signals: new EventEmitter(),
    giveWay: createGiveWay(parts),
    hearing: { deafSince: parts.clock.now() },
  };
}

export function requestJob(core: Core, job: Job): void {
  core.afterCommit(() => core.signals.emit("job", job));
}
