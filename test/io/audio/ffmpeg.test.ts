import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { assemble } from "../../../src/io/audio/assemble.ts";
import { drawCover } from "../../../src/io/audio/cover.ts";
import { cutForTranscription } from "../../../src/io/audio/cut.ts";
import { partFile, splitForUpload } from "../../../src/io/audio/upload-parts.ts";
import { startServer } from "../../stand-ins/server.ts";
import { generate, inspect, never, newFolder, pitchAt } from "./sounds.ts";

const episodeOf = (files, title = "News") => ({ title, album: "Daily", chapters: [{ title, files }] });

test("pieces of any format and rate become one MP3 whose chapters start with their sound", async () => {
  const folder = newFolder();
  const low = generate(join(folder, "a.wav"), "sine=300:d=1.5:r=8000");
  const middle = generate(join(folder, "b.flac"), "sine=600:d=1:r=44100", "-ac", "2");
  const high = generate(join(folder, "c.mp3"), "sine=900:d=2:r=24000");
  const output = join(folder, "out", "episode.mp3");
  const chapters = [
    { title: "One", files: [low, middle] },
    { title: "Zwei 二 🎧", files: [high] },
  ];

  const made = await assemble({ title: "Café", album: "Daily", chapters }, output, never);
  const found = inspect(output);

  expect(made).toEqual({ durationMs: 5300, startsMs: [0, 3300], bytes: statSync(output).size });
  expect(Math.abs(found.seconds - 5.3)).toBeLessThan(0.15);
  expect(found.streams).toMatchObject([{ codec_name: "mp3", channels: 1, bit_rate: "64000" }]);
  expect(found.tags).toMatchObject({ title: "Café", album: "Daily" });
  expect(found.chapters).toMatchObject([
    { start: 0, end: 3300, tags: { title: "One" } },
    { start: 3300, end: 5300, tags: { title: "Zwei 二 🎧" } },
  ]);
  expect([0.5, 2, 3.15, 3.35].map((at) => pitchAt(output, at))).toEqual([300, 600, 0, 900]);
  expect(readFileSync(output).toString("latin1", 0, 4)).toBe("ID3\x03");
  expect(readdirSync(join(folder, "out"))).toEqual(["episode.mp3"]);
});

test.each(["-i x; a=b #c", "C:\\", "a\n[CHAPTER]\nSTART=0\0"])("the title %j stays text", async (title) => {
  const folder = newFolder();
  const output = join(folder, "100%d.mp3");

  await assemble(episodeOf([generate(join(folder, "a.wav"), "sine=d=0.3")], title), output, never);
  copyFileSync(output, join(folder, "copy.mp3"));
  const { tags, chapters } = inspect(join(folder, "copy.mp3"));

  const shown = title.replace(/\p{Cc}/gu, " ").trim();
  expect([tags.title.trim(), tags.album]).toEqual([shown, "Daily"]);
  expect(chapters.map((chapter) => chapter.tags.title.trim())).toEqual([shown]);
});

test("a broken piece, no piece or a cancel leaves no file behind", async () => {
  const [folder, out] = [newFolder(), newFolder()];
  const good = generate(join(folder, "a.wav"), "sine=d=1");
  const output = join(out, "episode.mp3");
  writeFileSync(join(folder, "b.mp3"), "<html>Sign in</html>");

  await expect(assemble(episodeOf([good, join(folder, "b.mp3")]), output, never)).rejects.toThrow(
    "A piece of the speech is not audio that I can read.",
  );
  await expect(assemble(episodeOf([]), output, never)).rejects.toThrow("no speech");
  await expect(assemble(episodeOf(Array(900).fill(good)), output, AbortSignal.timeout(200))).rejects.toThrow(
    "stopped",
  );
  expect(readdirSync(out)).toEqual([]);
});

