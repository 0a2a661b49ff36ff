import { and, eq, gt, lt } from "drizzle-orm";
import { stories } from "../../../db/tables.ts";
import type { Candidate, FeedMemory } from "../../../engine/plugins/haul.ts";
import type { Scope } from "../../../engine/scope.ts";
import { hash, plainAddress } from "../../../io/net/links.ts";
import { traitsText, type Version } from "./entries.ts";

// What a feed has listed is kept as lines of text: a subscription's in its row, a schedule's among the story keys.

export interface FeedListing {
  candidates: Candidate[];
  /** The feed's name in the keys that Tickler 0.1 gave to entries with no link. */
  name: string;
  /** What was kept from the last reading of this feed. */
  memory: string[];
  /** When a subscription began. */
  since?: number;
}

export interface Remembered extends Version {
  /** The story key that the entry is stored under, if it was saved. */
  key: string;
}

// Entries remembered after they leave the feed. An older one that returns is known only if it was saved.
const GONE_KEPT = 200;

/** A line with no space is a key that Tickler 0.1 stored. */
const isVersion = (line: string): boolean => line.includes(" ");

export function readMemory(lines: string[]): Remembered[] {
  return lines.filter(isVersion).map((line) => {
    const [name = "", key = "", link = "", id = "", title = "", date = "", text = ""] = line.split(" ");

    return { name, key, link, id, title, date, text };
  });
}

export function hasOnlyFormerKeys(lines: string[]): boolean {
  return lines.length > 0 && !lines.some(isVersion);
}

/** Oldest first. It never shrinks, so that a feed that is empty for one poll is not new at the next. */
export function updatedMemory(lines: string[], listed: Remembered[]): string[] {
  const current = new Set(listed.map((entry) => `${entry.name} ${entry.key} ${traitsText(entry)}`));
  const versions = lines.filter(isVersion);
  const gone = versions.filter((line) => !current.has(line));
  const kept = Math.max(GONE_KEPT, versions.length - current.size);

  return [...lines.filter((line) => !isVersion(line)), ...gone.slice(-kept), ...current];
}

const prefixFor = (feedUrl: string): string => `feed ${hash(plainAddress(feedUrl))} `;

export function loadMemory(scope: Scope, feedUrl: string): string[] {
  const prefix = prefixFor(feedUrl);

  return scope
    .rows(stories)
    .all(and(gt(stories.key, prefix), lt(stories.key, `${prefix}~`)), { orderBy: [stories.key] })
    .sort((one, other) => one.id - other.id)
    .map(({ key }) => key.slice(prefix.length));
}

export function storeMemory(scope: Scope, { feedUrl, lines }: FeedMemory): void {
  const prefix = prefixFor(feedUrl);
  const outdated = new Set(loadMemory(scope, feedUrl));

  for (const line of lines) if (!outdated.delete(line)) scope.rows(stories).insert({ key: prefix + line });
  for (const line of outdated) scope.rows(stories).delete(eq(stories.key, prefix + line));
}
