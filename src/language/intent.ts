// What a message asks for. To add an intent: add it here, give it a reader in the lists of
// intent/read.ts, and the compiler then asks for its operation in bot/operations.ts.

import type { NumberedRow } from "../base/text/message.ts";
import type { Wording } from "../base/text/t.ts";
import type { Timing } from "../time/timing.ts";
import type { AlertSentence, AlertWish, Caring } from "./alerts.ts";
import type { CalendarDays, CalendarDeed, EventRequest, EventsQuestion } from "./calendars.ts";
import type { Edit } from "./edit.ts";
import type { TypedCharge } from "./index.ts";
import type { ListDeed, ListEdit } from "./list-words.ts";
import type { Question } from "./query.ts";
import type { Selection, TypedChoice } from "./selection.ts";
import type { Rewording, StandingRequest } from "./standing.ts";
import type { StockChange } from "./stock.ts";
import type { Parts } from "./time/parts.ts";
import type { RequestReading, TimeReading } from "./time/reading.ts";
import type { WatchSettings } from "./watch.ts";
import type { Agenda, Who, Whom } from "./whom.ts";

export type Intent =
  /** A command in words, or the text that a bare command asked for. */
  | { kind: "command"; name: string; text: string }
  | { kind: "answerTime"; questionId: number; reading: TimeReading }
  /** `value` is a currency's code or a decimal amount, whichever was asked for. */
  | { kind: "answerMoney"; questionId: number; value: string }
  | { kind: "answerText"; questionId: number }
  | { kind: "answerYesOrNo"; questionId: number; isYes: boolean }
  | { kind: "answerZone" }
  | { kind: "answerWho"; questionId: number; people: Who[] }
  | { kind: "shareLocation" }
  | { kind: "finishRings"; runIds: number[] }
  | { kind: "snoozeRings"; runIds: number[]; reading: TimeReading; closesMenu: boolean }
  | { kind: "skipRings"; runIds: number[] }
  /** Several rang, and "done" did not say which. `number` is the first that is open. */
  | { kind: "whichRing"; number: number }
  | { kind: "alreadyDone"; runIds: number[] }
  | { kind: "edit"; edits: ItemEdit[] }
  | { kind: "editMany"; selection: Selection; edit: Edit; asksFirst?: boolean }
  /** For lines of a list, each of which may be one time of a repeat. */
  | { kind: "editRows"; rows: NumberedRow[]; edit: Edit }
  | { kind: "clearOverdue" }
  | { kind: "answerBulk"; questionId: number; edit: Edit }
  | { kind: "answerTriage"; card: TriageCard; choice: TypedChoice }
  | { kind: "alert"; said: AlertSentence }
  /** For the agreements that the words fit. */
  | { kind: "answerRequest"; ids: number[]; agrees: boolean }
  /** Brings back what that change deleted. */
  | { kind: "restore"; changeId: number }
  /** `missing` are words that name nothing. `text` is set if the message may ask for something new instead. */
  | {
      kind: "whichItem";
      edit: Edit;
      items: NamedItem[];
      missing?: string | undefined;
      text?: string | undefined;
      /** The text is a whole request by itself, for a title that these items have. */
      mayBeAnother?: boolean | undefined;
    }
  | { kind: "answerWhich"; questionId: number; positions: number[] }
  /** With several, the person is asked which one they mean. */
  | { kind: "retime"; options: NewTime[] }
  | { kind: "remind"; lines: ReminderLine[] }
  | { kind: "spend"; charges: TypedCharge[]; finishes: NamedItem[] }
  | { kind: "questionWithoutModel"; request: StandingRequest }
  | { kind: "reword"; scheduleId: number; change: Rewording }
  | { kind: "runNow"; scheduleId: number }
  | {
      kind: "schedule";
      jobType: string;
      config: Record<string, unknown> | undefined;
      exceptDuring?: CalendarDays | undefined;
      reading: TimeReading;
    }
  /** With an `id` it changes that watch. `reset` are the settings that it no longer has. */
  | {
      kind: "watch";
      id: number | undefined;
      config: WatchSettings;
      reset: string[];
      reading: TimeReading | undefined;
    }
  | { kind: "stopPodcast" }
  /** `list` is an id, or the name of a list to start. */
  | { kind: "list"; list: number | string; deed: ListDeed }
  | { kind: "lists"; requests: { list: number | string; deed: ListDeed }[] }
  /** `task` is its text, if it may be a new task instead. */
  | { kind: "whichList"; among: number[]; deed: ListDeed; task?: string | undefined }
  | { kind: "steps"; taskId: number; edit: ListEdit }
  | { kind: "remember"; text: string }
  /** Each text holds one link. */
  | { kind: "saveLinks"; texts: string[] }
  | { kind: "saveFile" }
  /** `otherwise` applies when the file turns out to hold nothing to import. */
  | { kind: "import"; otherwise: Intent }
  | { kind: "subscribe"; addresses: string }
  | { kind: "calendar"; ids: number[]; deed: CalendarDeed }
  | { kind: "whichCalendar"; ids: number[]; deed: CalendarDeed }
  | { kind: "events"; calendarIds: number[]; question: EventsQuestion }
  /** With several events, the person is asked which. */
  | { kind: "remindOfEvent"; eventIds: number[]; request: EventRequest; questionId?: number }
  | { kind: "skipDuring"; item: NamedItem; days: CalendarDays; skips: boolean }
  | { kind: "listen"; noteId: number }
  | { kind: "why"; words: string[] }
  | { kind: "question"; query: Question }
  /** "I'm away next week". `words` are the days, as /pause takes them. */
  | { kind: "away"; words: string }
  /** Pauses the chat, and keeps these ringing. */
  | { kind: "pauseExcept"; words: string; kept: NamedItem[] }
  | { kind: "agendaOf"; who: Who; agenda: Agenda }
  /** Who has what the words name. With none, whose turn everything is. */
  | { kind: "whose"; words: string }
  /** A member takes no turns until then. */
  | { kind: "absent"; who: Who; until: number }
  /** The words may be no place at all, as in "I'm in a meeting". */
  | { kind: "ownPlace"; place: string }
  | { kind: "forgetName"; name: string }
  | ({ kind: "caring" } & Caring)
  /** Offers to end that agreement. */
  | { kind: "leaveAlone"; agreementId: number }
  | { kind: "notDone"; runId: number }
  /** In place of this person's last change. */
  | { kind: "correct"; edits: ItemEdit[] }
  | { kind: "greet" }
  /** Thanks for a ring gets no answer. */
  | { kind: "thank"; isForRing: boolean }
  /** It is plain what was tried, but not what to do. `reason` says how to put it. */
  | { kind: "refuse"; reason: Wording }
  | { kind: "unreadPodcast" }
  /** For the model or, with none, for buttons that offer a reminder, a task or a note. */
  | { kind: "unread" }
  | { kind: "empty" };

