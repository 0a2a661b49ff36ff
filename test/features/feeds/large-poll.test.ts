import { describe, expect, test } from "vitest";
import { numbered } from "../../support/seed.ts";
import { listsOf, startSubscribed, titlesOf } from "../../support/stories.ts";

const TITLES = numbered(20, (n) => `Post ${n}`);

/** A poll of twenty stories, whose commits fail from the last story on. */
async function startBrokenPoll() {
  const started = await startSubscribed();
  const { world, blog } = started;
  const sqlite = world.core.db.$client;

  sqlite.exec(`create temp trigger broken before insert on notes when new.title = 'Post 20'
    begin select raise(abort, 'broken'); end`);
  blog.publish(...TITLES);
  await world.pass({ hours: 4 });

  return { ...started, mend: () => sqlite.exec("drop trigger broken") };
}

test("a story whose page cannot be read is found by what its feed said", async () => {
  const { world, ana, blog, web } = await startSubscribed();
  const text = `${"Bees hum. ".repeat(50)}They like quince.`;
  const item = `<item><title>Bees</title><link>https://blog.test/gone</link><description>${text}</description></item>`;
  web.serve(blog.feedUrl, `<rss version="2.0"><channel><title>Blog</title>${item}</channel></rss>`);
  await world.pass({ hours: 4 });
  await ana.say("/search quince");

  expect(ana.last.text).toContain("1 found");
  expect(world.sql("select status, listed_text from captures")).toEqual([
    { status: "failed", listed_text: null },
  ]);
});

describe("a poll that stops between two of its commits", () => {
  test("goes on after a restart, and one message lists each story once", async () => {
    const { world, ana } = await startBrokenPoll();
    expect(titlesOf(world).length).toBeGreaterThan(0);
    expect(listsOf(ana)).toEqual([]);

    await world.restart();
    await world.pass({ minutes: 1 });

    expect(titlesOf(world)).toEqual(TITLES);
    expect(listsOf(ana).map(({ text }) => text.match(/Post \d+/g))).toEqual([TITLES]);
  });

  test("lists what it stored if it fails for good, and the next poll brings the rest", async () => {
    const { world, ana, mend } = await startBrokenPoll();
    await world.pass({ minutes: 10 });
    mend();
    await world.pass({ hours: 4 });

    expect(listsOf(ana)).toHaveLength(2);
    expect(listsOf(ana).flatMap(({ text }) => text.match(/Post \d+/g))).toEqual(TITLES);
  });
});
