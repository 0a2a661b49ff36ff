import type { Unread } from "./components.ts";

export interface CalendarRequest {
  bytes: Uint8Array;
  /** The Content-Type header, for its charset. */
  contentType?: string | undefined;
  /** What starts in [from, to) is listed, and what began earlier and is still going on at `from`. */
  from: number;
  to: number;
  /** The chat's zone: for whole days, and for times that name no zone. */
  zone: string;
}

/** One occurrence. Cancelled ones are not listed. */
export interface CalendarEvent {
  /** Unique in its calendar, and the same after a move or a new title. */
  id: string;
  /** Shared by the occurrences of a repeat. */
  uid: string;
  /** As written, so it may be empty or have several lines. */
  title: string;
  /** Instants. Whole days run from midnight to midnight in the chat's zone. */
  start: number;
  end: number;
  /** The first day of a whole-day event, as YYYY-MM-DD. Null for a timed one. */
  day: string | null;
  place: string | null;
  isBusy: boolean;
  /** Instants, earliest first. They may lie after the start. */
  alarms: number[];
}

export interface CalendarEvents {
  name: string | null;
  /** By start. */
  events: CalendarEvent[];
  /** Entries that are there but could not be read, so their occurrences were not removed. */
  unread: Unread[];
  /** Names that the file does not explain. Their times were read in the calendar's zone, or else the chat's. */
  unknownZones: string[];
}
