import type { z } from "zod";
import type { Rich } from "../../base/text/rich.ts";
import type { Wording } from "../../base/text/t.ts";
import type { Note, Priority } from "../../db/tables.ts";
import type { ChatMessage, Completion, ToolSpec } from "../../io/model/model.ts";
import type { Writer } from "../../io/model/writer.ts";
import type { SearchResult, Web } from "../../io/net/web.ts";
import type { Candidate, Haul } from "./haul.ts";
import type { Sieve } from "./sieve.ts";

/** A saved page's `text` opens with its title and summary. */
export type NoteView = Pick<Note, "id" | "text" | "tags" | "url" | "createdAt">;
export type Verdict = NonNullable<Note["verdict"]>;

export interface NoteQuery {
  /** Only notes that have one of these. */
  tags?: string[] | undefined;
  /** Leaves out stories that a feed's or a discovery's message has listed. */
  unsent?: boolean | undefined;
  limit: number;
}

/** Notes in the trash or the archive are never among these. */
export interface NoteShelf {
  /** Newest first. */
  since(from: number, query: NoteQuery): { notes: NoteView[]; total: number };
  memoriesSince(from: number, query: NoteQuery): NoteView[];
  unread(query: NoteQuery): NoteView[];
  /** Notes that were not resurfaced lately. */
  rested(pick: "forgotten" | "on_this_day" | "random", limit: number): NoteView[];
}

export interface JobContext<Config> {
  name: string;
  config: Config;
  now: number;
  /** The IANA name of the schedule's zone. */
  zone: string;
  /** The start of this schedule's last run whose message arrived. */
  coveredThrough: number | null;
  /** The `state` that the last run returned. Null at first, and after a change to a setting that is not in `wordingKeys`. */
  state: unknown;
  /** Aborts when the run has taken too long. */
  signal: AbortSignal;
  notes: NoteShelf;
  /** `line` words one as the agenda does. */
  upcomingReminders(
    until: number,
    limit: number,
  ): { title: string; at: number; priority: Priority; line: string }[];
  /** Today's agenda, and what is overdue, at risk, waiting or about to renew. Null when there is none of it. */
  briefing(): Rich | null;
  /** What got done and what slipped in the last seven days, by client. */
  review(): Rich;
  /** The same local time of day, that many days from now. */
  daysFromNow(days: number): number;
  formatDay(at: number): string;
  formatInstant(at: number): string;
  /** Absent with no model. It has no tools, so `data` can do no more than shape the text. */
  write: Writer | undefined;
  /** Absent with no model. One request with tools, whose calls are the plugin's to answer. */
  complete:
    | ((
        messages: ChatMessage[],
        options?: { tools?: ToolSpec[]; needsCall?: boolean },
      ) => Promise<Completion>)
    | undefined;
  /** What the earlier attempts of this run have cost. */
  tokensSpent: number;
  /** Tools that only read the chat's data, to offer to `complete`. */
  lookUps: ToolSpec[];
  /** Answers a call of one of those. A wrong call gives `{ error }`, for the model to correct. */
  lookUp(name: string, json: string): Promise<unknown>;
  /** Absent with no search server. The query leaves the machine. */
  search: ((query: string) => Promise<SearchResult[]>) | undefined;
  /** Adds to what the run's history says that it read. Look-ups and searches add themselves. */
  record(source: Wording): void;
  web: Web;
  /** The shared pipeline, which `defineDiscovery` calls. */
  sift(candidates: Candidate[] | AsyncIterable<Candidate>, sieve: Sieve): Promise<Haul>;
  /** Checks the chat's subscriptions. */
  pollFeeds(): Promise<Haul>;
}

export interface JobButton {
  text: string;
  /** Passed to `onButton`. At most 30 bytes. */
  value: string;
}

export interface JobResult {
  /** Left out when there is nothing to send. */
  message?: Rich & { buttons?: JobButton[][] };
  /** Why there is no message. A manual run tells the user. */
  reason?: Wording;
  /** The names are shown in the run's details, through `translate`. */
  counts?: Record<string, number>;
  /** JSON for the next run, stored in one commit with the message. Left out, the last one stays. */
  state?: unknown;
  /** With a `state`: how things stand, for the schedule's receipt and card. */
  remark?: Wording;
  /** With a `state`: a name for the schedule, unless the user chose one. */
  name?: string;
  /** The message is about the job's own trouble, and waits out quiet hours. */
  isNotice?: boolean;
  /** Fails the run with no further attempt, in place of all else. What is thrown is tried again. */
  failure?: Wording;
  /** Problems that the run got past, which make it partial. */
  errors?: Wording[];
  /** Gives the message a Listen button, which reads it out. */
  canListen?: boolean;
  /** The message holds `briefing()`, so the day's notices need not repeat it. */
  isBriefing?: boolean;
  /** Notes that the message shows. `notes.rested` leaves them out for a while. */
  surfaced?: number[];
  /** From `sift` or `pollFeeds`, in place of all the above. The pipeline stores, reads and announces it. */
  haul?: Haul;
}

export interface ButtonContext {
  /** Returns when the note can come back, or null for never. */
  reviewNote(id: number, verdict: Verdict): number | null;
  formatDay(at: number): string;
}

export interface JobType<Schema extends z.ZodObject = z.ZodObject> {
  /** At most 24 characters. */
  type: string;
  title: string;
  description: string;
  /** What people call it in a request such as "digest every weekday at 8am". */
  words: string[];
  /** The form and the model's tool are drawn from this: give each field a `title` and a `description`. */
  config: Schema;
  /** Config keys that only shape the wording, so a request that leaves them out still means the same schedule. */
  wordingKeys?: string[];
  /** Set by `defineDiscovery`. */
  findsStories?: boolean;
  /** A chat has one such schedule. It runs however late, and mostly waits out quiet hours. */
  background?: boolean;
  /**
   * It looks at how things stand. It runs however late, stays out of agendas, and takes a first look when it
   * is made or its settings change. That run's `remark` goes into the receipt, in place of its message.
   */
  polls?: boolean;
  /** How often it runs when the schedule is given no time. */
  usualMinutes?: number;
  /** The least time between its runs. Only Run now is exempt, and with `needsModel` not a script's. */
  shortestMinutes?: number;
  /** With no model, a new schedule is refused. */
  needsModel?: boolean;
  /** Its silence means that all is well. So each day's first failure is told, and not only the third in a row. */
  tellsFailures?: boolean;
  /** The name of a schedule that the user gave none. It follows the settings. */
  nameFor?(config: z.output<Schema>): string;
  run(context: JobContext<z.output<Schema>>): Promise<JobResult> | JobResult;
  /** Returns the short notice that the person who pressed sees. */
  onButton?(value: string, context: ButtonContext): string;
}

export function defineJobType<Schema extends z.ZodObject>(jobType: JobType<Schema>): JobType<Schema> {
  return jobType;
}
