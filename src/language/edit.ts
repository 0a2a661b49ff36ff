// What is to happen to a reminder, a task or a schedule, free of words and of any one item.
// chat/edits/ works out what it means for the item, and asks where it can mean several things.

import type { Ringing } from "./ringing.ts";
import type { StockChange } from "./stock.ts";
import type { Duration, Parts } from "./time/parts.ts";
import type { Assigning } from "./whom.ts";

export type Edit =
  /**
   * To a day, an hour, both or a repeat. What `to` leaves out stays. With no `to`, the person is asked.
   * With `hours`, `to` is a time of day that a repeat gains, or the only one that it keeps.
   */
  | ({ kind: "move"; to?: Parts | undefined; hours?: "add" | "keep" | undefined } & Occurrences)
  /** Later by that much, or earlier if it is negative. */
  | ({ kind: "shift"; by: Duration } & Occurrences)
  | { kind: "rename"; title: string }
  | { kind: "priority"; priority: "high" | "normal" | "low" }
  /**
   * For a repeat it is one occurrence: the one `on` names, or else the one that is plainly meant. `which` is `next`
   * for "early", `several` where the words may reach earlier rings, and `course` where they may end the repeat.
   */
  | { kind: "finish"; on?: Parts | undefined; which?: "next" | "several" | "course" | undefined }
  /** Those `days`, or the next `count` times, or with neither the next one. */
  | ({ kind: "skip"; days?: Days | undefined; count?: number | undefined } & OneHour)
  /** With no `days`, until it is resumed. */
  | ({ kind: "pause"; days?: Days | undefined } & OneHour)
  /** Ends pauses and takes back skips: all of them, or those on `days`. With only a `from`, it pauses until then. */
  | { kind: "resume"; days?: Days | undefined }
  /** "Stop": after that day, after `count` more times, or with neither now. */
  | ({ kind: "end"; after?: Parts | undefined; count?: number | undefined } & OneHour)
  /** "Cancel": deletes what happens once, and skips `days` of a repeat. Of a repeat with no `days`, it asks. */
  | ({ kind: "cancel"; days?: Days | undefined } & OneHour)
  | { kind: "delete" }
  | ({ kind: "stock" } & StockChange)
  | Assigning
  | Ringing;

/** Which times of a repeat are meant. Something that happens once has only one. */
export interface Occurrences {
  /** The day or hour that picks one: "Friday's", "tonight's". */
  on?: Parts | undefined;
  /**
   * `one` for "just this once" or "the next", and `all` for "from now on". Left out, a new hour or repeat is for
   * all, and a new day or a shift is asked about. `either` asks about a new hour too, as "postpone to 8" should.
   */
  reach?: "one" | "all" | "either" | undefined;
}

interface OneHour {
  /** The time of day that it is limited to: "the morning meds". */
  on?: Parts | undefined;
}

export type Days =
  /** Each is a day, a list of days, a week, a month, or a day with an hour or a part of the day. */
  | { on: Parts[] }
  /** It starts now if there is no `from`. `until` includes its day, and `length` counts from the start. */
  | { from?: Parts | undefined; until?: Parts | undefined; length?: Duration | undefined };
