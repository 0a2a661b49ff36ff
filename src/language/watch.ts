// What a sentence about watching a page says, in any language.

/** The job type, and the settings of it that a sentence can give. */
export const WATCH = "watch";

export interface WatchSettings {
  url?: string;
  selector?: string;
  below?: number;
  above?: number;
  dropsBy?: number;
  stock?: "in" | "out";
  contains?: string;
  lacks?: string;
}

export const CONDITIONS = ["below", "above", "dropsBy", "stock", "contains", "lacks"] as const;

/** Empty for any change. `limit` is a number with no side, as in "make it 45". */
export interface Condition extends Omit<WatchSettings, "url"> {
  limit?: number;
  /** A number such as 1.299, which may be read in two ways. */
  doubtful?: string;
}

export interface WatchRequest {
  /** Undefined when the sentence points at a link, or at a watch. */
  address: string | undefined;
  /** With no address, what it calls the thing, unless that is "it". */
  name: string | undefined;
  /** Undefined when it only says to watch. */
  condition: Condition | undefined;
  selector: string | undefined;
  /** The words for how often. */
  time: string | undefined;
  /** "Watch this for ideas" is no watch if the link is a video. */
  isLoose?: true;
}

/** `name` is undefined for "it". A null selector goes back to the whole page. */
export type WatchChange = { name: string | undefined } & (
  | /** "Bought it" is `isLoose`, and only means the watch in view. */
  { does: "stop"; isLoose?: true }
  | { does: "look" }
  | { does: "set"; condition?: Condition; address?: string; selector?: string | null; time?: string }
);
