import { wordingOf } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { mapText, phrase, type Wording } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { FeedRow } from "../../db/tables.ts";
import type { Find, Story } from "../../engine/plugins/haul.ts";
import type { Scope } from "../../engine/scope.ts";
import { siteOf } from "../../io/net/links.ts";
import { askedToWaitUntil, validatorsOf } from "../../io/net/polling.ts";
import { type Feed, type Page, type Web, WebError } from "../../io/net/web.ts";
import { PARSE_LIMITS } from "../../io/parsing/limits.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { findStory } from "../notes/pages/seen.ts";
import { locateFeed } from "./locate.ts";
import { passesWords } from "./stories/filter.ts";
import { feedStories } from "./stories/listing.ts";
import { hasOnlyFormerKeys } from "./stories/memory.ts";

export interface Check {
  patch: Partial<FeedRow>;
  /** All that the feed holds, if it changed. */
  entries: Story[];
  finds: Find[];
}

const FIRST_BACKOFF = 30 * MINUTE;

export const NO_FAILURE = { failuresInARow: 0, error: null, retryAt: null, toldToWait: false };

export const feedName = (feed: Pick<FeedRow, "name" | "url">): string => feed.name ?? siteOf(feed.url);

/** Fetches one feed, and says what to store. It never rejects, so that one bad feed stops no other. */
export async function checkFeed(scope: Scope, web: Web, feed: FeedRow): Promise<Check> {
  try {
    return feed.baseline === null ? await firstRead(scope, web, feed) : await poll(scope, web, feed);
  } catch (error) {
    return failed(scope, feed, wordingOf(error));
  }
}

/** What is there already counts as old, so subscribing floods nobody. */
async function firstRead(scope: Scope, web: Web, row: FeedRow): Promise<Check> {
  const { feed, page } = await locateFeed(web, row.url);
  const { stories: entries, memory: baseline } = storiesOf(scope, feed, row);
  const name = row.name ?? (oneLine(feed.title ?? "", LIMITS.nameLength) || null);

  return {
    entries,
    finds: [],
    patch: { ...healthy(scope, page), ...validatorsOf(page), name, siteUrl: feed.siteUrl, baseline },
  };
}

async function poll(scope: Scope, web: Web, row: FeedRow): Promise<Check> {
  const headers = {
    ...(row.etag && { "if-none-match": row.etag }),
    ...(row.lastModified && { "if-modified-since": row.lastModified }),
  };
  // Tickler 0.1 remembered too little to match entries by, so such a feed is fetched whole once, even if unchanged.
  const page = await web.request(row.url, hasOnlyFormerKeys(row.baseline ?? []) ? {} : { headers });

  if (page.status === 304) return { entries: [], finds: [], patch: healthy(scope, page) };
  if (page.status === 410)
    return failed(scope, row, phrase("The site says that this feed is gone for good."), { enabled: false });
  if (page.status >= 300) {
    const error = phrase("The site answered {status}.", { status: page.status });
    return failed(scope, row, error, askedWait(scope, page));
  }

  const feed = await web.readFeed(page);
  if (!feed) throw new WebError(phrase("That address no longer gives a feed."));

  // Telling the entries apart is the slow part of a poll, and would otherwise run whenever the parser answers.
  await scope.core.giveWay();
  const { stories: entries, unknown, memory: baseline } = storiesOf(scope, feed, row);

  // A backdated post counts as new, except in a feed that is too long to read whole, where an old entry can
  // move into the part that is read.
  const oldest = feed.entries.length < PARSE_LIMITS.entries ? Number.NEGATIVE_INFINITY : row.createdAt;

  // What a filter drops is remembered too, so it stays dropped when the filter changes.
  const finds = unknown
    .filter(({ entry, keys }) => (entry?.publishedAt ?? oldest) >= oldest && !findStory(scope, ...keys))
    .filter((story) => passesWords(story, row))
    .map((story) => ({ ...story, via: feedName(row), silent: row.waitsForDigest, topicId: row.topicId }));

  return { entries, finds, patch: { ...healthy(scope, page), ...validatorsOf(page), baseline } };
}

function storiesOf(scope: Scope, feed: Feed, row: FeedRow): ReturnType<typeof feedStories> {
  const { entries, siteUrl } = feed;
  const candidates = entries.map(({ id, url, title, text, enclosureUrl, mediaUrl, publishedAt }) => ({
    key: id ?? enclosureUrl ?? `${title} ${text.slice(0, 200)}`,
    url,
    title: title ?? "",
    text,
    mediaUrl,
    entry: { feedUrl: row.url, siteUrl, id, publishedAt },
  }));

  return feedStories(scope, {
    candidates,
    name: siteUrl ?? feed.title ?? siteOf(row.url),
    memory: row.baseline ?? [],
    since: row.createdAt,
  });
}

function healthy(scope: Scope, page: Page): Partial<FeedRow> {
  return { ...NO_FAILURE, url: page.permanentUrl, checkedAt: scope.now };
}

function askedWait(scope: Scope, page: Page): Partial<FeedRow> {
  const until = askedToWaitUntil(page, scope.now) ?? 0;

  return until > scope.now ? { retryAt: Math.min(until, scope.now + 7 * DAY), toldToWait: true } : {};
}

function failed(scope: Scope, row: FeedRow, error: Wording, overrides: Partial<FeedRow> = {}): Check {
  const retryAt = scope.now + Math.min(FIRST_BACKOFF * 2 ** row.failuresInARow, DAY - FIRST_BACKOFF);
  const patch = {
    checkedAt: scope.now,
    failuresInARow: row.failuresInARow + 1,
    error: mapText(error, scope.core.redact),
    retryAt,
    toldToWait: false,
  };

  return { entries: [], finds: [], patch: { ...patch, ...overrides } };
}
