import type { Candidate, Story } from "../../../engine/plugins/haul.ts";
import type { Scope } from "../../../engine/scope.ts";
import { formerItemKeys } from "../../../io/net/former-story-keys.ts";
import { asListed, hash, pageOf, plainAddress, storyKey, webAddress } from "../../../io/net/links.ts";
import { findLink, findStory } from "../../notes/pages/seen.ts";
import { earlierVersions, sharedValues, type Traits } from "./entries.ts";
import { formerKeyFinder } from "./former-entries.ts";
import { type FeedListing, readMemory, updatedMemory } from "./memory.ts";

/** An item of a discovery is its link or, if it has none, its key. */
export function linkStory(scope: Scope, candidate: Candidate, listing: string): Story {
  const url = webAddress(candidate.url);
  const seen = url && findLink(scope, url.href);
  const key = url ? storyKey(asListed(url.href)) : hash(`${listing} ${candidate.key}`);
  const former = findStory(scope, ...formerItemKeys(url, candidate.key, listing));
  const keys = [key, ...[seen, former].flatMap((each) => each?.key ?? [])];

  return { ...withAddresses(candidate), keys, hasOwnPage: url !== null };
}

/** A feed's entries, each once. `unknown` are those that it has not listed before, in any version. */
export function feedStories(
  scope: Scope,
  listing: FeedListing,
): { stories: Story[]; unknown: Story[]; memory: string[] } {
  const known = readMemory(listing.memory);
  const home = listing.candidates[0]?.entry?.siteUrl;
  const homeLink = home ? short(plainAddress(home)) : "";

  const listed = distinctEntries(listing.candidates, homeLink);
  const earlier = earlierVersions(listed, known, homeLink);
  const named = listed.map((entry, index) => ({
    ...entry,
    earlier: earlier[index],
    name: earlier[index]?.name ?? entry.entryKey.slice(0, SHORT),
  }));

  const shared = sharedValues([...known, ...named]).add(homeLink);
  const pages = sharedValues(named.map((entry) => ({ ...entry, link: entry.page })));
  const formerKeyOf = formerKeyFinder(scope, listing, known);

  const entries = named.map((entry) => {
    const { candidate, url, entryKey, earlier } = entry;
    // An entry whose link no other entry shares is the same story as that link from any other source.
    const linkKeys = url && !shared.has(entry.link) ? [storyKey(url)] : [];
    const storedKey = earlier?.key ?? formerKeyOf(candidate);
    const key = storedKey ?? linkKeys[0] ?? entryKey;

    const story = {
      ...withAddresses(candidate),
      keys: [key, entryKey, ...linkKeys],
      hasOwnPage: linkKeys.length > 0 && !pages.has(entry.page),
    };
    return { story, version: { ...entry, key }, isKnown: storedKey !== undefined };
  });
  const versions = entries.map(({ version }) => version);

  return {
    stories: entries.map(({ story }) => story),
    unknown: entries.filter(({ isKnown }) => !isKnown).map(({ story }) => story),
    memory: updatedMemory(listing.memory, versions),
  };
}

/** A recording's address stands in for a missing link. It is no key, as hosts often change it. */
function withAddresses(candidate: Candidate): Candidate {
  const mediaUrl = webAddress(candidate.mediaUrl ?? null)?.href ?? null;
  const url = webAddress(candidate.url);

  return { ...candidate, mediaUrl, url: url ? asListed(url.href) : mediaUrl };
}

// Enough to tell apart the entries of one feed.
const SHORT = 8;
const short = (text: string): string => text && hash(text).slice(0, SHORT);

interface Entry extends Traits {
  candidate: Candidate;
  url: string | null;
  page: string;
  /** The same in every feed that lists this version. */
  entryKey: string;
}

function distinctEntries(candidates: Candidate[], homeLink: string): Entry[] {
  const entries = new Map<string, Entry>();

  for (const candidate of candidates) {
    const { title, text = "", mediaUrl, entry } = candidate;
    const address = webAddress(candidate.url)?.href;
    const url = address ? asListed(address) : null;
    const link = short(plainAddress(url ?? ""));
    const isHomeAsId = link === homeLink && entry?.id === candidate.url;
    const recording = webAddress(mediaUrl ?? null)?.pathname.replace(/.*\//, "") ?? "";

    const traits = {
      link,
      id: isHomeAsId ? "" : short(entry?.id ? `id ${entry.id}` : ""),
      title: short(title),
      date: String(entry?.publishedAt ?? ""),
      text: short(text + recording),
    };

    // Some feeds list an entry once for each of its sections, with an id for each.
    const id = url && traits.date ? "" : traits.id;
    const place = url ? plainAddress(url) : (entry?.siteUrl ?? entry?.feedUrl);
    const entryKey = hash(JSON.stringify([place, id, traits.title, traits.date, traits.text]));

    if (!entries.has(entryKey))
      entries.set(entryKey, { ...traits, candidate, url, page: short(pageOf(url ?? "")), entryKey });
  }

  return [...entries.values()];
}
