import type { NumberedRow } from "../../base/text/message.ts";
import type { Wording } from "../../base/text/t.ts";
import type { TimeContext } from "../../time/context.ts";
import type { CalendarLookups } from "../calendars.ts";
import type { Days, Edit } from "../edit.ts";
import type { Intent, NamedItem, ReminderLine, Target, TriageCard } from "../intent.ts";
import type { Finder } from "../names.ts";
import type { ItemQuery } from "../query.ts";
import type { Selection } from "../selection.ts";
import type { TimeReading } from "../time/reading.ts";
import type { WatchSettings } from "../watch.ts";
import type { Company } from "../whom.ts";

/** Gives the intent if the message is of its kind, and otherwise null. */
export type Reader = (text: string, situation: Situation) => Intent | null;

/** What bears on a message's meaning beside its words. Its functions only look things up, when a reader needs them. */
export interface Situation {
  context: TimeContext;
  company: Company;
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
  /** The question that a plain yes or no would answer. */
  confirmationId?: number | undefined;

  lists: ListLookups;
  calendars: CalendarLookups;

  /** The reminders that the text asks for. It is parsed only once. */
  reminders(): ReminderLine[];
  /** Whether it comes with a file, or replies to something that a reminder could be about. */
  hasSubject(): boolean;
  /** The link in the message that is replied to, or in the note that was just saved. */
  linkInView(): string | null;
  watches(): Watched[];
  modelAwaitsAnswer(): boolean;
  /** This chat's agreements with people of that name. */
  agreementsWith(name: string, covers: "reminders" | "alerts"): number[];
  /** The unanswered request for an agreement that is replied to, or is the newest message. */
  requestShown(): number | undefined;
  /** Of the reminder for that person that the words name, or with no words of the newest. */
  titleSentTo(name: string, words: string): string | undefined;
  /** Whether an alert is replied to, or is the newest message. */
  alertInView(): boolean;
  /** The agreement under which the reminder in mind came. */
  agreementInView(): number | undefined;
  /** Whether the question names an item, be it open or done. */
  fitsQuestion(query: ItemQuery): boolean;

  /** The open reminders, tasks and schedules that some words name. */
  itemsNamed: Finder<NamedItem>;
  /** What "it" means: what is replied to, or was last made, changed or shown. */
  inMind(): { items: NamedItem[]; isSure: boolean };
  inView(): InView;
  /** The open repeats whose stock is counted: all, or those that may be in that unit. */
  withStock(unit?: string): NamedItem[];
  /** Those of the items that ring or are due on these days. */
  dueDuring(items: NamedItem[], days: Days): NamedItem[];
  /** The lines of the numbered list that is replied to, or that this person saw last. */
  listed(): NumberedRow[];
  /** Why a list that is in view has no lines to act on. */
  whyUnlisted(): Wording | null;
  /** False once the line has been dealt with. */
  isAsListed(row: NumberedRow): boolean;
  /** All of that list, if it is longer than its page. Null if that cannot be selected. */
  wholeList(): Selection | null | undefined;
  /** The run that holds the Done of what the words name, if that was finished in the last day. */
  finishedAs(words: string, suits?: (title: string) => boolean): number | undefined;
  /** The change that deleted the one item that the words name. */
  deletionOf(words: string): number | undefined;
  /** Null unless the days are one stretch of time. */
  spanOf(days: Days): { from: number; until: number } | null;
  /** Whether the chat's newest message is the receipt of what this person last did. */
  justChanged(): boolean;

  /** The "When?" of something new that this person left unanswered to do something else. */
  earlierQuestion(): OpenQuestion | null;

  /** The rings of the last hour in the chat's newest message or, with `orEarlier`, in its newest ring. */
  justRung(orEarlier: boolean): Ring[];
  /** The chat's newest ring, however old, and when the bot first said anything after it. */
  lastRung(): { rings: Ring[]; followedAt: number | null };
  /** The newest message of the last hour that holds an unanswered ring. */
  stillRinging(): Ring[];
  /** Each reminder's latest ring of the last half day, if that waits for Done. */
  stillWaiting(): Ring[];
  /** The reminder's latest ring, if that is marked done. */
  doneRing(taskId: number): number | undefined;
  /** The ring whose snooze receipt is the chat's newest message. */
  justSnoozed(): Ring[];
  /** What this person last set, snoozed or was shown. `taskId` is that reminder or task. */
  lastSet(): { targets: Target[]; at: number; taskId?: number | undefined } | null;

  readSnooze(runId: number, words: string): TimeReading;
  /** Reads words against the time that the target has now, so "an hour later" counts from that. */
  readChange(target: Target, words: string): TimeReading;
}

export interface Watched {
  id: number;
  name: string;
  config: WatchSettings;
}

/** Lists are given by their ids. */
export interface ListLookups {
  /** The list whose message or receipt is replied to. */
  repliedTo: number | undefined;
  /** That one, or else the list of the chat's newest message. */
  inView(): number | undefined;
  all(): number[];
  named(name: string): number | undefined;
  /** Those that have each of the items. Unless `isExact`, some words of an item will do. */
  holding(items: string[], isExact: boolean): number[];
  /** A task's checklist. Undefined for a reminder. */
  stepsOf(taskId: number): { text: string }[] | undefined;
}

/** What the message that is replied to, or else the chat's newest, is. */
export interface InView {
  /** The receipt of this change. */
  edit: Edit | undefined;
  triage: TriageCard | undefined;
  /** A question about several items, with what each of its buttons does. */
  bulk: { questionId: number; edits: Edit[] } | undefined;
}

export interface Ring {
  runId: number;
  taskId: number;
  title: string;
  /** `closed` is done or deleted. */
  state: "ringing" | "snoozed" | "closed";
  /** Whether it repeats without nagging, so that "stop" can only be about its later times. */
  isPlainRepeat: boolean;
}

export type OpenQuestion =
  /** `snoozes` is the ring whose snooze menu asks it. */
  | { wants: "time"; id: number; snoozes?: number | undefined; read(text: string): TimeReading }
  | { wants: "currency" | "amount" | "text" | "zone" | "person"; id: number }
  /** `named` gives the place of the offered item that some words name. */
  | { wants: "item"; id: number; count: number; named(words: string): number[] }
  | { wants: "ring" }
  | { wants: "argument"; command: string };