export interface ReminderLine {
  /** As typed, to recognise it when the message is edited. */
  line: string;
  reading: Exclude<RequestReading, { kind: "notRequest" }>;
  priority: "high" | "normal" | "low" | undefined;
  stock?: StockChange | undefined;
  exceptDuring?: CalendarDays | undefined;
  alert?: AlertWish | undefined;
  /** Its hour is on the clock of the person whom it is for. */
  isTheirClock?: boolean | undefined;
  /** In a group: "my time". */
  isOwnClock?: boolean | undefined;
  /** Whom it names. `reading` is that of the same request made for oneself. */
  whom?: Whom | undefined;
}

/** A reminder is stored as a task. */
export interface NamedItem {
  kind: "task" | "schedule";
  id: number;
  name: string;
  /** False for a repeat whose last ring is answered. */
  awaitsDone: boolean;
  timing?: Timing | undefined;
  jobType?: string | undefined;
}

export interface ItemEdit {
  item: Pick<NamedItem, "kind" | "id">;
  edit: Edit;
}

/** Something that can be given a new time. */
export interface Target {
  name: string;
  /** Set for a repeat. It may be `new`, or have had one time moved, which is then `on` that day. */
  series?: { isNew: boolean; on?: Parts | undefined } | undefined;
  purpose:
    | { for: "reminder" | "task" | "schedule"; input: { id: number } }
    | { for: "snooze"; runId: number };
}

export interface NewTime extends Target {
  reading: TimeReading;
  /** The same words as a change that could be made to anything. */
  edit?: Edit | undefined;
}

/** A stored triage, how many taps it had when the card was drawn, and the card's item. */
export interface TriageCard {
  id: number;
  taps: number;
  taskId: number;
}

export type IntentOf<Kind extends Intent["kind"]> = Extract<Intent, { kind: Kind }>;
