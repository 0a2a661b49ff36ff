import type { TimeContext } from "../../time/context.ts";
import type { Intent, ReminderLine, Target } from "../intent.ts";
import type { TimeReading } from "../time/reading.ts";

/** Gives the intent if the message is of its kind, and otherwise null. */
export type Reader = (text: string, situation: Situation) => Intent | null;

/** What bears on a message's meaning beside its words. Its functions only look things up, when a reader needs them. */
export interface Situation {
  context: TimeContext;
  hasModel: boolean;
  jobs: { type: string; words: string[]; findsStories?: boolean | undefined }[];

  /** False for a caption or a voice message. */
  isTyped: boolean;
  isLocation: boolean;
  /** `data` is a file that may hold something to import. */
  file: "data" | "other" | null;
  /** The message that it replies to. */
  replied: { rings: Ring[]; item: Target | undefined; noteId: number | undefined } | null;
  /** The question that it replies to, or else the one that waits for this person's next message. */
  question: OpenQuestion | null;

  /** The reminders that the text asks for. It is parsed only once. */
  reminders(): ReminderLine[];
  /** Whether it comes with a file, or replies to something that a reminder could be about. */
  hasSubject(): boolean;
  hasTask(words: string): boolean;
  modelAwaitsAnswer(): boolean;

  /** The "When?" of something new that this person left unanswered to do something else. */
  earlierQuestion(): OpenQuestion | null;

  /** The rings of the last hour in the chat's newest message or, with `orEarlier`, in its newest ring. */
  justRung(orEarlier: boolean): Ring[];
  /** The chat's newest ring, however old, and when the bot first said anything after it. */
  lastRung(): { rings: Ring[]; followedAt: number | null };
  /** The ring whose snooze receipt is the chat's newest message. */
  justSnoozed(): Ring[];
  /** What this person last set or snoozed. `taskId` is the reminder or task that they changed. */
  lastSet(): { targets: Target[]; at: number; taskId?: number | undefined } | null;

  readSnooze(runId: number, words: string): TimeReading;
  /** Reads words against the time that the target has now, so "an hour later" counts from that. */
  readChange(target: Target, words: string, isOfEvent?: boolean): TimeReading;
}

export interface Ring {
  runId: number;
  taskId: number;
  title: string;
  /** `closed` is done or deleted. */
  state: "ringing" | "snoozed" | "closed";
}

export type OpenQuestion =
  /** `snoozes` is the ring whose snooze menu asks it. */
  | { wants: "time"; id: number; snoozes?: number | undefined; read(text: string): TimeReading }
  | { wants: "currency" | "amount" | "text" | "zone"; id: number }
  | { wants: "argument"; command: string };
