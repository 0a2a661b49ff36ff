// What is said about followed calendars, free of words.

import type { Warning } from "../time/warnings.ts";
import type { AskedDays } from "./query.ts";

/** `rings` is "own" for the events' own alarms, or minutes before. */
export type CalendarDeed =
  | "unfollow"
  | "refresh"
  | "show"
  | { name?: string; rings?: "own" | "on" | "off" | number; tellsChanges?: boolean };

export interface CalendarWords {
  deed: CalendarDeed;
  /** Empty for "it", or for "my calendar". */
  name: string;
  /** Whether the words say that it is a calendar. */
  isCalled: boolean;
  isAll: boolean;
}

/** When a reminder rings for its event. With neither time, at its start. */
export interface EventTiming {
  before?: Warning | undefined;
  minutesAfter?: number | undefined;
  isEvery?: boolean | undefined;
}

/** "Remind me a day and an hour before the board call to print the slides". */
export interface EventReminderWords {
  leads: EventTiming[];
  name: string;
  days?: AskedDays | undefined;
  title?: string | undefined;
}

/** The same once its event is found. With `orNext`, the next time of a repeat will do if it is too late for this one. */
export interface EventRequest extends Pick<EventReminderWords, "leads" | "title"> {
  priority?: "high" | "normal" | "low" | undefined;
  orNext: boolean;
  sourceMessageId?: number | undefined;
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
  daysOffNamed: DaysOffFinder;
}
