import Parser from "rss-parser";
import { expect, test } from "vitest";
import { startWebWorld } from "../support/api.ts";
import { runNow } from "../support/schedules.ts";
import {
  audiosOf,
  listenTo,
  ODD,
  openEpisode,
  pageOf,
  probeBytes,
  seedPodcast,
  startStudio,
  withoutChatModel,
} from "../support/studio.ts";
import { ANA } from "../support/world.ts";

const parser = new Parser({ customFields: { feed: ["atom:link", "itunes:block"] } });
const read = async (address) => parser.parseString(await (await fetch(address)).text());
const titlesAt = async (address) => (await read(address)).items.map(({ title }) => title);
const statusOf = async (address) => (await fetch(address, { method: "HEAD" })).status;
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

async function addressFor(person, label = "Feed address") {
  await person.say("/episodes");
  await person.press(label);

  return /http\S+/.exec(person.last.text)[0];
}

async function startFeed(config, titles = ["Ants", "Bees"]) {
  const world = await startStudio({}, startWebWorld);
  await seedPodcast(world, titles, config);
  await runNow(world);
  const [sent] = audiosOf(world.ana);

  return { world, ana: world.ana, sent, address: await addressFor(world.ana) };
}

test("the feed's language is that of its episodes", async () => {
  const world = await withoutChatModel(await startStudio({}, startWebWorld));
  await seedPodcast(world, ["Bienen"]);
  world.web.article(pageOf(0), {
    title: "Bienen",
    text: "Die Bienen tanzen, um einander den Weg zu zeigen.",
  });
  await runNow(world);

  expect((await read(await addressFor(world.ana))).language).toBe("de");
});

test("an independent parser finds all that podcast apps require", async () => {
  const { world, sent, address } = await startFeed({ album: ODD, titlePrefix: ODD }, ["Ants", "Bees"]);
  const response = await fetch(address);
  const xml = await response.text();
  const feed = await parser.parseString(xml);

  expect(response.headers.get("content-type")).toBe("application/rss+xml; charset=utf-8");
  expect(xml).toMatch(/^<\?xml version="1.0" encoding="utf-8"\?>\s*<rss [^>]*version="2.0"/i);
  expect(xml).toContain('xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"');
  expect(feed).toMatchObject({
    title: ODD,
    description: expect.stringMatching(/^.{1,1000}$/),
    link: world.url,
    language: "en",
    "atom:link": { $: { href: address, rel: "self", type: "application/rss+xml" } },
    "itunes:block": expect.stringMatching(/^yes$/i),
    itunes: { categories: ["News"], explicit: "false", image: `${address}/cover.png` },
  });
  expect(feed.items).toMatchObject([
    {
      title: `${ODD} Zoo, 10 Mar`,
      guid: expect.stringMatching(/^[\w-]{36}$/),
      pubDate: "Wed, 10 Mar 2027 11:00:05 GMT",
      enclosure: {
        url: expect.stringMatching(/^[!-~]+\.mp3$/),
        length: String(sent.media.bytes.length),
        type: "audio/mpeg",
      },
      itunes: { duration: String(sent.audio.duration) },
    },
  ]);
  expect(feed.items[0].content).toContain(`<a href="${pageOf(0)}">Ana &lt;ana@example.com&gt; &amp; *co*`);

  const cover = await fetch(feed.itunes.image);
  expect(cover.headers.get("content-type")).toBe("image/png");
  const [{ codec_name, width, height }] = probeBytes(await bytesOf(cover), "cover.png").streams;
  expect([codec_name, width, width >= 1400 && width <= 3000]).toEqual(["png", height, true]);

  const headers = { "if-none-match": response.headers.get("etag") };
  expect((await fetch(address, { headers })).status).toBe(304);
  expect(await statusOf(address)).toBe(200);
  expect(await statusOf(feed.itunes.image)).toBe(200);
});

