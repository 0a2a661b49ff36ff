import { createHash } from "node:crypto";
import type { Route } from "./web.ts";

interface FeedItem {
  title?: string;
  url?: string;
  guid?: string;
  text?: string;
  date?: string | number | Date;
  enclosure?: { url: string; type: string };
}

interface TrendingRow {
  repo: string;
  description?: string;
  language?: string;
  stars?: number;
  starsInPeriod?: number;
}

interface Video {
  title: string;
  description?: string;
  channel?: string;
  transcript?: string | string[];
}

const HACKER_NEWS = "https://hacker-news.firebaseio.com/v0";
const YOUTUBE = "https://www.youtube.com";
const CONSENT = "https://consent.youtube.com/m";

/** Ready-made sites. Calling one again for the same address replaces what it served. */
export function sitesOn(serve: (url: string, route: Route) => void) {
  const videos = new Map<string, Video>();

  /** As in the EU, a page of YouTube leads to the consent page unless the SOCS cookie is sent. */
  function youtubePage(url: string, page: string) {
    const location = `${CONSENT}?${new URLSearchParams({ continue: url, gl: "DE" })}`;

    serve(CONSENT, html("<title>Before you continue to YouTube</title>", "<form>Accept all</form>"));
    serve(url, ({ headers }) =>
      /\bSOCS=CA[EI]/.test(headers.cookie ?? "") ? page : { status: 302, headers: { location } },
    );
  }

  return {
    youtubeChannel(handle: string, id: string) {
      youtubePage(`${YOUTUBE}/${handle}`, html("", `<script>data={"externalId":"${id}"}</script>`));
    },

    article(url: string, { title, text = `All about ${title}.` }: { title: string; text?: string }) {
      const paragraphs = text.split("\n\n").map((paragraph) => tag("p", paragraph));

      serve(url, html(tag("title", title), `<article>${paragraphs.join("\n")}</article>`));
    },

    feed(url: string, { title, items }: { title?: string; items: FeedItem[] }) {
      const channel = `${tag("title", title)}${tag("link", new URL("/", url).href)}${items.map(rssItem).join("")}`;
      const body = `<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel>${channel}</channel></rss>`;
      const etag = `"${createHash("sha1").update(body).digest("hex")}"`;

      serve(url, ({ headers }) =>
        headers["if-none-match"] === etag
          ? { status: 304, headers: { etag } }
          : { headers: { etag, "content-type": "application/rss+xml" }, body },
      );
    },

    hackerNews(feeds: Record<string, { id: number; [field: string]: unknown }[]>) {
      for (const [feed, items] of Object.entries(feeds)) {
        serve(`${HACKER_NEWS}/${feed}stories.json`, JSON.stringify(items.map(({ id }) => id)));

        for (const item of items) {
          serve(`${HACKER_NEWS}/item/${item.id}.json`, JSON.stringify({ type: "story", ...item }));
        }
      }
    },

    /** `language` is as GitHub spells it in an address. */
    trending(rows: TrendingRow[], language?: string) {
      const list = rows.map(trendingRow).join("\n") || '<div class="blankslate">Nothing is trending.</div>';

      serve(
        `https://github.com/trending${language ? `/${language}` : ""}`,
        html("<title>Trending</title>", list),
      );
    },

    youtube(videoId: string, video: Video) {
      const watchUrl = `${YOUTUBE}/watch?v=${videoId}`;
      const events = [video.transcript ?? []].flat().map((utf8) => ({ segs: [{ utf8 }] }));
      const meta = (name: string, content = "") =>
        `<meta property="og:${name}" content="${escaped(content)}">`;

      videos.set(videoId, video);
      serve(`${YOUTUBE}/youtubei/v1/player`, ({ body }) => {
        const asked = JSON.parse(body).videoId;

        return JSON.stringify(playerAnswer(asked, videos.get(asked)));
      });
      serve(`${YOUTUBE}/api/timedtext?v=${videoId}&lang=en&fmt=json3`, JSON.stringify({ events }));
      youtubePage(watchUrl, html(meta("title", video.title) + meta("description", video.description), ""));
      serve(
        `${YOUTUBE}/oembed?${new URLSearchParams({ url: watchUrl, format: "json" })}`,
        JSON.stringify({ title: video.title, author_name: video.channel }),
      );
    },
  };
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

function tag(name: string, text: string | undefined, attributes = ""): string {
  return text === undefined ? "" : `<${name}${attributes && ` ${attributes}`}>${escaped(text)}</${name}>`;
}

function html(head: string, body: string): string {
  return `<!doctype html><html><head>${head}</head><body>${body}</body></html>`;
}

function rssItem({ title, url, guid, text, date, enclosure }: FeedItem): string {
  return `<item>
    ${tag("title", title)}${tag("link", url)}${tag("guid", guid, 'isPermaLink="false"')}
    ${tag("description", text)}${date === undefined ? "" : tag("pubDate", new Date(date).toUTCString())}
    ${enclosure ? `<enclosure url="${escaped(enclosure.url)}" type="${enclosure.type}"/>` : ""}
  </item>`;
}

function trendingRow({ repo, description, language, stars = 1200, starsInPeriod = 30 }: TrendingRow): string {
  return `<article class="Box-row">
    <h2><a href="/${repo}">${repo.replace("/", " / ")}</a></h2>
    ${tag("p", description)}${tag("span", language, 'itemprop="programmingLanguage"')}
    <a href="/${repo}/stargazers"> ${stars.toLocaleString("en-US")}</a>
    <span class="float-sm-right"> ${starsInPeriod.toLocaleString("en-US")} stars today </span>
  </article>`;
}

function playerAnswer(videoId: string, video: Video | undefined) {
  if (!video) return { playabilityStatus: { status: "ERROR", reason: "This video is unavailable" } };

  const { title, description = "", channel, transcript } = video;
  const track = {
    baseUrl: `${YOUTUBE}/api/timedtext?v=${videoId}&lang=en&fmt=srv3`,
    name: { runs: [{ text: "English" }] },
    languageCode: "en",
  };

  return {
    playabilityStatus: { status: "OK" },
    videoDetails: { videoId, title, shortDescription: description, author: channel },
    captions: transcript && { playerCaptionsTracklistRenderer: { captionTracks: [track] } },
  };
}
