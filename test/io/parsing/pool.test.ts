import { deflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { WebError } from "../../../src/io/net/web.ts";
import { parseOffThread } from "../../../src/io/parsing/pool.ts";
import { pageOf, pdfOf, rss, web } from "./pages.ts";

/** Within the depth limit, and minutes of work for Readability. */
const SLOW_PAGE = pageOf(`${"<div>".repeat(900)}word${"</div>".repeat(900)}`.repeat(50));

/** The message of the refusal, which must come while this thread goes on turning and spoil no later task. */
async function refusal(parsing) {
  let isSettled = false;
  let turns = 0;
  const outcome = parsing.catch((error) => error).finally(() => (isSettled = true));

  for (; !isSettled; turns++) await new Promise((resolve) => setTimeout(resolve));

  expect(turns).toBeGreaterThan(0);
  expect(await outcome).toBeInstanceOf(WebError);
  expect(await web.readText(pageOf("still working"))).toBe("still working");
  return (await outcome).message;
}

describe("a hostile page", () => {
  it("is refused for deep nesting", async () => {
    expect(await refusal(web.readArticle(pageOf(`${"<div>".repeat(20_000)}word`)))).toContain(
      "nested too deeply",
    );
  });

  it("is refused for entity expansion", async () => {
    const entities = Array.from({ length: 10 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`);
    const feed = `<!DOCTYPE rss [<!ENTITY e0 "ha">${entities.join("")}]>${rss("<item><title>&e10;</title></item>")}`;

    expect(await refusal(web.readFeed(pageOf(feed)))).toContain("damaged");
  });

  it("is stopped at the time limit", async () => {
    expect(await refusal(parseOffThread("article", SLOW_PAGE, { timeoutMs: 500 }))).toContain(
      "too much time",
    );
  });

  it("is stopped when a compression bomb in a PDF fills memory", async () => {
    const bomb = deflateSync(deflateSync(Buffer.alloc(200 * 2 ** 20, " "))).toString("latin1");
    const page = pageOf(pdfOf([bomb], "/Filter [/FlateDecode /FlateDecode]"));

    expect(await refusal(parseOffThread("pdf", page, { growthMb: 64 }))).toContain("too much memory");
  });

  it("holds up no other page, and stops with its signal", async () => {
    const stop = new AbortController();
    const slow = refusal(parseOffThread("article", SLOW_PAGE, { signal: stop.signal }));
    const words = ["one", "two", "three", "four"];

    expect(await Promise.all(words.map((word) => web.readText(pageOf(word))))).toEqual(words);

    stop.abort();
    expect(await slow).toContain("stopped");
  });
});

it("turns a parser's own fault into a WebError", async () => {
  await expect(web.scrape(pageOf("<p>"), [{ rows: "p[", fields: {} }])).rejects.toThrow(WebError);
});
