import { describe, expect, it } from "vitest";
import { read } from "./files.ts";

const opml = (url) =>
  `<?xml version="1.0"?>\n<!-- <b> -->\n<opml><body><outline text="A" xmlUrl="${url}"/></body></opml>`;

describe("an OPML list", () => {
  it("is known by its root element", () => {
    expect(read("subscriptions.xml", opml("https://a.example/rss"))).toEqual({
      kind: "OPML list",
      plans: [],
      toCheck: [],
      feeds: [{ title: "A", url: "https://a.example/rss" }],
      notes: [],
      leftOut: [],
    });
  });

  it("may use the feed: scheme", () => {
    expect(read("a.opml", opml("feed://a.example/rss")).feeds[0].url).toBe("http://a.example/rss");
  });

  it("lists a feed that is not on the web", () => {
    expect(read("a.opml", opml("file:///a.rss"))).toMatchObject({ feeds: [], leftOut: [{ what: "A" }] });
  });

  it("warns when it is cut short", () => {
    expect(read("a.opml", opml("https://a.example/").slice(0, -9)).leftOut[0].why).toMatch(/cut short/);
  });
});
