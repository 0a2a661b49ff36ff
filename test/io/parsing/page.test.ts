import { describe, expect, it } from "vitest";
import { htmlToText } from "../../../src/io/parsing/html-text.ts";
import { pageOf, pdfOf, web } from "./pages.ts";

const FIRST = "Bees find flowers by colour and by scent, and they tell the hive by dancing. "
  .repeat(5)
  .trim();
const SECOND = "A dance gives the direction and the distance, and the others follow it. ".repeat(5).trim();
const STORY = `<nav><a href="/">Home</a></nav><article><p>${FIRST}</p><p>${SECOND}</p></article>`;
const html = (head, body = STORY) =>
  `<html><head><title>On bees</title>${head}</head><body>${body}</body></html>`;

describe("an article", () => {
  it.each([
    ["a whole page", html("<script>track()</script>")],
    ["a page without html, head and body tags", `<!doctype html><title>On bees</title>${STORY}`],
    ["a page whose head is never closed", `<html><head><title>On bees</title><body>${STORY}`],
    ["a page that goes on after its end", html("", "") + STORY],
    ["a page in capital tags", html("").replace(/<\/?\w+/g, (tag) => tag.toUpperCase())],
  ])("is read from %s", async (_quirk, content) => {
    expect(await web.readArticle(pageOf(content))).toEqual({
      title: "On bees",
      text: `${FIRST}\n\n${SECOND}`,
      canonicalUrl: null,
    });
  });

  it("takes its encoding from a meta tag", async () => {
    const bytes = Buffer.from(html('<meta charset="windows-1252">', "<p>Un café</p>"), "latin1");

    expect((await web.readArticle(pageOf(bytes))).text).toBe("Un café");
  });

  it.each([
    ["/bees", "https://blog.test/bees"],
    ["https://www.blog.test/bees", "https://www.blog.test/bees"],
    ["https://other.test/bees", null],
    ["/", null],
  ])("with the canonical link %s is known as %s", async (href, expected) => {
    const page = pageOf(html(`<link rel="canonical" href="${href}">`));

    expect((await web.readArticle(page)).canonicalUrl).toBe(expected);
  });

  it.each(["", html("", '<div id="app"></div><script>start()</script>'), "GIF89a\0\0 picture"])(
    "is not found in %j",
    async (content) => {
      await expect(web.readArticle(pageOf(content))).rejects.toThrow("no readable text");
    },
  );
});

describe("HTML as text", () => {
  it.each([
    ["<h2>A</h2>b <i>c</i>d<br>e", "A\n\nb cd\ne"],
    ["<ul><li>a</li><li><p>b</p></li></ul>", "• a\n• b"],
    ["<p>a</p><pre>if x:\n  y</pre>", "a\n\nif x:\n  y"],
    ["<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a b\nc"],
    ["a<style>p {}</style><!-- b -->\u001b", "a"],
  ])("lays out %j", (markup, text) => {
    expect(htmlToText(markup)).toBe(text);
  });
});

describe("a page's feeds", () => {
  it("are the announced ones, then those for comments, then likely links", async () => {
    const head = `<link rel="alternate" type="application/rss+xml" title="Comments Feed" href="/comments/feed/">
      <link rel="alternate" type="application/json" href="/wp-json/wp/v2/posts/1">
      <link rel="alternate" hreflang="de" href="/de/">
      <LINK REL="Alternate" TYPE="application/atom+xml" HREF="/atom.xml">`;
    const body = `<a href="https://friend.test/feed">A friend</a><a href="/follow">RSS</a><a href="/feedback">Write</a>
      <a href="feed://blog.test/index.xml">Follow</a><a href="/atom.xml">Atom</a><a href="javascript:x()">RSS</a>`;

    expect(await web.readFeedLinks(pageOf(html(head, body)))).toEqual([
      "https://blog.test/atom.xml",
      "https://blog.test/comments/feed/",
      "https://blog.test/index.xml",
      "https://blog.test/follow",
      "https://friend.test/feed",
    ]);
  });

  it("are resolved against its base", async () => {
    const head = '<base href="/site/"><link rel="alternate" type="application/feed+json" href="all">';

    expect(await web.readFeedLinks(pageOf(html(head)))).toEqual(["https://blog.test/site/all"]);
  });
});

it("scrapes rows, with null for a field that matches nothing", async () => {
  const fields = { name: { selector: "a" }, link: { selector: "a", attribute: "href" } };
  const page = pageOf('<li><a href="/a"> A\n b </a></li><li>none</li>');

  expect(
    await web.scrape(page, [
      { rows: "li", fields },
      { rows: "table", fields },
    ]),
  ).toEqual([
    [
      { name: "A b", link: "/a" },
      { name: null, link: null },
    ],
    [],
  ]);
});

describe("a PDF", () => {
  const saying = (words) => `BT /F 12 Tf 50 700 Td (${words}) Tj ET`;

  it("gives its title and the text of its pages", async () => {
    const article = await web.readPdf(pageOf(pdfOf([saying("One"), saying("Two")])));

    expect(article).toEqual({ title: "On bees", text: "One\n\nTwo", canonicalUrl: null });
  });

  it("says when it has no text, or is damaged", async () => {
    await expect(web.readPdf(pageOf(pdfOf([""])))).rejects.toThrow("may be a scan");
    await expect(web.readPdf(pageOf("%PDF-1.4 and no more"))).rejects.toThrow("damaged");
  });
});
