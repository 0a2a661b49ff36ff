import { eq, inArray } from "drizzle-orm";
import type { Writer } from "../assistant/writer.ts";
import { type FeedRow, stories } from "../db/tables.ts";
import { messageOf } from "../errors.ts";
import type { Candidate } from "../extensions/discovery.ts";
import type { Scope } from "../workspaces/scope.ts";
import { identify, type Story } from "./identity.ts";
import { judge } from "./interest.ts";
import { passesWords, type Sieve } from "./sieve.ts";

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
  errors: string[];
  feeds?: { id: number; patch: Partial<FeedRow> }[];
}

const JUDGED_AT_ONCE = 30;
const MOST_JUDGED = 3 * JUDGED_AT_ONCE;

// A listing that is fetched item by item is read no deeper than this.
const MOST_PULLED = 200;

export function findStory(scope: Scope, key: string): typeof stories.$inferSelect | undefined {
  return scope.rows(stories).first(eq(stories.key, key));
}

export function unseenAmong(scope: Scope, listed: Story[]): Story[] {
  const keys = listed.map(({ storyKey }) => storyKey);
  const found = scope.rows(stories).all(inArray(stories.key, keys), { orderBy: [stories.key] });
  const seen = new Set(found.map(({ key }) => key));

  return listed.filter(({ storyKey }) => !seen.has(storyKey));
}

/** Filters, drops what was seen, and only then applies the cap. */
export async function sift(
  scope: Scope,
  listing: { name: string; via: string; candidates: Candidate[] | AsyncIterable<Candidate> },
  sieve: Sieve,
  options: { force: boolean; write: Writer | undefined },
): Promise<Haul> {
  const { interest, maxItemsPerRun, source, titlePrefix, tags } = sieve;
  const again = options.force || !sieve.onlyNew;
  const errors = new Set<string>();
  const met = new Set<string>();
  const kept: Story[] = [];
  let pulled = 0;
  let batch: Story[] = [];

  async function judgeBatch(): Promise<void> {
    const stories = batch;
    batch = [];
    if (!interest || stories.length === 0) return void kept.push(...stories);

    try {
      if (!options.write) throw new Error("No model is set up.");
      kept.push(...(await judge(options.write, interest, stories)));
    } catch (error) {
      errors.add(`The interest was not applied. ${messageOf(error)}`);
      kept.push(...stories);
    }
  }

  for await (const story of identified(listing.candidates, listing.name)) {
    pulled += 1;

    if (
      !met.has(story.storyKey) &&
      passesWords(story, sieve) &&
      (again || !findStory(scope, story.storyKey))
    ) {
      met.add(story.storyKey);
      if (batch.push(story) >= (interest ? JUDGED_AT_ONCE : 1)) await judgeBatch();
    }

    if (kept.length >= maxItemsPerRun || (interest && met.size >= MOST_JUDGED)) break;
  }
  await judgeBatch();

  return {
    finds: kept
      .slice(0, maxItemsPerRun)
      .map((story) => ({ ...story, via: story.via ?? listing.via, again, source, titlePrefix, tags })),
    fetched: Array.isArray(listing.candidates) ? listing.candidates.length : pulled,
    errors: [...errors],
  };
}

async function* identified(
  candidates: Candidate[] | AsyncIterable<Candidate>,
  listing: string,
): AsyncIterable<Story> {
  if (Array.isArray(candidates)) return yield* identify(candidates, listing);

  let pulled = 0;
  for await (const candidate of candidates) {
    yield* identify([candidate], listing);
    if (++pulled >= MOST_PULLED) return;
  }
}
