import { describe, expect, it } from "vitest";
import { WebError } from "../../../src/io/net/web.ts";
import { readDate } from "../../../src/io/parsing/feed/dates.ts";
import { atom, pageOf, rss, web } from "./pages.ts";

const entriesOf = async (content, options?) => (await web.readFeed(pageOf(content, options))).entries;
const item = async (inner, options?) => (await entriesOf(rss(`<item>${inner}</item>`), options))[0];
const entry = async (inner) => (await entriesOf(atom(`<entry>${inner}</entry>`)))[0];
const json = (items) => JSON.stringify({ version: "https://jsonfeed.org/version/1.1", title: "Blog", items });
const ONE = "<item><title>Café</title></item>";

describe("a feed", () => {
  it("gives its title, site and entries", async () => {
    const content = rss(`<link>https://blog.test/</link><item>
      <title>One</title><link> https://blog.test/1 </link><guid isPermaLink="false">a1</guid>
      <description>Short</description><content:encoded><![CDATA[<p>Long</p><p>text</p>]]></content:encoded>
      <pubDate>Wed, 10 Mar 2027 09:00:00 +0100</pubDate><enclosure url="/1.mp3"/></item>`);

    expect(await web.readFeed(pageOf(content))).toEqual({
      title: "Blog",
      siteUrl: "https://blog.test/",
      entries: [
        {
          id: "a1",
          url: "https://blog.test/1",
          title: "One",
          text: "Long\n\ntext",
          publishedAt: Date.parse("2027-03-10T08:00Z"),
          enclosureUrl: "https://blog.test/1.mp3",
          mediaUrl: "https://blog.test/1.mp3",
        },
      ],
    });
  });

  it.each([
    ["RSS with no version", `<rss><channel>${ONE}</channel></rss>`],
    ["RDF", `<rdf:RDF><channel/>${ONE}</rdf:RDF>`],
    [
      "RDF with prefixes of its own",
      "<r:RDF><rss:channel/><rss:item><dc:title>Café</dc:title></rss:item></r:RDF>",
    ],
    ["Atom with a prefix", "<a:feed><a:entry><a:title>Café</a:title></a:entry></a:feed>"],
    ["a blank line before its declaration", `\n<?xml version="1.0"?>${rss(ONE)}`],
    ["a server warning before its declaration", `<br /><b>Notice</b>: x\n<?xml version="1.0"?>${rss(ONE)}`],
    ["a doctype and comments", `<!-- <html> --><!DOCTYPE rss [<!ENTITY % a "b">]>${rss(ONE)}`],
    ["output after its end", `${rss(ONE)}<script>cached & served`],
    ["an HTML entity", rss("<item><title>Caf&eacute;</title></item>")],
    ["a control character", rss("<item><title>Ca\u0008fé</title></item>")],
    [
      "empty iTunes elements",
      `<rss version="2.0" xmlns:itunes="i"><channel><itunes:owner/><itunes:keywords/>${ONE}</channel></rss>`,
    ],
    ["a declared encoding", Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${rss(ONE)}`, "latin1")],
    ["UTF-16", Buffer.from(`\ufeff${rss(ONE)}`, "utf16le")],
    ["JSON with a byte order mark", `\ufeff${json([{ id: "1", title: "Café" }])}`],
    ["JSON with escaped slashes", json([{ id: "1", title: "Café" }]).replaceAll("/", "\\/")],
  ])("is read with %s", async (_quirk, content) => {
    expect(await entriesOf(content, { type: "text/html" })).toMatchObject([{ title: "Café" }]);
  });

  it("that declares no encoding takes the charset of its header", async () => {
    const entries = await entriesOf(Buffer.from(rss(ONE), "latin1"), {
      type: 'text/xml; Charset="ISO-8859-1"',
    });

    expect(entries[0].title).toBe("Café");
  });

  it.each([rss(""), atom(""), json([])])("may be empty: %s", async (content) => {
    expect(await entriesOf(content)).toEqual([]);
  });

  it.each(["", "words", "<!doctype html><p>Use <rss>", '{"items":[{"id":1}]}', "<opml/>", "<rdf:RDF/>"])(
    "is not found in %j",
    async (content) => {
      expect(await web.readFeed(pageOf(content, { type: "application/rss+xml" }))).toBeNull();
    },
  );

  it.each([rss(ONE).slice(0, -20), json([{ id: "1" }]).slice(0, -3)])(
    "is an error when cut off",
    async (content) => {
      await expect(web.readFeed(pageOf(content))).rejects.toThrow(WebError);
    },
  );

  it("is capped in entries and in text", async () => {
    expect(await entriesOf(rss(ONE.repeat(1001)))).toHaveLength(1000);
    expect((await item(`<description>${"word ".repeat(30_000)}</description>`)).text).toHaveLength(100_000);
  });

  it("loses no entry to one unreadable Atom date", async () => {
    const entries = await entriesOf(
      atom(`<entry><published>soon</published></entry>
        <entry><published>0000-00-00</published><updated>2027-03-10T09:00:00Z</updated></entry>`),
    );

    expect(entries.map(({ publishedAt }) => publishedAt)).toEqual([null, Date.parse("2027-03-10T09:00Z")]);
  });

  it("keeps entries that share a guid", async () => {
    const items = [1, 2].map((n) => `<item><guid>same</guid><link>https://blog.test/${n}</link></item>`);

    expect(await entriesOf(rss(items.join("")))).toHaveLength(2);
  });
});

describe("an entry's link", () => {
  it("is the alternate page, wherever it stands", async () => {
    const links = `<link/><link rel="replies" href="/c"/><link type="application/pdf" href="/p"/>
      <link rel="enclosure" href="/e"/><link href="/1"/>`;

    expect(await entry(links)).toMatchObject({
      url: "https://blog.test/1",
      enclosureUrl: "https://blog.test/e",
    });
  });

  it("is resolved against nested xml:base", async () => {
    const content = atom('<entry xml:base="b/"><link href="c"/></entry>', 'xml:base="/a/"');

    expect((await entriesOf(content))[0].url).toBe("https://blog.test/a/b/c");
  });

  it("is resolved against a base on the rss element", async () => {
    const content = '<rss xml:base="https://site.test/"><channel><item><link>1</link></item></channel></rss>';

    expect((await entriesOf(content))[0].url).toBe("https://site.test/1");
  });

  it("in a file is resolved against the feed's own link, or else stays relative", async () => {
    const file = { url: "file:///feed.xml" };
    const relative = '<entry><link href="/1"/></entry>';
    const self = '<link rel="self" href="https://blog.test/feed"/>';

    expect((await entriesOf(atom(self + relative), file))[0].url).toBe("https://blog.test/1");
    expect((await entriesOf(atom(relative), file))[0].url).toBe("/1");
  });

  it("is the guid only when that is a permalink", async () => {
    expect((await item("<link/><guid>https://blog.test/1</guid>")).url).toBe("https://blog.test/1");
    expect((await item('<guid isPermaLink="false">https://blog.test/1</guid>')).url).toBeNull();
    expect((await item("<guid>1234</guid>")).url).toBeNull();
  });

  it("may hold a bare ampersand", async () => {
    expect((await item("<link>https://blog.test/?a=1&copy=2</link>")).url).toBe(
      "https://blog.test/?a=1&copy=2",
    );
  });

  it.each(["javascript:alert(1)", "file:///notes.txt", "data:text/html,x"])("is never %s", async (link) => {
    expect((await item(`<link>${link}</link>`)).url).toBeNull();
    expect((await item(`<link>${link}</link>`, { url: "file:///feed.xml" })).url).toBeNull();
  });
});

describe("an entry's words", () => {
  it.each([
    ["<![CDATA[An <em>odd</em>\n day]]>", "An odd day"],
    ["It&amp;#8217;s R&amp;amp;D", "It’s R&D"],
    ["Vec&lt;T&gt; and the &lt;dialog&gt; element", "Vec<T> and the <dialog> element"],
    ["Ana &lt;ana@example.com&gt; &amp; *co*", "Ana <ana@example.com> & *co*"],
    [" ", null],
  ])("read the RSS title %j", async (written, title) => {
    expect((await item(`<title>${written}</title>`)).title).toBe(title);
  });

  it("follow the type that Atom declares", async () => {
    expect((await entry('<title type="text">&lt;b&gt;x&lt;/b&gt;</title>')).title).toBe("<b>x</b>");
    expect((await entry('<title type="html">&lt;b&gt;x&lt;/b&gt; &amp;lt;</title>')).title).toBe("x <");
  });

  it("keep their order in inline XHTML", async () => {
    const content =
      '<content type="xhtml"><div><p>A <b>bold</b> <i>new</i> day</p><p>1 &lt; 2</p></div></content>';

    expect((await entry(content)).text).toBe("A bold new day\n\n1 < 2");
  });

  it("come from the summary when the content is elsewhere", async () => {
    expect((await entry('<content src="/1"/><summary>Short</summary>')).text).toBe("Short");
  });

  it("come from the media group of a video", async () => {
    const group = "<media:group><media:description>One\nTwo</media:description></media:group>";

    expect((await entry(group)).text).toBe("One\nTwo");
  });
});

describe("a JSON Feed item", () => {
  it("may have a number for an id, no id, or no title", async () => {
    const entries = await entriesOf(
      json([
        { id: 7, url: "/7", content_html: "<p>1 &lt; 2 &lt;b&gt;</p>" },
        { external_url: "https://other.test/?a=1&copy=2", title: "Two", content_text: "a <b>" },
      ]),
    );

    expect(entries).toMatchObject([
      { id: "7", url: "https://blog.test/7", title: null, text: "1 < 2 <b>" },
      { id: null, url: "https://other.test/?a=1&copy=2", title: "Two", text: "a <b>" },
    ]);
  });
});

describe("a date", () => {
  it.each([
    "2027-03-10T09:00:00",
    "2027-03-10 09:00:00",
    "2027-03-10T10:00:00.000+01:00",
    "2027/3/10 9:00:00",
    "Wed, 10 Mar 2027 04:00:00 EST",
    "Wed, 10 Mar 2027 09:00:00 Z",
    "Wed, 10 Mar 2027 10:00:00 CET",
    "Wed, 10 Mar 27 10:00 +0100",
    "mié, 10 Mar 2027 10:00:00 GMT+0100 (CET)",
    "March 10, 2027 9:00 AM",
  ])("is read from %j", (text) => {
    expect(readDate(text)).toBe(Date.parse("2027-03-10T09:00Z"));
  });

  it.each(["", "post 12", "04/05/2027", "Qua, 10 Set 2027 09:00:00 -0300"])(
    "is not guessed from %j",
    (text) => {
      expect(readDate(text)).toBeNull();
    },
  );
});
