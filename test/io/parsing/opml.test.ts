import { describe, expect, it } from "vitest";
import { readOpml, writeOpml } from "../../../src/io/parsing/opml.ts";

const FEED = "https://blog.test/feed";
const list = (outlines) => `<opml version="1.0"><body>${outlines}</body></opml>`;

describe("reading OPML", () => {
  it.each([
    ["folders", `<outline text="Folder"><outline text="Blog" xmlUrl="${FEED}"/></outline>`, "Blog"],
    ["a repeated address", `<outline text="Blog" xmlUrl="${FEED}"/><outline xmlUrl=" ${FEED} "/>`, "Blog"],
    ["no title", `<outline xmlUrl="${FEED}"></outline><outline text="Empty" xmlUrl=""/>`, null],
    ["single quotes and other capitals", `<OUTLINE Title='Ana's blog'\n xmlurl='${FEED}'/>`, "Ana's blog"],
    [
      "a bare ampersand and angle bracket",
      `<outline text="Posts & > more" xmlUrl="${FEED}"/>`,
      "Posts & > more",
    ],
    ["quotes in a title", `<outline text="The "best" blog" xmlUrl="${FEED}"/>`, 'The "best" blog'],
    [
      "HTML in a description",
      `<outline text="B" description="<a href="/" title="x">y</a>" xmlUrl="${FEED}"/>`,
      "B",
    ],
    ["entities", `<outline text="Caf&eacute; &#38; &lt;b&gt;" xmlUrl="${FEED}"/>`, "Café & <b>"],
    [
      "an outline in a comment",
      `<!-- <outline xmlUrl="https://old.test/"/> --><outline xmlUrl="${FEED}"/>`,
      null,
    ],
  ])("copes with %s", (_quirk, outlines, title) => {
    expect(readOpml(list(outlines))).toEqual([{ title, url: FEED }]);
  });

  it("decodes only whole references in an address", () => {
    expect(readOpml(list(`<outline xmlUrl="${FEED}?a=1&amp;b=2&copy=3"/>`))[0].url).toBe(
      `${FEED}?a=1&b=2&copy=3`,
    );
  });
});

describe("written OPML", () => {
  it("reads back the same", () => {
    const feed = { title: 'Ana <a@b.test> & "co"', url: `${FEED}?a=1&b=2` };
    const text = writeOpml([{ ...feed, siteUrl: "https://blog.test/" }]);

    expect(readOpml(text)).toEqual([feed]);
    expect(text).toContain('htmlUrl="https://blog.test/"');
    expect(text).not.toMatch(/<a@|& /);
  });

  it("may be empty", () => {
    expect(readOpml(writeOpml([]))).toEqual([]);
  });
});
