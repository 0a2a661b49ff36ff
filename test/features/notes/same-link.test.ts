import { expect, test } from "vitest";
import { note, startAssistant } from "../../support/assistant.ts";
import { headlinesOf, startSubscribed } from "../../support/stories.ts";
import { startWorld } from "../../support/world.ts";

const BEES = "https://blog.test/bees";

async function withSavedLink(world) {
  world.web.article(BEES, { title: "Bees" });
  world.web.redirect("https://short.test/x", BEES);
  await world.ana.say(BEES);

  return world;
}

test("a link that is saved again is already saved, and keeps the new words and tags", async () => {
  const { ana, sql } = await withSavedLink(await startWorld());

  for (const text of [
    `read this later ${BEES}`,
    `Read this later ${BEES}`,
    `Bees\n${BEES}?utm_source=share`,
    `/note for Dana ${BEES} #nature`,
    "https://short.test/x the dance is on page 2",
  ]) {
    await ana.say(text);
    expect(ana.last.text).toContain("Already saved");
  }

  expect(sql("select text, tags from notes")).toEqual([
    { text: `${BEES}\nread this later\nfor Dana #nature\nthe dance is on page 2`, tags: '["nature"]' },
  ]);

  await ana.press("Undo");
  expect(sql("select text from notes")).toEqual([{ text: `${BEES}\nread this later\nfor Dana #nature` }]);
});

test("so is one that the model saves", async () => {
  const { world, ana, ask } = await startAssistant();
  await ask(BEES);
  await ask(`keep ${BEES} for Dana`, note({ action: "save", text: `For Dana ${BEES}`, tags: ["nature"] }));

  expect(ana.last.text).toContain("Already saved");
  expect(world.sql("select text, tags from notes")).toEqual([
    { text: `${BEES}\nFor Dana`, tags: '["nature"]' },
  ]);
});

test("a note that names a second link is a note of its own", async () => {
  const { ana, sql } = await withSavedLink(await startWorld());
  await ana.say(`/note compare ${BEES} with https://blog.test/wasps`);

  expect(sql("select id from notes")).toHaveLength(2);
});

test("a note that was given another link answers for that one only", async () => {
  const { ana, sql } = await withSavedLink(await startWorld());
  const wasps = "https://blog.test/wasps";
  await ana.press("Edit");
  for (const link of [wasps, wasps, BEES]) await ana.say(link);

  expect(sql("select url from notes")).toEqual([{ url: wasps }, { url: BEES }]);
});

test("places in one page are saved each by itself, and no feed brings the page", async () => {
  const { world, ana, blog } = await startSubscribed();
  const wasps = "https://blog.test/wasps";
  const links = [`${BEES}#dance`, BEES, `${BEES}#honey`, `${wasps}#nests`];
  blog.publish("Bees", "Wasps");
  for (const link of [...links, ...links]) await ana.say(link);
  await world.pass({ hours: 4 });

  expect(world.sql("select url from notes").map(({ url }) => url)).toEqual(links);
  expect(headlinesOf(ana)).toEqual([]);
});

test("two posts with one headline stay apart behind one sign-in wall", async () => {
  const { world, ana, blog, web } = await startSubscribed();
  blog.publish(...[1, 2].map((week) => ({ title: "Weekly", url: `https://blog.test/${week}` })));
  web.article("https://blog.test/login", { title: "Sign in" });
  for (const week of [1, 2]) web.redirect(`https://blog.test/${week}`, "https://blog.test/login");
  await world.pass({ hours: 4 });

  expect(headlinesOf(ana)).toEqual([["Weekly", "Weekly"]]);
});
