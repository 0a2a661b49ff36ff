import type { Attachment } from "../../base/text/attachment.ts";
import type { CalendarDeed, EventRequest } from "../../language/calendars.ts";
import type { Edit } from "../../language/edit.ts";
import type { ListDeed } from "../../language/list-words.ts";
import type { Choice, Known } from "../../language/time/reading.ts";
import type { DayPart } from "../../time/context.ts";
import type { BulkQuestion } from "./bulk.ts";
import type { StoredList } from "./list.ts";
import type { Step } from "./step.ts";
import type { WhoQuestion } from "./who.ts";

/** An operation's input, waiting for its time. The operation checks it; questions read only the fields named here. */
export interface PendingInput {
  id?: number | undefined;
  title?: string | undefined;
  timezone?: string | null | undefined;
  attachment?: Attachment | undefined;
  [field: string]: unknown;
}

/** What a time is wanted for. */
export type Purpose =
  | { for: "reminder"; input: PendingInput }
  | { for: "schedule"; input: PendingInput }
  | { for: "task"; input: PendingInput }
  | { for: "rule"; input: PendingInput }
  | { for: "followUp"; taskId: number }
  | { for: "snooze"; runId: number }
  /** A change that can mean several things. Its buttons hold `steps`, and a typed time completes `edit`. */
  | { for: "edit"; item: { kind: "task" | "schedule"; id: number }; edit: Edit; steps: Step[] }
  | { for: "pause" };

/** When a chat's pause starts and ends. Both are 0 if it never had one. */
export type PauseSpan = [from: number, until: number];

export type SettingKey = "quietHours" | "lateLimitHours" | "workingHours" | "dailyCap" | "country" | DayPart;

export type TaskField = "title" | "client" | "estimate" | "steps" | "waiting" | "policy" | "details" | "tags";

export type QuestionBody =
  /** A choice that is a string is a phrase, read when it is picked. A typed answer completes `known`. */
  | { kind: "time"; purpose: Purpose; choices: (Choice | string)[]; known?: Known | undefined }
  /** Text that may be meant as a reminder or as a note. */
  | { kind: "unsorted"; text: string; messageId: number | null; attachment?: Attachment | null | undefined }
  /** Which of these items an edit is for. */
  | { kind: "which"; items: { kind: "task" | "schedule"; id: number }[]; edit: Edit }
  | ({ kind: "list" } & StoredList)
  | BulkQuestion
  | WhoQuestion
  /** Which of the reminders that rang together is done. */
  | { kind: "whichRing" }
  | {
      kind: "confirm";
      tool: string;
      args: Record<string, unknown>;
      quoted?: Attachment | null;
      readOutsideText?: boolean;
    }
  | { kind: "reminderTitle"; taskId: number }
  | { kind: "taskField"; taskId: number; field: TaskField }
  | { kind: "newSteps"; taskId: number }
  /** `task` is its text, if it may be a new task instead. */
  | { kind: "whichList"; deed: ListDeed; task?: string | undefined }
  /** The items that a message added to a list, which editing it replaces. */
  | { kind: "listed"; messageId: number; date: number; listId: number; entryIds: number[] }
  | { kind: "money"; data: Record<string, unknown> }
  | { kind: "noteText"; noteId: number }
  | { kind: "calendarField"; calendarId: number; field: "name" | "minutes" | "address" }
  | { kind: "whichCalendar"; deed: CalendarDeed }
  | { kind: "whichEvent"; request: EventRequest }
  | { kind: "feedFilter"; feedId: number }
  | { kind: "pluginSetting"; type: string; key: string }
  /** Telegram's menu sends a command with no text, so the next message supplies it. */
  | { kind: "argument"; command: string }
  /** For "undo": a Done or Snooze, or with no run a setting. `afterChange` is the newest change before it. */
  | {
      kind: "act";
      runId: number | null;
      afterChange: number;
      previousZone?: string | undefined;
      previousPause?: PauseSpan | undefined;
      inGroup?: [workspaceId: number, bulkId: number] | undefined;
    }
  | { kind: "zone" }
  | { kind: "setting"; key: SettingKey }
  /** Holds the words for the list's page buttons, which have no room for them. */
  | { kind: "search"; query: string; vector?: number[] | undefined; furthest?: number | undefined };
