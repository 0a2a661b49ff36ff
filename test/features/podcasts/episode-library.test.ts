import { readFileSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dataOf, eventually, runNow } from "../../support/schedules.ts";
import {
  audioFiles,
  audiosOf,
  LISTEN,
  listenTo,
  openEpisode,
  probeBytes,
  scripted,
  seedPodcast,
  spoken,
  startStudio,
  titlesHeard,
} from "../../support/studio.ts";

const UPLOAD = { method: "sendAudio" };
const SMALL_UPLOADS = { env: { TELEGRAM_UPLOAD_MB: "0.015" } };
const uploadsOf = ({ telegram }) => telegram.calls.filter(({ method }) => method === "sendAudio");

describe("the upload", () => {
  test("of a long episode comes in parts that fit, in order, and add up", async () => {
    const world = await startStudio(SMALL_UPLOADS);
    await seedPodcast(world, ["Ants", "Bees", "Crabs"]);
    await runNow(world);

    const parts = audiosOf(world.ana);
    const whole = probeBytes(readFileSync(audioFiles(world).find((path) => path.endsWith("episode.mp3"))));
    const seconds = parts.reduce((sum, { media }) => sum + probeBytes(media.bytes).seconds, 0);

    expect(titlesHeard(world.ana)).toEqual([1, 2].map((part) => `Zoo, 10 Mar (${part} of 2)`));
    expect(Math.max(...parts.map(({ media }) => media.bytes.length))).toBeLessThan(15_000);
    expect(Math.abs(seconds - whole.seconds)).toBeLessThan(0.2);
    expect(parts.flatMap(({ text }) => text.match(/\p{L}+/gu))).toEqual(["Ants", "Bees", "Crabs"]);
  });

  test("that hangs holds up no reminder, and no restart", async () => {
    const world = await startStudio({ withModel: false });
    await world.ana.say("remind me in 5 minutes to stretch");
    await world.ana.say("/note Ants");
    world.telegram.fail("hang", UPLOAD);
    world.ana.raw.press(LISTEN);
    await eventually(world, () => expect(uploadsOf(world)).toHaveLength(1));

    world.clock.set(world.instant("2027-03-10T12:05"));
    await eventually(world, () => expect(world.ana.last.text).toContain("⏰ stretch"));

    let hasStopped = false;
    void world.stop().then(() => {
      hasStopped = true;
    });
    await eventually(world, () => expect(hasStopped).toBe(true));
    await world.start();
    expect(titlesHeard(world.ana)).toEqual(["Ants"]);
  });

  test.each([429, 502, "reset"])("is tried again after %s", async (fault) => {
    const { ana, telegram, model } = await startStudio();
    telegram.fail(fault, UPLOAD);
    await listenTo(ana, "Ants");

    expect(titlesHeard(ana)).toEqual(["Ants"]);
    expect(spoken(model)).toHaveLength(1);
  });

  test("whose answer is lost each time is not repeated for ever", async () => {
    const world = await startStudio();
    world.telegram.fail("accept-then-reset", { ...UPLOAD, times: 99 });
    await listenTo(world.ana, "Ants");

    expect(uploadsOf(world)).toHaveLength(3);
    expect(world.ana.last.text).toContain("/episodes");
  });

  test.each([
    [400, "not enough rights"],
    [413, "TELEGRAM_UPLOAD_MB"],
  ])("refused with %s is told once, and Play sends it later", async (fault, advice) => {
    const world = await startStudio(SMALL_UPLOADS);
    await seedPodcast(world, ["Ants", "Bees", "Crabs"]);
    world.telegram.fail(fault, { ...UPLOAD, times: 2 });
    await runNow(world);

    expect(world.ana.texts.filter((text) => /⚠️|on its way/.test(text))).toEqual([
      expect.stringContaining(advice),
    ]);

    world.telegram.heal();
    await openEpisode(world.ana);
    await world.ana.press("▶️ Play");
    expect(audiosOf(world.ana)).toHaveLength(2);
  });

  test("is made again when Telegram no longer takes its copy", async () => {
    const { ana, telegram } = await startStudio();
    await listenTo(ana, "Ants");
    telegram.fail(400, UPLOAD);
    await ana.press(LISTEN);

    expect(new Set(audiosOf(ana).map(({ media }) => media.fileId)).size).toBe(2);
  });
});

