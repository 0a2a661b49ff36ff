import { expect, test } from "vitest";
import { startWorld } from "../../support/world.ts";

const URL = "https://blog.test/bees";

async function startWithPage(options) {
  const world = await startWorld(options);
  world.web.article(URL, { title: "Bees", text: "They dance to give directions." });

  return world;
}

test.each([`Bees and their dances\n${URL}`, `check this out, great for Dana ${URL}`])(
  "%j is saved and read",
  async (text) => {
    const { ana, sql } = await startWithPage();

    await ana.say(text);

    expect(sql("select text, title from notes")).toEqual([{ text, title: "Bees" }]);
  },
);

test("a link sent while a form asks for something else is saved", async () => {
  const { ana, sql } = await startWithPage();

  await ana.say("/new");
  await ana.press("Feeds");
  await ana.say(URL);

  expect(sql("select title from notes")).toEqual([{ title: "Bees" }]);
});

test("a redirect to a page that is saved makes no second note, and brings its tags along", async () => {
  const { ana, web, sql } = await startWithPage();
  web.redirect("https://blog.test/r", URL, 301);

  await ana.say(URL);
  await ana.say("https://blog.test/r #nature");

  expect(sql("select url, tags from notes")).toEqual([{ url: URL, tags: '["nature"]' }]);
  expect(ana.last.text).toContain("Bees");
});

test("a poll that finds nothing says how many feeds are failing", async () => {
  const { ana, web } = await startWorld();
  web.feed("https://blog.test/feed", { title: "Blog", items: [] });
  await ana.say("/subscribe blog.test/feed");
  web.serve("https://blog.test/feed", { status: 500 });
  await ana.press("Refresh");

  await ana.say("/schedules");
  await ana.press("1");
  await ana.press("Run now");

  expect(ana.last.text).toContain("1 of 1 feed failed");
});

test("one unreadable date in an import costs only that date", async () => {
  const { ana, sql } = await startWorld();
  const rows = [
    "title,url,time_added,tags,status",
    "A,https://a.test/1,1700000000,,unread",
    "B,https://a.test/2,x,,unread",
  ];

  await ana.sendMedia("document", { name: "pocket.csv", bytes: Buffer.from(rows.join("\n")) });

  expect(sql("select title from notes")).toEqual([{ title: "A" }, { title: "B" }]);
  expect(ana.last.text).toContain("The date on line 3");
});
