import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { runPreview } from "../../../cli/preview.ts";
import { BUILT_IN_SOURCES } from "../../../plugins/index.ts";
import { readAddress } from "../../../src/features/notes/pages/sources.ts";
import { createHttpClient } from "../../../src/io/net/client.ts";
import { createWeb } from "../../../src/io/net/open.ts";
import { readFeed } from "../../../src/io/parsing/feed/index.ts";
import { hello, redirecting, serve } from "./server.ts";

const webFor = (site, options = {}) =>
  createWeb(createHttpClient({ allowPrivateHosts: [site.host], ...options }));
const endless =
  (headers, start = "x".repeat(2000)) =>
  (_request, response) =>
    response.writeHead(200, headers).write(start);

function scratch(name = "download") {
  const folder = mkdtempSync(join(tmpdir(), "tickler-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));

  return join(folder, name);
}

describe("a page fetch", () => {
  it.each([
    ["/a", "audio/mpeg"],
    ["/a", "Video/MP4; codecs=avc1"],
    ["/a.M4A?token=1", "application/octet-stream"],
  ])("leaves the body of %s as %s unread", async (path, type) => {
    const site = await serve(endless({ "content-type": type }));

    expect(await webFor(site).get(site.url + path)).toMatchObject({
      isRecording: true,
      bytes: { length: 0 },
    });
  });

  it.each(["mp3", "aac", "ogg", "flac", "wav", "m4a", "mkv"])(
    "knows %s by its first bytes",
    async (format) => {
      const file = scratch(`tone.${format}`);
      execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine=d=0.2", file]);
      const site = await serve(endless({ "content-type": "application/octet-stream" }, readFileSync(file)));

      expect((await webFor(site).get(site.url)).isRecording).toBe(true);
    },
  );

  it.each([
    ["a wiki's page", "/File:Song.ogg", "text/html", "<html>A song</html>"],
    ["a playlist", "/a.m3u", "audio/x-mpegurl", "#EXTM3U\nsong.mp3"],
    ["UTF-16 text", "/a", "application/octet-stream", Buffer.from("\ufeffSome words", "utf16le")],
    ["text about tags", "/a", "text/plain", "ID3 tags explained"],
    ["a photo", "/a", "image/avif", "\0\0\0\x1cftypavif\0\0\0\0"],
  ])("reads %s as usual", async (_name, path, type, body) => {
    const site = await serve((_request, response) =>
      response.writeHead(200, { "content-type": type }).end(body),
    );
    const page = await webFor(site).get(site.url + path);

    expect(page.isRecording).toBeUndefined();
    expect(Buffer.from(page.bytes)).toEqual(Buffer.from(body));
  });
});

describe("a download", () => {
  it("passes ten trackers, and is not held to the size of a page", async () => {
    const hops = Array.from({ length: 10 }, (_, index) => [`/${index}`, [302, `/${index + 1}`]]);
    const site = await serve(redirecting(Object.fromEntries(hops)));
    const path = scratch();
    await webFor(site, { maxBytes: 2 }).get(`${site.url}/0`, { download: { path, maxBytes: 5 } });

    expect(readFileSync(path, "utf8")).toBe("hello");
  });

  it("is not redirected to a private address", async () => {
    const other = await serve(hello);
    const site = await serve(redirecting({ "/": [302, other.url] }));
    const download = { path: scratch(), maxBytes: 1000 };

    await expect(webFor(site).get(site.url, { download })).rejects.toThrow("ALLOW_PRIVATE_HOSTS");
    expect(other.connections).toBe(0);
  });

  it.each([
    ["declares too much", endless({ "content-length": 5000 }, "x"), "over 1000 bytes"],
    ["sends too much", endless({}), "over 1000 bytes"],
    [
      "unpacks to too much",
      endless({ "content-encoding": "gzip" }, gzipSync("x".repeat(5000))),
      "over 1000 bytes",
    ],
    ["is a radio station", endless({ "icy-name": "Jazz" }, "x"), "live stream"],
    ["is cut off", (_request, response) => response.write("x", () => response.destroy()), "broke off"],
  ])("fails when the answer %s", async (_name, answer, reason) => {
    const site = await serve(answer);
    const download = { path: scratch(), maxBytes: 1000 };

    await expect(webFor(site).get(site.url, { download })).rejects.toThrow(reason);
  });

  it("ends when its time is up", async () => {
    const site = await serve(endless({}, "x"));
    const download = { path: scratch(), maxBytes: 1000 };

    await expect(webFor(site, { downloadTimeoutMs: 50 }).get(site.url, { download })).rejects.toThrow(
      "too long",
    );
  });

  it("does not save an error page", async () => {
    const site = await serve((_request, response) => response.writeHead(404).end("Gone"));
    const download = { path: scratch(), maxBytes: 1000 };

    await expect(webFor(site).get(site.url, { download })).rejects.toThrow("404");
    expect(existsSync(download.path)).toBe(false);
  });
});

it.each([
  ["/how-bees_dance.mp3", {}, "How bees dance"],
  ["/Caf%C3%A9%20talk%20-%20100%.mp3", {}, "Café talk - 100%"],
  ["/get?id=7", { "content-disposition": 'attachment; filename="Bees; a talk.mp3"' }, "Bees; a talk"],
  ["/3f2a9c1e-77b0-4c55-9d1e-0a1b2c3d4e5f.mp3", {}, "Recording from 127.0.0.1"],
])("preview says that %s is a recording, and names it", async (path, headers, title) => {
  const site = await serve(endless({ "content-type": "audio/mpeg", ...headers }));
  const web = webFor(site);
  const parts = { web, readUrl: (url, page) => readAddress(web, BUILT_IN_SOURCES, { url, page }) };

  expect(await runPreview(site.url + path, {}, parts)).toContain(`${title}\n\nThis is audio or video.`);
});

const rss = (item) => `<rss version="2.0"><channel><item>${item}</item></channel></rss>`;

it.each([
  [rss('<enclosure url="/1.jpg" type="image/jpeg"/>'), null],
  [rss('<enclosure url="/1.jpg"/><enclosure url="/1.mp3"/>'), "https://pod.test/1.mp3"],
  [rss('<enclosure url="/v" type="video/mp4"/><enclosure url="/a" type="audio/mp4"/>'), "https://pod.test/a"],
  ['<feed><entry><link rel="enclosure" href="/v" type="video/webm"/></entry></feed>', "https://pod.test/v"],
  [
    '{"version":"https://jsonfeed.org/version/1.1","title":"P","items":[{"id":"1","attachments":[{"url":"/a","mime_type":"audio/ogg"}]}]}',
    "https://pod.test/a",
  ],
])("the recording of %s is %s", async (text, mediaUrl) => {
  const feed = await readFeed({ url: "https://pod.test/feed", headers: {}, bytes: Buffer.from(text) });

  expect(feed.entries).toMatchObject([{ mediaUrl }]);
});
