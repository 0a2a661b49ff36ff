import { parseJsonFeed } from "feedsmith";
import { recordingAmong } from "../../net/media.ts";
import type { Feed, FeedEntry } from "../../net/web.ts";
import { htmlToText, looseText, looseTitle } from "../html-text.ts";
import { entryLink, webLink } from "../links.ts";
import { cleanText, cleanTitle } from "../plain-text.ts";
import { readDate } from "./dates.ts";
import { newestEntries } from "./newest.ts";

const dateOf = (item: { date_published?: string; date_modified?: string }): number | null =>
  readDate(item.date_published) ?? readDate(item.date_modified);

export function readJsonFeed(text: string, address: string | null): Feed {
  const feed = parseJsonFeed(JSON.parse(text));
  const base = address ?? webLink(feed.feed_url) ?? webLink(feed.home_page_url);

  const entries = newestEntries(feed.items ?? [], dateOf).map(
    (item): FeedEntry => ({
      id: cleanTitle(item.id),
      url: entryLink(item.url, base) ?? entryLink(item.external_url, base) ?? webLink(item.id),
      title: looseTitle(item.title),
      text:
        htmlToText(item.content_html ?? "") || cleanText(item.content_text ?? "") || looseText(item.summary),
      publishedAt: dateOf(item),
      enclosureUrl: webLink(item.attachments?.[0]?.url, base),
      mediaUrl: recordingAmong(
        (item.attachments ?? []).map(({ url, mime_type }) => ({ url: webLink(url, base), type: mime_type })),
      ),
    }),
  );

  return { title: looseTitle(feed.title), siteUrl: webLink(feed.home_page_url, base), entries };
}
