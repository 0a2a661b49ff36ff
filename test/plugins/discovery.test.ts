import { describe, expect, test } from "vitest";
import { githubTrending } from "../../plugins/github-trending/index.ts";
import { hackerNews } from "../../plugins/hacker-news/index.ts";
import { rss } from "../../plugins/rss/index.ts";
import { urlList } from "../../plugins/url-list/index.ts";
import { configFields } from "../../src/engine/plugins/config.ts";
import { openSites } from "./sites.ts";

test.each([rss, urlList, hackerNews, githubTrending])(
  "$type has words only if it needs no setting",
  (plugin) => {
    expect(plugin.words.length > 0).toBe(configFields(plugin).every(({ required }) => !required));
  },
);

describe("rss", () => {
  const feedUrl = "https://blog.example/feed";

  test("an entry is keyed by its id, else its link, else its title", async () => {
    const sites = await openSites();
    const items = [
      { guid: "1", url: "https://blog.example/a", title: "A", text: "About A" },
      { url: "https://blog.example/b", text: "No title here" },
      { title: "C" },
    ];
    sites.feed(feedUrl, { title: "Blog", items });

    expect(await sites.discover(rss, { feedUrl })).toMatchObject([
      { key: "1", url: "https://blog.example/a", title: "A", text: "About A", via: "Blog" },
      { key: "https://blog.example/b", title: "No title here" },
      { key: "C", url: null },
    ]);
  });

  test("a feed that lists its oldest entry first is turned round", async () => {
    const sites = await openSites();
    sites.feed(feedUrl, { items: ["2020", "2021"].map((date) => ({ title: date, date })) });

    expect(await sites.discover(rss, { feedUrl })).toMatchObject([{ title: "2021" }, { title: "2020" }]);
  });

  test("a page that is no feed is an error that names the site's feed", async () => {
    const sites = await openSites();
    sites.serve(
      feedUrl,
      '<html><head><link rel="alternate" type="application/rss+xml" href="/rss.xml"></head></html>',
    );

    await expect(sites.discover(rss, { feedUrl })).rejects.toThrow(
      "not a feed. Try https://blog.example/rss.xml",
    );
  });
});

test("url_list gives each address once, and takes only web addresses", async () => {
  const sites = await openSites();
  const url = "https://blog.example/a";

  expect(await sites.discover(urlList, { urls: [url, url] })).toEqual([{ key: url, url, title: url }]);
  expect(urlList.config.safeParse({ urls: ["ftp://blog.example/a"] }).success).toBe(false);
});

describe("hacker_news", () => {
  const item = (id: number) => `https://hacker-news.firebaseio.com/v0/item/${id}.json`;
  const stories = (count: number) =>
    Array.from({ length: count }, (_, index) => ({
      id: index + 1,
      title: "Story",
      url: `https://a.example/${index}`,
    }));

  test("a text post links to its discussion", async () => {
    const sites = await openSites();
    sites.hackerNews({
      ask: [{ id: 7, title: "Ask HN", url: "", text: "It&#x27;s <i>a</i> &amp;lt;<p>1 &#60; 2" }],
    });

    expect(await sites.discover(hackerNews, { feed: "ask" })).toEqual([
      {
        key: "7",
        url: "https://news.ycombinator.com/item?id=7",
        title: "Ask HN",
        text: "It's a &lt;\n\n1 < 2",
      },
    ]);
  });

  test("null, deleted and dead items are skipped, and a failed one is reported", async () => {
    const sites = await openSites();
    sites.hackerNews({ top: stories(6) });
    sites.serve(item(1), "null");
    sites.serve(item(2), '{"id": 2, "title": "Gone", "deleted": true}');
    sites.serve(item(3), '{"id": 3, "title": "Spam", "dead": true}');
    sites.serve(item(4), { status: 500 });

    expect(await sites.discover(hackerNews)).toMatchObject([{ key: "5" }, { key: "6" }]);
    expect(sites.problems).toEqual([expect.stringContaining("Item 4")]);
  });

  test("items are fetched only as they are needed", async () => {
    const sites = await openSites();
    sites.hackerNews({ top: stories(500) });

    await sites.start(hackerNews).next();

    expect(sites.requests).toHaveLength(6);
  });

  test("an outage fails the run without asking for every item", async () => {
    const sites = await openSites();
    sites.hackerNews({ top: stories(50) });
    for (const { id } of stories(50)) sites.serve(item(id), { status: 503 });

    await expect(sites.discover(hackerNews)).rejects.toThrow(/gave none/);
    expect(sites.requests).toHaveLength(6);
  });
});

describe("github_trending", () => {
  test("a row gives its description, language and stars", async () => {
    const sites = await openSites();
    sites.trending([
      { repo: "ada/tides", description: "Predicts tides.", language: "Rust" },
      { repo: "ada/bare.js" },
    ]);

    expect(await sites.discover(githubTrending)).toMatchObject([
      {
        url: "https://github.com/ada/tides",
        title: "ada/tides",
        text: "Predicts tides.\nRust · ★ 1,200 · +30 today",
      },
      { key: "ada/bare.js", text: "★ 1,200 · +30 today" },
    ]);
  });

  test.each([
    ["C++", "c%2B%2B"],
    ["C#", "c%23"],
    ["Jupyter Notebook", "jupyter-notebook"],
  ])("%s is asked for as %s, and a blank slate is an empty list", async (language, path) => {
    const sites = await openSites();
    sites.trending([], path);

    expect(await sites.discover(githubTrending, { language, since: "weekly", spokenLanguage: "ZH" })).toEqual(
      [],
    );
    expect(sites.requests[0].url).toBe(
      `https://github.com/trending/${path}?since=weekly&spoken_language_code=zh`,
    );
  });

  test.each(['<li class="repo">ada/tides</li>', '<article class="Box-row"><b>ada/tides</b></article>'])(
    "the changed markup %s is an error",
    async (markup) => {
      const sites = await openSites();
      sites.serve("https://github.com/trending", `<html><body>${markup}</body></html>`);

      await expect(sites.discover(githubTrending)).rejects.toThrow(/has changed/);
    },
  );
});
