import type { Steps } from "../base/steps.ts";
import type { Message } from "../base/text/message.ts";
import type { Wording } from "../base/text/t.ts";
import type { Payload } from "../db/shapes/payload.ts";
import type { OutboxRow, Run, Schedule, Task, Timer } from "../db/tables.ts";
import type { Change, Item, ItemKind, StoredChange } from "./changes/change.ts";
import type { SendResult } from "./outbox/messenger.ts";
import type { Demand, Job } from "./queue/jobs.ts";

/**
 * All that the engine knows of the features. `features/index.ts` fills it in, and the compiler finds a
 * missing entry. `Core` and `Scope` are parameters only because they hold this table in turn.
 */
export interface Features<Core, Scope> {
  /** Reminders and tasks share a table, and have an entry each. */
  items: { [Kind in ItemKind]: ItemHooks<Scope, Kind> } & { reminder: ItemHooks<Scope, "task"> };
  timers: Record<Timer["kind"], TimerHooks<Scope>>;
  runs: Record<Run["subject"], { afterFailure?(scope: Scope, run: Run): void }>;
  /** Told of each answer to a reminder or task, and of its taking back, inside its transaction. */
  answers: ((scope: Scope, answered: Answered) => void)[];
  /** Before a chat is erased, or closed because its person is removed. */
  beforeLeaving(scope: Scope): void;
  /** While they still count as one of the group. */
  beforeMemberLeaves(scope: Scope, userId: number): void;
  messages: Record<OutboxRow["kind"], MessageHooks<Scope>>;
  jobs: { [Kind in Job["kind"]]: JobHooks<Core, Extract<Job, { kind: Kind }>> };
}

export interface Answered {
  task: Task;
  /** The occurrence, with its new `answer`, which is null once taken back. */
  run: Run;
  was: Run["answer"];
}

export interface JobHooks<Core, Own> {
  unfinished?(core: Core): Iterable<Job>;
  demand?(core: Core, job: Own): Demand;
}

export interface ItemHooks<Scope, Kind extends ItemKind> {
  receipt(scope: Scope, change: Change<Kind>): Message;
  /** Sets its timers, in place of the usual one at its next occurrence. */
  arm?(scope: Scope, item: Item<Kind>): void;
  /** The columns that Undo writes, for a change that later ones need not block. It throws if one does. */
  revert?(scope: Scope, change: StoredChange): Partial<Item<Kind>> | undefined;
  /** After it is made, changed or undone. */
  afterWrite?(scope: Scope, item: Item<Kind>, columns: string[]): void;
  afterUndo?(scope: Scope, id: number): void;
}

type TimerHooks<Scope> = (
  | { fire(scope: Scope, subjectId: number, dueAt: number): void }
  /** For work that grows with the chat. After a crash it begins again, with the timer's progress. */
  | { steps(scope: Scope, timer: Timer): Steps }
) & {
  /** After a clock that ran far ahead is set right. */
  rewind?(scope: Scope): void;
  /** After another workspace's rows have been merged into this one. */
  afterMerge?(scope: Scope): void;
};

export interface MessageHooks<Scope> {
  /** Why a row that has waited should no longer go out. */
  whyUnwanted?(scope: Scope, owed: Owed): Wording | null;
  /** Checks all owed rows of this kind together, in place of one by one. Returns those that may go now. */
  review?(scope: Scope): Steps<OutboxRow[]>;
  /** Whether more are about to be stored, and should share the message. */
  isGathering?(scope: Scope): boolean;
  /** Makes the message at sending, from the first candidate and any others that fit. Kinds with the same `draw` mix. */
  draw?(scope: Scope, candidates: [Owed, ...Owed[]]): Drawn | Steps<Drawn>;
  /** Whatever the result. */
  afterSend?(scope: Scope, owed: Owed, result: SendResult): void;
}

interface Drawn {
  contents: Owed[];
  payload: Payload;
}

/** An outbox row with what it is about. */
export interface Owed {
  row: OutboxRow;
  run: Run | null;
  task: Task | null;
  schedule: Schedule | null;
}
