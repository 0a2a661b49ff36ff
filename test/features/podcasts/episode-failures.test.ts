import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generate, newFolder } from "../../io/audio/sounds.ts";
import { fails, hangs } from "../../stand-ins/openai.ts";
import { eventually, runNow } from "../../support/schedules.ts";
import {
  audioFiles,
  audiosOf,
  installOnly,
  LISTEN,
  listenTo,
  openEpisode,
  pageOf,
  scripted,
  scriptFor,
  seedPodcast,
  spoken,
  startStudio,
  titlesHeard,
  withoutChatModel,
} from "../../support/studio.ts";

const MORNING = "2027-03-11T08:00";
const [ANTS, BEES] = ["Ants", "Bees"].map(scriptFor);
// The client itself tries a 500 again, after a pause.
const REFUSED = fails(401);

/** The morning's episode, with its second piece of speech hanging. */
async function startHanging() {
  const world = await startStudio();
  await seedPodcast(world, ["Ants", "Bees"]);
  world.model.speaks(null, hangs());
  world.clock.set(world.instant(MORNING));
  await eventually(world, () => expect(spoken(world.model)).toHaveLength(2));
  await eventually(world, () => expect(world.ana.last.text).toContain("Speaking"));

  return world;
}

describe("while a call hangs", () => {
  test("Cancel ends it, and Resume repeats only that piece", async () => {
    const world = await startHanging();
    const { ana, model } = world;
    await ana.press("Cancel");
    expect(ana.last.text).toContain("Cancelled at the speech stage");

    await world.restart("2027-03-11T09:00");
    expect(audiosOf(ana)).toEqual([]);

    await ana.press("Resume");
    expect(spoken(model)).toEqual([ANTS, BEES, BEES]);
    expect(scripted(model)).toEqual(["Ants", "Bees"]);
    expect(ana.messages.slice(2)).toEqual([audiosOf(ana)[0]]);
  });

  test("Cancel and Delete leave no file", async () => {
    const world = await startHanging();
    await world.ana.press("Cancel");
    await world.ana.press("Delete");

    expect(world.ana.last.text).toContain("Deleted");
    expect(audioFiles(world)).toEqual([]);
  });

  test("a restart does not wait for it, and goes on from there", async () => {
    const world = await startHanging();
    await world.restart();

    expect(spoken(world.model)).toEqual([ANTS, BEES, BEES]);
    expect(audiosOf(world.ana)).toHaveLength(1);
  });

  test("/forget ends it and leaves no file", async () => {
    const world = await startHanging();
    world.ana.raw.say("/forget");
    await eventually(world, () => expect(world.ana.buttons).toContain("Erase everything"));
    await world.ana.press("Erase everything");

    expect(audioFiles(world)).toEqual([]);
    expect(audiosOf(world.ana)).toEqual([]);
  });
});

describe("a failure names its stage, and Retry goes on from it", () => {
  async function retryAt(stage, { ana }, mend = () => {}) {
    expect(ana.last.text).toContain(`Failed at the ${stage} stage`);
    mend();
    await ana.press("Retry");

    expect(audiosOf(ana)).toHaveLength(1);
    expect(ana.texts.filter((text) => /Failed at|⏳|on its way/.test(text))).toEqual([]);
  }

  test("source", async () => {
    const world = await startStudio();
    await world.ana.say(pageOf(0));
    await world.ana.press(LISTEN);

    await retryAt("source", world, () => world.web.article(pageOf(0), { title: "Ants" }));
    expect(titlesHeard(world.ana)).toEqual(["Ants"]);
  });

  test("source, where Listen tries a page that failed earlier", async () => {
    const world = await startStudio();
    await world.ana.say(pageOf(0));
    world.web.article(pageOf(0), { title: "Ants" });
    await world.ana.press(LISTEN);

    expect(titlesHeard(world.ana)).toEqual(["Ants"]);
  });

  test("transcription", async () => {
    const world = await startStudio();
    const body = readFileSync(generate(join(newFolder(), "talk.mp3"), "sine=d=1"));
    world.web.serve(pageOf(0), { headers: { "content-type": "audio/mpeg" }, body });
    await seedPodcast(world, [null]);
    world.model.hears(fails(400), "Welcome.");
    await world.passUntil(MORNING);

    await retryAt("transcription", world);
  });

  test("script", async () => {
    const world = await startStudio();
    await world.ana.say("/note Ants");
    world.model.script(REFUSED);
    await world.ana.press(LISTEN);

    await retryAt("script", world);
    expect(spoken(world.model)).toEqual([ANTS]);
  });

  test("speech", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants", "Bees"]);
    world.model.speaks(null, REFUSED);
    await runNow(world);

    await retryAt("speech", world);
    expect(spoken(world.model)).toEqual([ANTS, BEES, BEES]);
    expect(scripted(world.model)).toEqual(["Ants", "Bees"]);
  });

  test("assembly", async () => {
    const world = await startStudio();
    let reinstall;
    world.model.speaks(() => {
      reinstall = installOnly();
    });
    await listenTo(world.ana, "Ants");

    await retryAt("assembly", world, reinstall);
    expect(spoken(world.model)).toEqual([ANTS]);
  });

  test("assembly, where a piece that is not audio is spoken again", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants", "Bees"]);
    world.model.speaks(null, () => writeFileSync(audioFiles(world)[0], "Please sign in."));
    await runNow(world);

    await retryAt("assembly", world);
    expect(spoken(world.model)).toEqual([ANTS, BEES, ANTS]);
  });
});

describe("a scheduled episode", () => {
  test("gets past a fault by itself", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants"]);
    world.model.speaks(REFUSED);
    await world.passUntil(MORNING);
    expect(world.ana.last.text).toContain("tried again");

    await world.pass({ minutes: 1 });
    expect(world.transcript()).toMatch(/tried again.*Speaking/s);
    expect(world.ana.messages.slice(2)).toEqual([audiosOf(world.ana)[0]]);
  });

  test("tries three more times, and then says so aloud, once", async () => {
    const world = await startStudio();
    await seedPodcast(world, ["Ants"]);
    world.model.onSpeech = () => REFUSED;
    await world.passUntil("2027-03-11T09:00");

    expect(spoken(world.model)).toHaveLength(4);
    expect(world.ana.messages.slice(2)).toMatchObject([
      { text: expect.stringContaining("Failed at the speech stage"), silent: false },
    ]);

    world.model.onSpeech = () => undefined;
    await openEpisode(world.ana);
    await world.ana.press("Retry");
    expect(audiosOf(world.ana)).toHaveLength(1);
    expect(world.ana.texts.filter((text) => text.includes("Failed at"))).toEqual([]);
  });
});

test("speech counts toward the daily cap, and the next day's Retry pays only for the rest", async () => {
  const world = await withoutChatModel(await startStudio({ env: { DAILY_TOKEN_CAP: "10" } }));
  await seedPodcast(world, ["Ants", "Bees"]);
  await world.passUntil(MORNING);

  expect(world.ana.last.text).toMatch(/speech stage.*DAILY_TOKEN_CAP/);
  expect(world.sql("select tokens from usage")).toEqual([{ tokens: spoken(world.model)[0].length }]);

  await world.passUntil("2027-03-12T07:00");
  await world.ana.press("Retry");
  expect(spoken(world.model)).toEqual(["Ants.\nAll about Ants.", "Bees.\nAll about Bees."]);
  expect(audiosOf(world.ana)).toHaveLength(1);
});