test("an episode over the limit is split into titled parts that fit and lose nothing", async () => {
  const folder = newFolder();
  const file = join(folder, partFile(0, 1));
  const pieces = [300, 600, 900].map((pitch) => generate(join(folder, `${pitch}.wav`), `sine=${pitch}:d=10`));
  const { bytes, durationMs } = await assemble(episodeOf(pieces), file, never);
  const split = (maxBytes) => splitForUpload(file, folder, { maxBytes, durationMs, title: "News" }, never);

  expect(await split(bytes)).toEqual([{ durationMs }]);
  expect(await split(83_000)).toEqual(Array(3).fill({ durationMs: 10_000 }));

  for (const index of [0, 1, 2]) {
    const part = join(folder, partFile(index, 3));

    expect(statSync(part).size).toBeLessThan(83_000);
    expect(inspect(part).tags.title).toBe(`News (${index + 1}/3)`);
    expect(Math.abs(inspect(part).seconds - 10)).toBeLessThan(0.15);
    expect([0.2, 9.7].map((at) => pitchAt(part, at))).toEqual(Array(2).fill(300 * (index + 1)));
  }
  await expect(split(1000)).rejects.toThrow("TELEGRAM_UPLOAD_MB");
});

test("a long recording is cut at a pause, or else at ten minutes, and never leaves a scrap", async () => {
  const folder = newFolder();
  const source = "sine=400:d=1170:r=8000,volume=0:enable='between(t,569,571)'";

  const pieces = await cutForTranscription(generate(join(folder, "talk.wav"), source), folder, never);

  expect(pieces.map((piece) => Math.round(inspect(piece).seconds))).toEqual([570, 595, 5]);
  expect(inspect(pieces[0]).streams).toMatchObject([{ codec_name: "mp3", channels: 1 }]);
  expect(statSync(pieces[1]).size).toBeLessThan(2_500_000);
});

test.each(["mp4", "mkv", "ts", "ogg", "m4a", "aac"])(
  "the sound of a .%s is found with no name to go by",
  async (type) => {
    const folder = newFolder();
    const isVideo = ["mp4", "mkv", "ts"].includes(type);
    const source = `sine=500:d=2[out0]${isVideo ? ";color=s=32x32:d=2[out1]" : ""}`;
    copyFileSync(generate(join(folder, `a.${type}`), source), join(folder, "download"));

    const pieces = await cutForTranscription(join(folder, "download"), folder, never);

    expect(pieces.map((piece) => [Math.round(inspect(piece).seconds), pitchAt(piece, 1)])).toEqual([
      [2, 500],
    ]);
  },
);

test("a silent film and a recording of over six hours are refused", async () => {
  const folder = newFolder();
  const film = generate(join(folder, "film.mp4"), "color=s=32x32:d=1");
  const endless = generate(join(folder, "long.wav"), "anullsrc=r=10:cl=mono:d=22000");

  await expect(cutForTranscription(film, folder, never)).rejects.toThrow("That file has no sound.");
  await expect(cutForTranscription(endless, folder, never)).rejects.toThrow("over 6 hours");
});

test("a list that names other files or addresses is refused, and they are not read", async () => {
  const folder = newFolder();
  const other = generate(join(folder, "other.mp3"), "sine=d=1");
  const asked = [];
  const server = await startServer((request, _body, response) => {
    asked.push(request.url);
    response.end(readFileSync(other));
  });
  onTestFinished(server.close);
  const playlist = (target) => `#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n${target}\n#EXT-X-ENDLIST\n`;

  for (const [name, text] of [
    ["near.m3u8", playlist("other.mp3")],
    ["far.m3u8", playlist(`${server.url}/other.mp3`)],
    ["list.mp3", "ffconcat version 1.0\nfile other.mp3\n"],
  ]) {
    const list = join(folder, name);
    writeFileSync(list, text);

    await expect(cutForTranscription(list, folder, never)).rejects.toThrow("not audio or video");
    await expect(assemble(episodeOf([list]), join(folder, "out.mp3"), never)).rejects.toThrow("not audio");
  }
  expect(asked).toEqual([]);
});

test("a cover is a square PNG that depends on its seed alone", async () => {
  const path = join(newFolder(), "cover.png");
  const [one, again, other] = await Promise.all(["News", "News", "Talks"].map(drawCover));
  writeFileSync(path, one);

  expect(inspect(path).streams).toMatchObject([{ codec_name: "png", width: 1400, height: 1400 }]);
  expect([again, other].map((cover) => Buffer.compare(one, cover) === 0)).toEqual([true, false]);
});
