// What is said about followed calendars, free of words.

import type { Warning } from "../time/warnings.ts";
import type { AskedDays } from "./query.ts";

/** `rings` is "own" for the events' own alarms, or minutes before. */
export type CalendarDeed =
  | "unfollow"
  | "refresh"
  | "show"
  /** For the events of one title. */
  | { title: string; isSilent: boolean }
  | { name?: string; rings?: "own" | "on" | "off" | number; tellsChanges?: boolean };

export interface CalendarWords {
  deed: CalendarDeed;
  /** Empty for "it", or for "my calendar". */
  name: string;
  /** Whether the words say that it is a calendar. */
  isCalled: boolean;
  isAll: boolean;
  /** Whether the verb is about a calendar even if the word is not said. */
  isPlain: boolean;
}

/** When a reminder rings for its event. With neither time, at its start. */
export interface EventTiming {
  before?: Warning | undefined;
  minutesAfter?: number | undefined;
  isEvery?: boolean | undefined;
}

/** "Remind me a day and an hour before the board call to print the slides". */
export interface EventReminderWords {
  /** Empty for a bare "before", which is asked about. */
  leads: EventTiming[];
  /** Empty for "my next meeting". */
  name: string;
  days?: AskedDays | undefined;
  title?: string | undefined;
}

/** The same once its event is found. With `orNext`, the next time of a repeat will do if it is too late for this one. */
export interface EventRequest extends Pick<EventReminderWords, "leads" | "title"> {
  priority?: "high" | "normal" | "low" | undefined;
  orNext: boolean;
  sourceMessageId?: number | undefined;
  /** The reminder that gets this time, if it is no new one. */
  taskId?: number | undefined;
}

/** "What's on at school this week". `name` is a calendar's, or empty for all. */
export interface EventsQuestion {
  name: string;
  isCalled: boolean;
  days?: AskedDays | undefined;
  isNext: boolean;
}

/** One way to take "except during School holidays" out of a sentence. */
export interface DaysOffWords {
  name: string;
  rest: string;
}

/** A calendar's whole-day events: all, or those with these words. */
export interface CalendarDays {
  calendarId: number;
  words?: string | undefined;
}

export type DaysOffFinder = (name: string) => CalendarDays | undefined;

/** Calendars and events are given by their ids. */
export interface CalendarLookups {
  all(): number[];
  named(words: string): { ids: number[]; isWhole: boolean };
  /** The calendar whose card or receipt is replied to, or is the chat's newest message. */
  inView(): number | undefined;
  /** The next time of each coming event that the words name. */
  eventsNamed(words: string, days?: AskedDays): { ids: number[]; isWhole: boolean };
  /** Of the event, with the calendars that have one of that title. */
  titleOf(eventId: number): { title: string; calendarIds: number[] };
  /** The first and last day of a whole-day event, as wall times. */
  daysOf(eventId: number): { first: number; last: number } | undefined;
  /** The event whose ring is replied to, or is the chat's newest message, if it rang alone. */
  rung(): number | undefined;
  /** The "How long before?" that is replied to, or is the chat's newest message. */
  leadAsked(): { questionId: number; eventId: number; request: EventRequest } | undefined;
  /** Null for a reminder that follows no event, and undefined for a repeat or a task, which cannot. */
  followedBy(taskId: number): number | null | undefined;
  daysOffNamed: DaysOffFinder;
  skipsDays(item: { kind: "task" | "schedule"; id: number }): boolean;
}
