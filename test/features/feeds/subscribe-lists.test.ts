import { expect, test } from "vitest";
import { addressesIn } from "../../../src/language/index.ts";
import { blogOn } from "../../support/stories.ts";
import { startWorld } from "../../support/world.ts";

const namesOf = (world) => world.sql("select name from feeds order by id").map(({ name }) => name);

test.each([
  ["a.test, b.test and @c", ["a.test", "b.test", "@c"]],
  ["a.test/1,b.test/2;https://c.test", ["a.test/1", "b.test/2", "https://c.test"]],
  ["1. https://a.test\n- https://b.test", ["https://a.test", "https://b.test"]],
  ["a.test/feed?tags=node.js,vue.js", ["a.test/feed?tags=node.js,vue.js"]],
  ["a.test/rss/1,2,news.xml", ["a.test/rss/1,2,news.xml"]],
])("%j lists %j", (text, addresses) => {
  expect(addressesIn(text)).toEqual(addresses);
});

test.each(["/subscribe https://a.test/feed.xml b.test", "subscribe to a.test and b.test."])(
  "“%s” follows both",
  async (text) => {
    const world = await startWorld();
    for (const name of ["a", "b"]) {
      blogOn(world, `${name}.test`, name);
      world.web.article(`https://${name}.test/`, { title: name });
    }
    await world.ana.say(text);

    expect(namesOf(world)).toEqual(["a", "b"]);
  },
);

test("each address that fails is named, and the rest are followed", async () => {
  const world = await startWorld();
  await world.ana.say(`/subscribe blog.test/missing ftp://old.test oops ${blogOn(world).feedUrl}`);

  expect(world.ana.texts).toEqual([
    expect.stringContaining("I left out “oops”"),
    expect.stringContaining("Not subscribed to blog.test/missing."),
    expect.stringContaining("Not subscribed to ftp://old.test."),
    expect.stringContaining("Subscribed: Blog"),
  ]);
});

test.each(["@bees", "youtube.com/@bees", "m.youtube.com/@bees?si=x", "short.test/bees"])(
  "the channel at %s is found behind YouTube's consent page",
  async (address) => {
    const world = await startWorld();
    const { web } = world;
    web.youtubeChannel("@bees", "UCbees");
    web.redirect("https://short.test/bees", "https://www.youtube.com/@bees");
    web.feed("https://www.youtube.com/feeds/videos.xml?channel_id=UCbees", { title: "Bee TV", items: [] });
    await world.ana.say(`/subscribe ${address}`);

    expect(namesOf(world)).toEqual(["Bee TV"]);
  },
);
