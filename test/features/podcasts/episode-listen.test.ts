import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generate, newFolder } from "../../io/audio/sounds.ts";
import { hangs } from "../../stand-ins/openai.ts";
import { found } from "../../support/reading.ts";
import { eventually, runNow } from "../../support/schedules.ts";
import { seedNotes, seedSchedule } from "../../support/seed.ts";
import {
  audiosOf,
  installOnly,
  isScriptRequest,
  itemIn,
  LISTEN,
  listenTo,
  ODD,
  probeBytes,
  scriptFor,
  seedPodcast,
  spoken,
  startStudio,
  titlesHeard,
  withoutChatModel,
} from "../../support/studio.ts";
import { ANA, startWorld } from "../../support/world.ts";

const textsGiven = (model) => model.requests.filter(isScriptRequest).map((request) => itemIn(request).text);

describe("Listen", () => {
  test("on a note shows its stages in one message, which gives way to the episode", async () => {
    const { ana, model, telegram } = await startStudio();
    await listenTo(ana, "Bees dance");

    const shown = telegram.events.filter(({ kind, text }) => kind !== "user" && text.startsWith("🎧"));
    expect(new Set(shown.map(({ message }) => message.id)).size).toBe(1);
    expect(shown.map(({ text }) => text).join()).toMatch(/Writing the script.*Speaking.*Making the MP3/s);
    expect(shown[0].buttons.flat().map(({ text }) => text)).toEqual(["Cancel"]);
    expect(shown[0].message.deleted).toBe(true);
    expect(ana.last.audio).toMatchObject({ title: "Bees dance", performer: "Listen later" });
    expect(ana.last.audio.duration).toBeGreaterThan(0);
    expect(spoken(model)).toEqual([scriptFor("Bees dance")]);
  });

  test("keeps an odd title as it is", async () => {
    const { ana } = await startStudio();
    await listenTo(ana, ODD);

    expect(titlesHeard(ana)).toEqual([ODD]);
    expect(ana.last.media.name).toBe("Ana ana example com co.mp3");
    expect(probeBytes(ana.last.media.bytes).tags.title).toBe(ODD);
  });

  test("pressed again plays Telegram's copy, until the note is rewritten", async () => {
    const { ana, model, pass } = await startStudio();
    await listenTo(ana, "Bees dance");
    await ana.press(LISTEN);

    const [first, second] = audiosOf(ana);
    expect(second.media.fileId).toBe(first.media.fileId);
    expect(spoken(model)).toHaveLength(1);

    await ana.press("Edit");
    await ana.say("Wasps sting");
    await pass({ seconds: 1 });
    await ana.press(LISTEN);
    await ana.press(LISTEN);
    expect(spoken(model)).toEqual(["Bees dance", "Wasps sting"].map(scriptFor));
  });

  test("pressed while it is being made starts no second one", async () => {
    const world = await startStudio();
    await world.ana.say("/note Bees dance");
    world.model.speaks(hangs());
    world.ana.raw.press(LISTEN);
    world.ana.raw.press(LISTEN);

    await eventually(world, () => expect(world.ana.toasts).toContain("I am making that episode now."));
    expect(world.sql("select id from episodes")).toHaveLength(1);
  });

  test("on an unread link reads the page first, and takes its title", async () => {
    const world = await startStudio();
    world.web.article("https://zoo.test/ants", { title: "Ants", text: "They farm aphids." });
    await seedNotes(world, ["https://zoo.test/ants"]);
    await world.ana.say("/notes");
    await world.ana.press("1");
    await world.ana.press(LISTEN);

    expect(titlesHeard(world.ana)).toEqual(["Ants"]);
    expect(textsGiven(world.model)).toEqual(["They farm aphids."]);
  });

  test("on a recording transcribes it once, into a note that can be found", async () => {
    const world = await startStudio();
    const body = readFileSync(generate(join(newFolder(), "talk.mp3"), "sine=d=1"));
    world.web.serve("https://pod.test/bee-talk.mp3", { headers: { "content-type": "audio/mpeg" }, body });
    world.model.hears("The waggle points at the flowers.");
    await seedNotes(world, ["https://pod.test/bee-talk.mp3"]);
    await world.ana.say("/notes");
    await world.ana.press("1");
    await world.ana.press(LISTEN);

    expect(world.transcript()).toContain("⏳ Transcribing");
    expect(titlesHeard(world.ana)).toEqual(["Bee talk"]);
    expect(textsGiven(world.model)).toEqual(["The waggle points at the flowers."]);
    expect(world.model.transcriptions).toHaveLength(1);
    expect(await found(world.ana, "waggle")).toEqual(["Bee talk"]);
  });

  test("on a digest reads it out, once however often it is pressed", async () => {
    const world = await withoutChatModel(await startStudio());
    await seedSchedule(world, { name: "Morning" });
    await seedNotes(world, ["Bees dance"]);
    await world.passUntil("2027-03-11T08:00");
    await world.ana.press(LISTEN);
    await world.ana.press(LISTEN);

    expect(titlesHeard(world.ana)).toEqual(["Morning, 11 Mar", "Morning, 11 Mar"]);
    expect(spoken(world.model)).toEqual([expect.stringMatching(/^Morning[^•📰]*\nBees dance\./u)]);
  });

  test("on a note whose link cannot be read speaks the note's own words", async () => {
    const world = await withoutChatModel(await startStudio());
    await listenTo(world.ana, "Ask Dana about the hive https://zoo.test/gone");

    expect(spoken(world.model)).toEqual(["Ask Dana about the hive."]);
    expect(audiosOf(world.ana)).toHaveLength(1);
  });

  test("on a note with no words is refused at once", async () => {
    const world = await startWorld();
    await listenTo(world.ana, "🎉🎉");

    expect(world.ana.toasts.at(-1)).toContain("no words to read out");
    expect(world.sql("select id from episodes")).toEqual([]);
  });

  test.each(["listen", "Read this to me, please"])("is pressed by the reply “%s”", async (words) => {
    const { ana } = await startStudio();
    await ana.say("/note Bees dance");
    await ana.say(words, { replyTo: ana.last });

    expect(titlesHeard(ana)).toEqual(["Bees dance"]);
  });

  test("in a topic answers in that topic", async () => {
    const world = await startStudio();
    const topic = world.chat({ user: ANA, id: -1001, type: "supergroup", topicId: 7 });
    await listenTo(topic, "Bees dance");

    expect(titlesHeard(topic)).toEqual(["Bees dance"]);
    expect(world.telegram.messages.filter(({ topicId }) => topicId !== 7)).toEqual([]);
  });
});

