import type { Parts } from "../../../time/parts.ts";

/** What is known of words in a title that could say when. */
export interface Kind {
  /** The part of the time that they would give. */
  about: "year" | "day" | "hour" | "either";
  /**
   * - `change` alters any time: "except in term time", "an hour before", "завтра".
   * - `phrase` answers "when?" by its form: "after work", "on Diwali", "mid April".
   * - `time` is a plain day or hour: "Friday", "7pm".
   * - `occasion` names both a time and a thing: "Christmas", "sunset".
   * - `faint` is more often something else: "7", "May", "weekly".
   */
  form: "change" | "phrase" | "time" | "occasion" | "faint";
  /** What the rules read in them. */
  parts?: Parts | undefined;
}

export interface Suspect extends Kind {
  from: number;
  to: number;
}
