import { and, eq } from "drizzle-orm";
import { folded } from "../../../base/text/words.ts";
import { type Capture, captures, runs, schedules, stories } from "../../../db/tables.ts";
import { configInForce } from "../../../engine/plugins/config.ts";
import type { Content } from "../../../engine/plugins/source.ts";
import type { Scope } from "../../../engine/scope.ts";
import { formerLinkKey } from "../../../io/net/former-story-keys.ts";
import { pageOf, plainAddress, siteOf, storyKey } from "../../../io/net/links.ts";
import { findStory, landingKey, noteOf } from "./seen.ts";

/**
 * A short link or a feed's redirector shows which story it is only when it is followed.
 * Returns the other story, if this one has turned out to be it.
 */
export function storyLandedOn(
  scope: Scope,
  capture: Capture,
  content: Content,
): { noteId: number | null } | undefined {
  const { noteId, runId, url, headline, via } = capture;
  if (!content.url || !url) return undefined;

  // A site never sees the #fragment of a link, so for a link with one, only the page that it led to is compared.
  const namesPlace = plainAddress(url) !== pageOf(url);
  const landed = namesPlace ? content.url.replace(/#.*/, "") : content.url;
  const key = storyKey(landed);

  // Dead links often end on the home page, which is a story of its own.
  if (!plainAddress(landed).includes("/", 2)) return undefined;

  const known = findStory(scope, key, formerLinkKey(landed));
  if (!known) for (const each of [key, landingKey(key)]) scope.rows(stories).insert({ key: each, noteId });
  if (!known || known.noteId === noteId) return undefined;

  // A sign-in wall or a careless canonical link gives many stories one address, so landing there is no proof alone.
  const other = noteOf(scope, known);
  const isRedirected = storyKey(url) !== key && !namesPlace;
  const isListed = isRedirected && !findStory(scope, landingKey(known.key));
  const isSamePage = isListed && other?.deletedAt === null && other.content === content.text;

  // A link that a person sent counts as a duplicate only if its page has exactly the text of a saved one.
  if (runId === null) return isSamePage ? { noteId: other.id } : undefined;

  const leadsToListedStory = isSamePage || (isListed && siteOf(url) !== siteOf(landed));
  // One feed may use a headline again and again.
  const hasSameHeadline =
    Boolean(headline) && folded(headline ?? "") === folded(other?.title ?? "") && other?.origin !== via;

  return leadsToListedStory || hasSameHeadline ? { noteId: other?.id ?? null } : undefined;
}

/** Whether the run mentions stories that were seen before, and has not listed this one already. */
export function mentionsSeen(scope: Scope, { runId }: Capture, noteId: number | null): boolean {
  const run = scope.rows(runs).get(runId ?? 0);
  const schedule = run?.subject === "schedule" ? scope.rows(schedules).get(run.subjectId) : undefined;
  if (!run || !schedule) return false;

  const { onlyNew } = configInForce(scope, schedule);
  const isListed =
    scope.rows(captures).count(and(eq(captures.runId, run.id), eq(captures.noteId, noteId ?? 0))) > 0;

  return (run.cause === "forced" || onlyNew === false) && !isListed;
}