describe("/episodes", () => {
  test("lists by album, and deletes after asking", async () => {
    const world = await startStudio();
    const { ana } = world;
    await ana.say("/episodes");
    expect(ana.last.text).toContain("Press Listen");

    await seedPodcast(world, ["Ants"]);
    await runNow(world);
    await listenTo(ana, "Bees");
    await ana.say("/episodes");
    expect(ana.last.text).toBe("🎧 2 albums\n1. Listen later · 1 episode\n2. Zoo · 1 episode");

    for (const label of ["1", "1", "Delete", "Keep", "Delete"]) await ana.press(label);
    expect(audioFiles(world)).toHaveLength(2);
    await ana.press("Delete");
    expect(audioFiles(world)).toHaveLength(1);
    expect(world.sql("select id from notes where deleted_at is null")).toHaveLength(2);
  });

  test("shows another chat nothing, whatever it presses", async () => {
    const world = await startStudio();
    const { ana, bo } = world;
    await listenTo(ana, "Ants");
    await openEpisode(ana);
    await bo.say("/episodes");
    for (const label of ["▶️ Play", "Unpublish", "Delete", "‹ Album"])
      await bo.pressData(dataOf(ana.last, label));

    expect(bo.texts.join()).not.toContain("Ants");
    expect(audiosOf(bo)).toEqual([]);
    expect(world.sql("select published from episodes")).toEqual([{ published: 1 }]);
  });
});

describe("the audio on disk", () => {
  test("past the cap loses its oldest, which still plays and can be spoken again", async () => {
    const world = await startStudio({ env: { AUDIO_CAP_MB: "0.01" } });
    const { ana, model } = world;
    for (const text of ["Ants", "Bees", "Crabs"]) await listenTo(ana, text);
    expect(world.sql("select title from episodes where bytes is null")).toEqual([{ title: "Ants" }]);
    expect(audioFiles(world)).toHaveLength(2);

    await openEpisode(ana, 3);
    expect(ana.last.text).toContain("not in the feed");
    await ana.press("▶️ Play");
    await ana.press("Speak it again");

    expect(titlesHeard(ana)).toEqual(["Ants", "Bees", "Crabs", "Ants", "Ants"]);
    expect(scripted(model)).toHaveLength(3);
    expect(world.sql("select title from episodes where bytes is null")).toEqual([{ title: "Bees" }]);
  });

  test("that would not fit at all says what to raise", async () => {
    const world = await startStudio({ env: { AUDIO_CAP_MB: "0.002" } });
    await listenTo(world.ana, "Ants");

    expect(world.ana.last.text).toContain("AUDIO_CAP_MB");
    expect(audioFiles(world)).toEqual([]);
  });

  test("that was removed by hand is known to be gone after a restart", async () => {
    const world = await startStudio();
    await listenTo(world.ana, "Ants");
    rmSync(audioFiles(world)[0]);
    await world.restart();
    await openEpisode(world.ana);

    expect(world.ana.buttons).toContain("Speak it again");
  });

  test("goes with its note at the purge", async () => {
    const world = await startStudio();
    await listenTo(world.ana, "Ants");
    await world.ana.say("/notes");
    await world.ana.press("1");
    await world.ana.press("Delete");
    expect(audioFiles(world)).toHaveLength(1);

    await world.jumpTo("2027-04-12T12:00");
    expect(world.sql("select id from episodes")).toEqual([]);
    expect(audioFiles(world)).toEqual([]);
  });

  test("goes with /forget, for that chat alone", async () => {
    const world = await startStudio();
    await listenTo(world.bo, "Bees");
    const kept = audioFiles(world);
    await listenTo(world.ana, "Ants");
    await world.ana.say("/forget");
    await world.ana.press("Erase everything");

    expect(kept).toHaveLength(1);
    expect(audioFiles(world)).toEqual(kept);
    expect(world.sql("select title from chapters")).toEqual([{ title: "Bees" }]);
  });
});
