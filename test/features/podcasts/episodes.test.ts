import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generate, newFolder, pitchAt } from "../../io/audio/sounds.ts";
import { pitchOf, spokenMs } from "../../stand-ins/openai.ts";
import { schedule } from "../../support/assistant.ts";
import { runNow } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { newsOn, openLastRun } from "../../support/stories.ts";
import {
  audioFiles,
  audiosOf,
  isScriptRequest,
  itemIn,
  ODD,
  openEpisode,
  pageOf,
  probeBytes,
  scripted,
  scriptFor,
  seedPodcast,
  spoken,
  startStudio,
  titlesHeard,
  withoutChatModel,
} from "../../support/studio.ts";

const MORNING = "2027-03-11T08:00";
const SENTENCE = "Every morning turn the top three Hacker News stories into a podcast";
const chaptersIn = ({ media }) => probeBytes(media.bytes).chapters.map(({ tags }) => tags.title);

describe("a schedule", () => {
  test("of links sends one MP3, whose duration, tags and chapters ffprobe confirms", async () => {
    const world = await startStudio();
    const titles = ["Ants", ODD, "Crabs"];
    await seedPodcast(world, titles);
    await world.passUntil(MORNING);

    const [sent, ...others] = audiosOf(world.ana);
    const { path, seconds, tags, streams, chapters } = probeBytes(sent.media.bytes);
    const scripts = spoken(world.model);

    expect(others).toEqual([]);
    expect(sent.media.name).toBe("Zoo 11 Mar.mp3");
    expect(scripts).toEqual([
      scriptFor("Ants"),
      expect.stringContaining("ana@example.com"),
      scriptFor("Crabs"),
    ]);
    expect(sent.audio).toEqual({ title: "Zoo, 11 Mar", performer: "Zoo", duration: Math.round(seconds) });
    expect(tags).toMatchObject({ title: "Zoo, 11 Mar", album: "Zoo" });
    expect(streams).toMatchObject([{ codec_name: "mp3", channels: 1, bit_rate: "64000" }]);
    expect(chapters.map((chapter) => chapter.tags.title)).toEqual(titles);

    // Two pauses of 0.8 seconds lie between the three.
    const speech = scripts.reduce((sum, script) => sum + spokenMs(script), 0) / 1000;
    expect(Math.abs(seconds - speech - 1.6)).toBeLessThan(0.15);
    for (const [index, { start_time }] of chapters.entries())
      expect(Math.abs(pitchAt(path, Number(start_time) + 0.1) - pitchOf(scripts[index]))).toBeLessThan(100);

    expect(sent.text).toBe(`0:00 Ants\n0:01 ${ODD}\n0:03 Crabs`);
    expect(sent.entities.map(({ url }) => url)).toEqual([0, 1, 2].map(pageOf));
    expect(world.ana.texts.slice(1)).toEqual([expect.stringContaining("3 stories"), sent.text]);
    expect(audioFiles(world)).toEqual([expect.stringMatching(/episode\.mp3$/)]);
  });

  test.each([true, false])("comes from one sentence (model: %s)", async (withModel) => {
    const world = await startStudio({ withModel });
    newsOn(world, ["Ants", "Bees", "Crabs", "Deer"]);
    const config = { podcast: true, maxItemsPerRun: 3 };
    world.model?.script(schedule({ action: "upsert", jobType: "hacker_news", cron: "0 8 * * *", config }));

    await world.ana.say(SENTENCE);
    expect(world.ana.last.text).toMatch(/podcast/i);
    await world.passUntil("2027-03-11T10:00");

    expect(audiosOf(world.ana).map(chaptersIn)).toEqual([["Ants", "Bees", "Crabs"]]);
  });

  test("makes an episode for each item, with its album, prefix and voice", async () => {
    const world = await startStudio();
    const config = { episodes: "per_item", album: "Animals", titlePrefix: "[Zoo]", voice: "nova" };
    await seedPodcast(world, ["Ants", "Bees"], config);
    await world.passUntil(MORNING);

    expect(titlesHeard(world.ana).sort()).toEqual(["[Zoo] Ants", "[Zoo] Bees"]);
    expect(audiosOf(world.ana).map(({ audio }) => audio.performer)).toEqual(["Animals", "Animals"]);
    expect(world.model.speeches.map(({ voice }) => voice)).toEqual(["nova", "nova"]);
    expect(world.ana.texts.filter((text) => text.includes("🎧"))).toEqual([]);
  });

  test("makes none without the setting, and none of a run that finds nothing new", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants"]);
    await seedPodcast(world, ["Ants", "Bees"], { podcast: false }, { name: "Plain", cron: "0 9 * * *" });
    await world.passUntil("2027-03-12T10:00");

    expect(titlesHeard(world.ana)).toEqual(["Zoo, 11 Mar"]);
  });

  test("leaves out a story that cannot be read, and names it", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants", null, "Crabs"]);
    await world.passUntil(MORNING);

    expect(audiosOf(world.ana).map(chaptersIn)).toEqual([["Ants", "Crabs"]]);
    expect(world.ana.last.text).toMatch(/^0:00 Ants\n0:0\d Crabs\nLeft out: .*zoo\.test\/2$/);
    await world.ana.press("Episode");
    expect(world.ana.last.text).toMatch(/Left out: .*404/);
  });

  test("shares its length among the stories", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants", "Bees"], { lengthMinutes: 3 });
    await world.passUntil(MORNING);

    const asked = world.model.requests.filter(isScriptRequest).map(({ messages }) => messages[0].content);
    expect(asked).toEqual(Array(2).fill(expect.stringContaining("at most 225 words")));
  });

  test("with no model reads whole sentences up to its length, and says that it stops short", async () => {
    const world = await withoutChatModel(await startStudio());
    await seedPodcast(world, ["Ants"], { lengthMinutes: 1 });
    world.web.article(pageOf(0), { title: "Ants", text: "They march in long lines. ".repeat(100) });
    await world.passUntil(MORNING);

    expect(spoken(world.model)).toEqual([
      `Ants.\n${"They march in long lines. ".repeat(29).trim()}\nThe rest of this story is left out, to keep the episode to its length.`,
    ]);
    expect(scripted(world.model)).toEqual([]);
  });

  test("speaks a long story in pieces that the server takes, and loses no word", async () => {
    const world = await withoutChatModel(await startStudio());
    const text = Array.from({ length: 200 }, (_, index) => `Ant ${index} marches in line.`).join(" ");
    await seedPodcast(world, ["Ants"]);
    world.web.article(pageOf(0), { title: "Ants", text });
    await world.passUntil(MORNING);

    expect(spoken(world.model).length).toBeGreaterThan(1);
    expect(spoken(world.model).join(" ").split(/\s+/)).toEqual(`Ants. ${text}`.split(" "));
    expect(audiosOf(world.ana).map(chaptersIn)).toEqual([["Ants"]]);
  });

  test("of a feed retells what is said in an enclosure", async () => {
    const world = await startStudio();
    const enclosure = { url: "https://pod.test/1.mp3", type: "audio/mpeg" };
    const feedUrl = "https://pod.test/feed.xml";
    world.web.serve(enclosure.url, readFileSync(generate(join(newFolder(), "talk.mp3"), "sine=d=1")));
    world.web.feed(feedUrl, {
      title: "Pod",
      items: [{ title: "Bees", url: "https://pod.test/1", enclosure }],
    });
    world.model.hears("The waggle points at the flowers.");
    await seedSchedule(world, { jobType: "rss", config: { feedUrl, podcast: true } });
    await world.passUntil(MORNING);

    expect(itemIn(world.model.requests.find(isScriptRequest)).text).toContain("The waggle points");
    expect(audiosOf(world.ana).map(chaptersIn)).toEqual([["Bees"]]);
  });

  test("has its episode in the run's history", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants", "Bees"]);
    await runNow(world);
    expect(world.ana.last.audio).toBeDefined();

    expect(await openLastRun(world.ana)).toContain("🎧 Zoo, 10 Mar");
    await world.ana.press("🎧 Episode");
    await world.ana.press("▶️ Play");
    expect(titlesHeard(world.ana)).toEqual(["Zoo, 10 Mar", "Zoo, 10 Mar"]);
  });

  test("with many long titles still fits its caption and its card", async () => {
    const world = await startStudio();
    const titles = Array.from({ length: 14 }, (_, index) => `${index} ${"long words ".repeat(15)}`);
    await seedPodcast(world, titles, { maxItemsPerRun: 20 });
    await world.passUntil(MORNING);

    expect(world.ana.last.text).toMatch(/…and 2 more$/);
    await openEpisode(world.ana);
    expect(world.ana.last.text.match(/^0:\d\d /gm)).toHaveLength(14);
  });
});

describe("at night", () => {
  test("what runs round the clock waits for the morning, and then follows its list", async () => {
    const world = await startStudio({ now: "2027-03-11T01:30" });
    await seedPodcast(world, ["Ants"], {}, { cron: "0 */2 * * *" });
    await world.passUntil("2027-03-11T05:00");
    expect(world.ana.messages).toHaveLength(1);
    expect(spoken(world.model)).toHaveLength(1);

    await world.passUntil("2027-03-11T09:00");
    expect(world.ana.messages.slice(1).map(({ audio }) => Boolean(audio))).toEqual([false, true]);
  });

  test("a time that was chosen is kept", async () => {
    const world = await startStudio({ now: "2027-03-11T01:30" });
    await seedPodcast(world, ["Ants"], {}, { cron: "0 5 * * *" });
    await world.passUntil("2027-03-11T05:00");

    expect(titlesHeard(world.ana)).toEqual(["Zoo, 11 Mar"]);
  });
});
