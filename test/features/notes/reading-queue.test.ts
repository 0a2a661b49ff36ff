import { describe, expect, test } from "vitest";
import { calls, fails, says } from "../../stand-ins/openai.ts";
import { startAssistant } from "../../support/assistant.ts";
import { found, listed, queued, saveArticle, startEmbedding } from "../../support/reading.ts";
import { dataOf, runNow } from "../../support/schedules.ts";
import { numbered, seedNotes, seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

/** An hour apart, oldest first. */
async function saveAll(world, ...titles) {
  for (const title of titles) {
    await saveArticle(world, title);
    await world.pass({ hours: 1 });
  }
}

async function read(world, title) {
  await saveArticle(world, title);
  await world.ana.press("Mark read");
}

describe("the order", () => {
  test("an empty queue says how to fill it", async () => {
    const { ana } = await startWorld();
    await ana.say("/note No link here");
    await ana.say("/queue");

    expect(ana.last.text).toMatch(/Nothing to read.*link.*\/subscribe/);
  });

  test("with nothing read yet, the newest come first, each a link", async () => {
    const world = await startWorld();
    await saveAll(world, "Tax returns", "Night trains");
    const url = await saveArticle(world, "Sourdough");

    expect(await queued(world.ana)).toEqual(["Sourdough", "Night trains", "Tax returns"]);
    expect(world.ana.last.text).toContain("3 unread");
    expect(world.ana.last.entities).toContainEqual(expect.objectContaining({ type: "text_link", url }));
  });

  test("with no model, what shares words with a recent read goes before what is newer", async () => {
    const world = await startWorld();
    await saveAll(world, "Sourdough in winter", "Tax returns", "Night trains");
    await read(world, "Feeding a sourdough starter");

    expect(await queued(world.ana)).toEqual(["Sourdough in winter", "Night trains", "Tax returns"]);
  });

  test("a word such as “with” is no likeness", async () => {
    const world = await startWorld();
    await saveAll(world, "Coping with taxes");
    await world.pass({ days: 14 });
    await saveAll(world, "Night trains");
    await read(world, "Baking with rye");

    expect(await queued(world.ana)).toEqual(["Night trains", "Coping with taxes"]);
  });

  test("Chinese titles are alike by their words too", async () => {
    const world = await startWorld();
    await saveAll(world, "家庭咖啡入门", "夜行列车");
    await read(world, "手冲的咖啡");

    expect(await queued(world.ana)).toEqual(["家庭咖啡入门", "夜行列车"]);
  });

  test("with embeddings, likeness needs no shared word, and age decides among the alike", async () => {
    const { world, ana } = await startEmbedding();
    await saveAll(world, "Compost basics", "Planting tulips", "Banjo rolls", "Night trains");
    await read(world, "A small garden");

    expect(await queued(ana)).toEqual(["Planting tulips", "Compost basics", "Night trains", "Banjo rolls"]);
  });

  test("while the embedding model fails, words still rank", async () => {
    const { world, ana, model } = await startEmbedding();
    model.onEmbed = () => fails(400);
    await saveAll(world, "Sourdough in winter", "Night trains");
    await read(world, "Feeding a sourdough starter");

    expect(await queued(ana)).toEqual(["Sourdough in winter", "Night trains"]);
  });

  test("what another chat saves and reads does not count", async () => {
    const { world, ana } = await startEmbedding();
    await saveAll(world, "Compost basics", "Night trains");
    await saveArticle(world, "Planting tulips", undefined, world.bo);
    await saveArticle(world, "A small garden", undefined, world.bo);
    await world.bo.press("Mark read");

    expect(await queued(ana)).toEqual(["Night trains", "Compost basics"]);
    expect(await queued(world.bo)).toEqual(["Planting tulips"]);
  });
});

describe("the buttons", () => {
  test("Read redraws the same message, and the next queue leads with what is like it", async () => {
    const world = await startWorld();
    const { ana } = world;
    await saveAll(world, "Sourdough in winter", "Night trains", "Sourdough starters");
    await ana.say("/queue");
    const count = ana.messages.length;

    await ana.press("1 Read");

    expect(ana.last.text).toMatch(/2 unread\n\n1\. Sourdough starters · read\n\n2\. Night trains/);
    expect(ana.messages).toHaveLength(count);
    expect(await queued(ana)).toEqual(["Sourdough in winter", "Night trains"]);
    expect(await found(ana, "starters")).toEqual(["Sourdough starters"]);
    expect(ana.last.text).not.toMatch(/unread|archived/);
  });

  test("Later says when it is back, and then it is", async () => {
    const world = await startWorld();
    const { ana } = world;
    await saveAll(world, "Tax returns", "Night trains");
    await ana.say("/queue");

    await ana.press("1 Later");
    expect(ana.toasts.at(-1)).toContain("Sat 13 Mar");
    expect(ana.last.text).toContain("1. Night trains · later");

    await world.passUntil("2027-03-12T23:00");
    expect(await queued(ana)).toEqual(["Tax returns"]);

    await world.passUntil("2027-03-13T07:00");
    expect(await queued(ana)).toEqual(["Night trains", "Tax returns"]);
  });

  test("Archive keeps the note, and is no sign of interest", async () => {
    const world = await startWorld();
    const { ana } = world;
    await saveAll(world, "Sourdough in winter", "Night trains", "Sourdough starters");
    await ana.say("/queue");

    await ana.press("1 Archive");

    expect(await queued(ana)).toEqual(["Night trains", "Sourdough in winter"]);
    await ana.say("/search starters");
    expect(ana.last.text).toMatch(/Sourdough starters.*archived/);
  });

  test("a button delivered twice takes out one link", async () => {
    const world = await startWorld();
    const { ana } = world;
    await saveAll(world, "Tax returns", "Night trains");
    await ana.say("/queue");
    const data = dataOf(ana.last, "1 Read");

    await ana.pressData(data);
    await ana.pressData(data);

    expect(await queued(ana)).toEqual(["Tax returns"]);
  });

  test("a long queue shows five under fixed numbers, and the next ones when those are dealt with", async () => {
    const world = await startWorld();
    const { ana } = world;
    await seedNotes(
      world,
      numbered(7, (n) => [`2027-03-0${n}T10:00`, `https://example.com/${n}`]),
    );
    await ana.say("/queue");
    expect(ana.last.text).toContain("7 unread");

    for (const number of [1, 2, 3, 4, 5]) await ana.press(`${number} Archive`);

    expect(listed(ana.last)).toEqual([2, 1].map((n) => `https://example.com/${n}`));
  });
});

test("the digest's Reading Queue has the same order, without what was put off", async () => {
  const world = await startWorld();
  const { ana } = world;
  await seedSchedule(world);
  await saveAll(world, "Sourdough in winter", "Tax returns", "Night trains", "Old maps", "Bees");
  await read(world, "Feeding a sourdough starter");
  await ana.say("/queue");
  await ana.press("2 Later");

  const [, queue] = (await runNow(world)).split("Reading Queue\n");

  expect(queue.split("\n")).toEqual(
    ["Sourdough in winter", "Old maps", "Night trains"].map((title) => expect.stringContaining(title)),
  );
});

describe("the reading_queue tool", () => {
  test("the model and the user get the same ranking, and the buttons work", async () => {
    const { world, ana, ask, toolResult } = await startEmbedding();
    await saveAll(world, "Compost basics", "Night trains");
    await read(world, "A small garden");

    await ask("What should I read next?", calls("reading_queue"), says("Start with the compost."));

    expect(toolResult()).toMatchObject({
      total: 2,
      notes: ["Compost basics", "Night trains"].map((title) => ({ text: expect.stringContaining(title) })),
    });
    expect(ana.texts.join("\n")).toContain("Start with the compost.");

    const card = ana.messages.findLast(({ text }) => text.includes("Reading Queue"));
    expect(listed(card)).toEqual(["Compost basics", "Night trains"]);

    await ana.press("1 Read");
    expect(await queued(ana)).toEqual(["Night trains"]);
  });

  test("asked for one thing to read, it shows one", async () => {
    const { world, ana, ask } = await startAssistant();
    await saveAll(world, "Tax returns", "Night trains");

    await ask("Give me just one thing to read", calls("reading_queue", { limit: 1 }), says("Here."));

    expect(listed(ana.messages.findLast(({ text }) => text.includes("Reading Queue")))).toEqual([
      "Night trains",
    ]);
  });
});
