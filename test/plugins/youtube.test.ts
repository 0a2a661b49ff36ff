import { expect, test } from "vitest";
import { videoIdOf } from "../../plugins/youtube/address.ts";
import { youtube } from "../../plugins/youtube/index.ts";
import { rankTracks } from "../../plugins/youtube/transcript.ts";
import { openSites } from "./sites.ts";

const ID = "abcDEF12_-3";
const WATCH = `https://www.youtube.com/watch?v=${ID}`;
const PLAYER = "https://www.youtube.com/youtubei/v1/player";
const VIDEO = {
  title: "Tides",
  description: "Why the sea moves.",
  transcript: ["The moon\npulls", "the sea."],
};

async function withVideo(video = VIDEO) {
  const sites = await openSites();
  sites.youtube(ID, video);

  return sites;
}

test.each([
  `${WATCH}&list=PL1&t=4s`,
  `http://youtube.com/watch?feature=share&v=${ID}`,
  `https://youtu.be/${ID}?si=x`,
  `https://m.youtube.com/watch?v=${ID}`,
  `https://music.youtube.com/watch?v=${ID}`,
  `https://www.youtube.com/shorts/${ID}`,
  `https://www.youtube.com/live/${ID}/`,
  `https://www.youtube-nocookie.com/embed/${ID}`,
])("%s is a video", (address) => {
  expect(videoIdOf(new URL(address))).toBe(ID);
});

test.each([
  "https://www.youtube.com/@tenletters",
  "https://www.youtube.com/playlist?list=PL1",
  "https://www.youtube.com/embed/videoseries?list=PL1",
  `https://notyoutube.com/watch?v=${ID}`,
])("%s is not a video", (address) => {
  expect(youtube.matchesUrl(new URL(address))).toBe(false);
});

test("a transcript takes two requests, and no player script", async () => {
  const sites = await withVideo();

  expect(await sites.read(youtube, `https://youtu.be/${ID}`)).toEqual({
    title: "Tides",
    text: "The moon pulls the sea.",
    url: WATCH,
    remark: "transcript",
  });
  expect(sites.requests.map(({ url }) => new URL(url).pathname)).toEqual([
    "/youtubei/v1/player",
    "/api/timedtext",
  ]);
  expect(JSON.parse(sites.requests[0].body).context.client.clientName).toBe("ANDROID");
});

test("a shortened link that leads to a video is read as one", async () => {
  const sites = await withVideo();
  sites.redirect("https://short.example/1", WATCH);

  expect(youtube.matchesPage(await sites.client("https://short.example/1"))).toBe(true);
  expect(await sites.read(youtube, "https://short.example/1")).toMatchObject({ remark: "transcript" });
});

test("a video with no captions gives its description, and says so", async () => {
  const sites = await withVideo({ ...VIDEO, transcript: undefined });

  expect(await sites.read(youtube, WATCH)).toMatchObject({
    text: "Why the sea moves.",
    remark: "title and description only: the video has no captions",
  });
});

test.each([
  ["captions come back empty", `https://www.youtube.com/api/timedtext?v=${ID}&lang=en&fmt=json3`, ""],
  ["the API refuses", PLAYER, { status: 403 }],
  ["the API asks for a sign-in", PLAYER, '{"playabilityStatus": {"status": "LOGIN_REQUIRED"}}'],
])("when %s, the title and description are kept", async (_, url, answer) => {
  const sites = await withVideo();
  sites.serve(url, answer);

  expect(await sites.read(youtube, WATCH)).toMatchObject({
    title: "Tides",
    text: "Why the sea moves.",
    remark: "title and description only: YouTube withheld the transcript",
  });
});

test("behind a consent page, oEmbed still gives the title", async () => {
  const sites = await withVideo();
  sites.serve(PLAYER, { status: 429 });
  sites.redirect(WATCH, "https://consent.youtube.com/m");
  sites.serve("https://consent.youtube.com/m", '<html><meta property="og:title" content="Cookies"></html>');

  expect(await sites.read(youtube, WATCH)).toMatchObject({
    title: "Tides",
    remark: expect.stringMatching(/^title only/),
  });
});

test("a removed video is an error", async () => {
  const sites = await withVideo();

  await expect(sites.read(youtube, "https://youtu.be/00000000000")).rejects.toThrow(/private or removed/);
});

test("written captions in the spoken language come first", () => {
  const tracks = [{ language_code: "en" }, { language_code: "de", kind: "asr" }, { language_code: "de-DE" }];

  expect(rankTracks(tracks)).toEqual(tracks.toReversed());
});
