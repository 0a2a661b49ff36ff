import { generateRssFeed } from "feedsmith";
import { html } from "hono/html";
import { languageOf } from "../src/base/text/language-of.ts";
import { withoutPassword } from "../src/base/text/rich.ts";
import { t } from "../src/base/text/t.ts";
import { type Episode, notes } from "../src/db/tables.ts";
import type { Scope } from "../src/engine/scope.ts";
import { clockTime } from "../src/features/podcasts/cards/episodes.ts";
import { feedEpisodes } from "../src/features/podcasts/feed.ts";
import { spokenChapters } from "../src/features/podcasts/library.ts";
import { SECOND } from "../src/time/units.ts";

const SAMPLED = 5;

// XML has no way to write these.
const legal = (text: string): string => text.toWellFormed().replace(/[^\P{Cc}\n\t]|[\uFFFE\uFFFF]/gu, "");

/** Apps read a description as HTML. */
function showNotes(scope: Scope, { id }: Episode): string {
  const entries = spokenChapters(scope, id).map(({ title, noteId, startMs }) => {
    const url = scope.rows(notes).get(noteId ?? 0)?.url;

    return html`<p>${clockTime(startMs ?? 0)} ${url ? html`<a href="${withoutPassword(url)}">${title}</a>` : title}</p>`;
  });

  return legal(entries.join(""));
}

/** A feed has one language, so it takes the commonest among its newest episodes. */
function languageOfFeed(scope: Scope, listed: Episode[]): string {
  const languages = listed.slice(0, SAMPLED).map(({ id }) =>
    languageOf(
      spokenChapters(scope, id)
        .map(({ script }) => script)
        .join("\n"),
    ),
  );
  const count = (language: string): number => languages.filter((other) => other === language).length;

  return languages.toSorted((one, other) => count(other) - count(one))[0] ?? "en";
}

export function podcastXml(scope: Scope, album: string, address: string): string {
  const listed = feedEpisodes(scope, album);
  const items = listed.map((episode) => ({
    title: legal(episode.title),
    description: showNotes(scope, episode),
    guid: { value: episode.guid, isPermaLink: false },
    pubDate: new Date(episode.readyAt ?? episode.createdAt),
    enclosures: [{ url: `${address}/${episode.guid}.mp3`, length: episode.bytes ?? 0, type: "audio/mpeg" }],
    itunes: { duration: Math.round((episode.durationMs ?? 0) / SECOND) },
  }));

  const xml = generateRssFeed({
    title: legal(album),
    description: t("A private podcast, read out by Tickler."),
    link: new URL(address).origin,
    language: languageOfFeed(scope, listed),
    atom: { links: [{ href: address, rel: "self", type: "application/rss+xml" }] },
    itunes: {
      author: "Tickler",
      categories: [{ text: "News" }],
      explicit: false,
      image: `${address}/cover.png`,
      block: true,
    },
    items,
  });

  // feedsmith indents CDATA, and a parser takes that white space for part of the title.
  return xml.replace(/\n *(?=<!\[CDATA\[)|(?<=\]\]>)\n */g, "");
}
