import {
  type Candidate,
  defineDiscovery,
  oneLine,
  phrase,
  translatable,
  WebError,
  z,
} from "../../src/plugin-api.ts";

export const rss = defineDiscovery({
  type: "rss",
  title: translatable("One feed"),
  description: translatable("Saves new entries of one RSS, Atom or JSON feed."),

  config: z.object({
    feedUrl: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .meta({
        title: translatable("Feed address"),
        description: translatable("Such as https://example.com/feed.xml."),
      }),
  }),

  async discover({ config, web }): Promise<Candidate[]> {
    const page = await web.get(config.feedUrl);
    const feed = await web.readFeed(page);

    if (!feed) {
      const [announced] = await web.readFeedLinks(page).catch(() => []);
      const url = config.feedUrl;

      throw new WebError(
        announced
          ? phrase("{url} is not a feed. Try {announced}", { url, announced })
          : phrase("{url} is not a feed.", { url }),
      );
    }

    const via = feed.title ?? new URL(page.url).hostname;

    // Some feeds list the oldest first, and the cap should go to the newest.
    const isDated = feed.entries.every(({ publishedAt }) => publishedAt !== null);
    const entries = isDated
      ? feed.entries.toSorted((a, b) => (b.publishedAt ?? 0) - (a.publishedAt ?? 0))
      : feed.entries;

    return entries.flatMap(({ id, url, title, text, mediaUrl, publishedAt }) => {
      const name = title || oneLine(text, 80) || url || mediaUrl;
      const key = id || url || mediaUrl || name;
      const entry = { feedUrl: config.feedUrl, siteUrl: feed.siteUrl, id, publishedAt };

      return key && name ? [{ key, url, title: name, text, via, mediaUrl, entry }] : [];
    });
  },
});
