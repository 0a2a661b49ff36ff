import { phrase } from "../../base/text/t.ts";
import { holdsCalendar, IS_A_CALENDAR } from "../../io/net/calendar-addresses.ts";
import { type Feed, type Page, type Web, WebError } from "../../io/net/web.ts";

const USUAL_PATHS = ["/feed", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml", "/rss"];
const YOUTUBE_FEEDS = "https://www.youtube.com/feeds/videos.xml";

/** Finds the feed of a feed's address, a site or a YouTube channel. */
export async function locateFeed(web: Web, address: string): Promise<{ feed: Feed; page: Page }> {
  const page = await getPage(web, new URL(address));
  if (holdsCalendar(page)) throw new WebError(IS_A_CALENDAR);

  const feed = await web.readFeed(page);
  if (feed) return { feed, page };

  const announced = (await web.readFeedLinks(page)).slice(0, 4);
  const beside = ["feed", "index.xml"].map(
    (name) => new URL(name, page.url.replace(/\/?([?#].*)?$/, "/")).href,
  );
  const guesses = isYouTube(new URL(page.url))
    ? await channelFeeds(web, page)
    : [...beside, ...USUAL_PATHS.map((path) => new URL(path, page.url).href)];

  for (const url of new Set([...announced, ...guesses])) {
    try {
      const other = await web.get(url);
      const found = await web.readFeed(other);
      if (found) return { feed: found, page: other };
    } catch (error) {
      if (!(error instanceof WebError)) throw error;
    }
  }

  throw new WebError(phrase("I found no feed there. If the site has one, send its address."));
}

const isYouTube = ({ hostname }: URL): boolean => /(^|\.)youtube\.com$/.test(hostname);

async function getPage(web: Web, url: URL): Promise<Page> {
  if (isYouTube(url)) return getYouTubePage(web, url);

  // A short link shows only now that it leads to YouTube.
  const page = await web.get(url.href);
  const landed = new URL(page.url);

  return landed.hostname === "consent.youtube.com" ? getYouTubePage(web, landed) : page;
}

/** In the EU, YouTube shows its consent page unless this cookie is sent. It would not follow a redirect to www. */
function getYouTubePage(web: Web, given: URL): Promise<Page> {
  const url = URL.parse(given.searchParams.get("continue") ?? "") ?? given;
  const address = youTubeFeed(url) ?? `https://www.youtube.com${url.pathname}${url.search}`;

  return web.get(address, { headers: { cookie: "SOCS=CAI" } });
}

function youTubeFeed(url: URL): string | null {
  const channel = /^\/channel\/(UC[\w-]+)/.exec(url.pathname)?.[1];
  const playlist = url.pathname === "/playlist" ? url.searchParams.get("list") : null;

  if (channel) return `${YOUTUBE_FEEDS}?channel_id=${channel}`;
  return playlist && `${YOUTUBE_FEEDS}?playlist_id=${encodeURIComponent(playlist)}`;
}

/** The page of a handle or a video names its channel in its data. */
async function channelFeeds(web: Web, page: Page): Promise<string[]> {
  const html = await web.readText(page);
  const channel =
    /"externalId":"(UC[\w-]+)"/.exec(html) ??
    /(?:"channelId":"|youtube\.com\/channel\/)(UC[\w-]+)/.exec(html);

  return channel ? [`${YOUTUBE_FEEDS}?channel_id=${channel[1]}`] : [];
}