describe("with less installed", () => {
  test("no model: the script is the text without addresses and markup", async () => {
    const world = await withoutChatModel(await startStudio());
    await listenTo(world.ana, "Hive plan 🐝\n- Buy **frames** #garden\n- Feed them");

    expect(spoken(world.model)).toEqual(["Hive plan.\nBuy frames garden.\nFeed them."]);
    expect(titlesHeard(world.ana)).toEqual(["Hive plan 🐝"]);
    expect(world.model.requests).toEqual([]);
  });

  test("no server: espeak-ng speaks, and the daily cap does not stop it", async () => {
    const world = await startWorld({ env: { DAILY_TOKEN_CAP: "1" } });
    await listenTo(world.ana, "Bees dance to tell each other where the flowers are");
    expect(probeBytes(world.ana.last.media.bytes).seconds).toBeGreaterThan(2);

    await listenTo(world.ana, "Ants march");
    expect(audiosOf(world.ana)).toHaveLength(2);
    expect(world.sql("select * from usage")).toEqual([]);
  });

  test("a chat server with no speech: espeak-ng reads the model's script", async () => {
    const { ana, model } = await startStudio();
    model.hasSpeech = false;
    await listenTo(ana, "Bees");

    expect(probeBytes(ana.last.media.bytes).seconds).toBeGreaterThan(2);
  });

  test.each([
    ["ffmpeg", ["espeak-ng"]],
    ["espeak-ng", ["ffmpeg", "ffprobe"]],
  ])("no %s: Listen says to install it", async (missing, present) => {
    installOnly(...present);
    const world = await startWorld();
    await listenTo(world.ana, "Bees dance");

    expect(world.ana.toasts.at(-1)).toContain(`brew install ${missing})`);
    expect(world.sql("select id from episodes")).toEqual([]);
  });

  test("no ffmpeg: a schedule still saves its stories, and says why there is no episode", async () => {
    installOnly();
    const world = await startStudio();
    await seedPodcast(world, ["Ants"]);
    await runNow(world);

    expect(world.ana.texts.slice(-2)).toEqual([
      expect.stringContaining("1. Ants"),
      expect.stringMatching(/no episode was made.*ffmpeg/),
    ]);
    expect(world.sql("select status, errors from runs")).toEqual([
      { status: "partial", errors: expect.stringMatching(/No episode was made.*ffmpeg/) },
    ]);
  });
});