test("the audio answers HEAD and byte ranges", async () => {
  const { sent, address } = await startFeed();
  const { url } = (await read(address)).items[0].enclosure;
  const { bytes } = sent.media;
  const size = bytes.length;

  expect(await bytesOf(await fetch(url))).toEqual(bytes);
  expect(Object.fromEntries((await fetch(url, { method: "HEAD" })).headers)).toMatchObject({
    "accept-ranges": "bytes",
    "content-length": String(size),
    "content-type": "audio/mpeg",
    "cache-control": "private, no-cache",
  });

  for (const [range, from, to] of [
    ["0-1", 0, 1],
    ["-100", size - 100, size - 1],
    ["500-", 500, size - 1],
    ["500-99999999", 500, size - 1],
  ]) {
    const response = await fetch(url, { headers: { range: `bytes=${range}` } });

    expect([response.status, response.headers.get("content-range")]).toEqual([
      206,
      `bytes ${from}-${to}/${size}`,
    ]);
    expect(await bytesOf(response)).toEqual(bytes.subarray(from, to + 1));
  }

  const beyond = await fetch(url, { headers: { range: `bytes=${size}-` } });
  expect([beyond.status, beyond.headers.get("content-range")]).toEqual([416, `bytes */${size}`]);
});

test("a second address leaves the first, and Replace ends both but keeps the guids", async () => {
  const { world, ana, address } = await startFeed();
  const [before] = (await read(address)).items;
  const second = await addressFor(ana, "Another address");
  expect([await statusOf(address), await statusOf(second)]).toEqual([200, 200]);

  const third = await addressFor(ana, "Replace address");
  for (const old of [address, second, before.enclosure.url, `${address}/cover.png`])
    expect(await statusOf(old)).toBe(404);
  expect((await read(third)).items[0].guid).toBe(before.guid);

  const secret = third.split("/").at(-1);
  expect(secret.length).toBeGreaterThanOrEqual(22);
  expect(
    JSON.stringify([world.sql("select * from keys"), world.sql("select * from outbox"), world.logs]),
  ).not.toContain(secret);
});

test("an episode is served only while it is published", async () => {
  const { ana, address } = await startFeed({ published: false });
  expect(await titlesAt(address)).toEqual([]);

  await openEpisode(ana);
  await ana.press("Publish");
  const { url } = (await read(address)).items[0].enclosure;
  expect(await statusOf(url)).toBe(200);

  await ana.press("Unpublish");
  expect([await titlesAt(address), await statusOf(url)]).toEqual([[], 404]);
});

test("an address opens one album of one chat, newest first, until /forget", async () => {
  const { world, ana, address } = await startFeed({ album: "Listen later" });
  await listenTo(ana, "Crabs");
  await listenTo(world.bo, "Bo's secret");
  await seedPodcast(world, ["Ants", "Bees", "Deer"], { album: "Other" }, { name: "Other" });
  await world.passUntil("2027-03-11T08:00");

  expect(await titlesAt(address)).toEqual(["Crabs", "Zoo, 10 Mar"]);
  const statuses = world
    .sql("select guid from episodes order by id")
    .map(({ guid }) => statusOf(`${address}/${guid}.mp3`));
  expect(await Promise.all(statuses)).toEqual([200, 200, 404, 404]);
  expect((await world.api("GET /api/notes", undefined, { key: address.split("/").at(-1) })).status).toBe(401);

  await ana.say("/forget");
  await ana.press("Erase everything");
  expect(await statusOf(address)).toBe(404);
});

test("a group's address goes privately to whoever asked", async () => {
  const world = await startStudio({}, startWebWorld);
  const group = world.chat({ user: ANA, id: -1001, type: "supergroup" });
  await world.ana.say("/start");
  await listenTo(group, "Ants");
  await group.say("/episodes");
  await group.press("Feed address");

  expect(group.texts.join()).not.toContain("/podcast/");
  expect(await titlesAt(/http\S+/.exec(world.ana.last.text)[0])).toEqual(["Ants"]);
});

test("with no web server, Feed address says what to set", async () => {
  const world = await startStudio();
  await listenTo(world.ana, "Ants");
  await world.ana.say("/episodes");
  await world.ana.press("Feed address");

  expect(world.transcript()).toContain("WEB_PORT");
});
