import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { runPreview } from "../../../cli/preview.ts";
import { UserError } from "../../../src/base/errors.ts";
import { createHttpClient, MAX_PAGE_BYTES } from "../../../src/io/net/client.ts";
import { createWeb } from "../../../src/io/net/open.ts";
import { serve } from "../net/server.ts";
import { calendar, event } from "./imports/plan-files.ts";
import { rss, web } from "./pages.ts";

const FEED = rss("<item><title>One</title><link>https://blog.test/1</link></item>");
const ITEMS = { items: [{ title: "One", url: "https://blog.test/1" }] };

const folder = mkdtempSync(join(tmpdir(), "tickler-preview-"));
const parts = { web, readUrl: (_url, page) => web.readArticle(page) };
const asJson = async (target, given = parts) => JSON.parse(await runPreview(target, { json: true }, given));

afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe("preview", () => {
  it("lists a feed or OPML, whatever the file is called", async () => {
    const opml = '<opml><body><outline text="One" xmlUrl="https://blog.test/1"/></body></opml>';

    expect(await asJson(file("feed.html", FEED))).toEqual(ITEMS);
    expect(await asJson(file("list.xml", opml))).toEqual(ITEMS);
  });

  it("lists a calendar's events in a span, whatever the machine's zone", async () => {
    const path = file(
      "a.ics",
      calendar(
        event("Gym", "DTSTART:20270307T233000Z", "DURATION:PT1H", "RRULE:FREQ=DAILY"),
        event("Off", "DTSTART;VALUE=DATE:20270308"),
      ),
    );
    const inTokyo = { ...parts, time: { now: Date.UTC(2027, 0), zone: "Asia/Tokyo" } };
    const span = (from, days, target = path) => runPreview(target, { json: true, from, days }, inTokyo);

    expect(JSON.parse(await span("2027-03-08T00:00:00Z", "1"))).toMatchObject({
      items: [{ title: "Gym" }, { title: "Off" }],
      events: [
        { title: "Off", start: "2027-03-08" },
        { title: "Gym", start: "2027-03-08T23:30:00.000Z" },
      ],
    });
    await expect(span("2027-02-30", "1")).rejects.toThrow("--from takes an instant");
    await expect(span("2027-03-08", "-1")).rejects.toThrow("--days takes a whole number");
    await expect(span("2027-03-08", "1", file("b.ics", "<html>Sign in"))).rejects.toThrow("web page");
  });

  it("hands anything else to the bot's sources", async () => {
    expect(await asJson(file("page.html", "<title>Bees</title><p>Buzz"))).toEqual({
      title: "Bees",
      text: "Buzz",
    });
  });

  it("fetches an address once", async () => {
    const site = await serve((_request, response) => response.end(FEED));
    const online = createWeb(createHttpClient({ allowPrivateHosts: [site.host] }));

    expect(await asJson(site.url, { ...parts, web: online })).toEqual(ITEMS);
    expect(site.requests).toHaveLength(1);
  });

  it("prints a readable form with no control characters", async () => {
    const readUrl = async () => ({ title: "A\u001b[2J", text: "b\r\u009bc" });

    expect(await runPreview(file("feed.xml", FEED), {}, parts)).toBe(
      "1 item\n1. One\n   https://blog.test/1",
    );
    expect(await runPreview(file("notes.txt", "x"), {}, { web, readUrl })).toBe("A[2J\n\nbc");
  });

  it.each([
    ["There is no file", () => join(folder, "missing.xml")],
    ["is not a file", () => folder],
    ["is empty", () => file("empty.xml", "")],
    ["is over 15 MB", () => file("huge.xml", Buffer.alloc(MAX_PAGE_BYTES + 1))],
    ["damaged or cut off", () => file("cut.xml", FEED.slice(0, -20))],
  ])("says %j", async (words, target) => {
    const error = await runPreview(target(), {}, parts).catch((thrown) => thrown);

    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toContain(words);
  });
});
