import type { Candidate } from "../../../engine/plugins/haul.ts";
import type { Scope } from "../../../engine/scope.ts";
import { formerItemKeys, formerLinkKey } from "../../../io/net/former-story-keys.ts";
import { webAddress } from "../../../io/net/links.ts";
import { findStory, noteOf } from "../../notes/pages/seen.ts";
import type { FeedListing, Remembered } from "./memory.ts";

/** Finds the key under which Tickler 0.1 passed over or sent an entry. */
export function formerKeyFinder(
  scope: Scope,
  { candidates, name, memory, since = 0 }: FeedListing,
  known: Remembered[],
): (candidate: Candidate) => string | undefined {
  const passedOver = new Set(memory);
  // Once an entry is remembered under a former key, a later entry at that link is another.
  const spent = new Set(known.map(({ key }) => key));
  let linkKeys: string[] | undefined;

  return ({ url: address, key: itemKey, title, entry }) => {
    const url = webAddress(address);
    const linkKey = url && formerLinkKey(url.href);
    const keys = [...formerItemKeys(url, itemKey, name), linkKey ?? []]
      .flat()
      .filter((key) => !spent.has(key));

    const seen = findStory(scope, ...keys);
    const key = keys.find((each) => each === seen?.key || passedOver.has(each));
    if (key !== linkKey) return key;

    // Tickler 0.1 gave all entries at one link the same key, so one published after that key was stored was never sent.
    linkKeys ??= candidates.map((candidate) => formerLinkKey(candidate.url ?? ""));
    const note = noteOf(scope, seen);
    const storedAt = seen ? (note?.createdAt ?? Number.POSITIVE_INFINITY) : since;
    const wasHeldBack =
      linkKeys.indexOf(key) !== linkKeys.lastIndexOf(key) &&
      (entry?.publishedAt ?? 0) > storedAt &&
      !note?.title?.endsWith(title);

    return wasHeldBack ? undefined : key;
  };
}
