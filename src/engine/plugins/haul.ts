import type { Wording } from "../../base/text/t.ts";
import type { FeedRow } from "../../db/tables.ts";
import type { Sieve } from "./sieve.ts";

// An item's stages on its way to becoming a note: a plugin lists it, it gets its keys, and a run keeps it.

export interface Candidate {
  /** Names the item within its plugin. A story is known by its address, and by this only if it has none. */
  key: string;
  url: string | null;
  title: string;
  /** What the listing says of it. Filters read it, and it is kept if the page cannot be read. */
  text?: string | undefined;
  /** Where it came from, for the message. The plugin's title by default. */
  via?: string | undefined;
  /** Its audio or video, which is transcribed in place of the page where that can be done. */
  mediaUrl?: string | null | undefined;
  /** Set on each item of an array that is one feed, where a link may be used again or change. */
  entry?: { feedUrl: string; siteUrl: string | null; id: string | null; publishedAt: number | null };
}

export interface Story extends Candidate {
  /** The story was seen before if any of these was. */
  keys: string[];
  /** False when the address is one that it shares with others, so that reading it would give another story. */
  hasOwnPage: boolean;
}

export type Find = Story &
  Pick<Sieve, "source" | "titlePrefix" | "tags"> & {
    /** Mentioned even if it has been seen. */
    again?: boolean;
    silent?: boolean;
    topicId?: number | null;
  };

/** What a run found. Nothing of it is stored until the run commits. */
export interface Haul {
  finds: Find[];
  fetched: number;
  errors: Wording[];
  feeds?: { id: number; patch: Partial<FeedRow> }[];
  /** What a schedule's feed has listed. */
  memory?: FeedMemory | undefined;
}

export interface FeedMemory {
  feedUrl: string;
  lines: string[];
}
