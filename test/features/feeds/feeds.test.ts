import { describe, expect, test } from "vitest";
import { calls, says } from "../../stand-ins/openai.ts";
import { schedule } from "../../support/assistant.ts";
import { digestsOf } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import {
  blogOn,
  filing,
  headlinesOf,
  listsOf,
  openFeed,
  startSubscribed,
  titlesOf,
} from "../../support/stories.ts";
import { ANA, startWorld } from "../../support/world.ts";

const timings = (world) => world.sql("select timing from schedules").map(({ timing }) => JSON.parse(timing));

describe("/subscribe", () => {
  test("a feed gets one receipt, a poll every four hours and no flood of old posts", async () => {
    const { world, ana } = await startSubscribed();
    await world.pass({ hours: 9 });

    expect(ana.texts).toEqual([expect.stringContaining("✅ Subscribed: Blog")]);
    expect(ana.last.text).toContain("next today 16:00");
    expect(timings(world)).toEqual([{ kind: "cron", cron: "0 */4 * * *" }]);
    expect(titlesOf(world)).toEqual([]);
  });

  test.each([
    ["names its feed", '<link rel="alternate" type="application/rss+xml" href="/odd/path">', "/odd/path"],
    ["keeps its feed in the usual place", "", "/feed.xml"],
  ])("a site that %s", async (_, head, path) => {
    const { ana, web } = await startWorld();
    web.serve("https://site.test/", `<html><head>${head}</head><body>Hello</body></html>`);
    web.feed(`https://site.test${path}`, { title: "Site", items: [] });
    await ana.say("/subscribe site.test");

    expect(ana.texts).toEqual([expect.stringContaining("✅ Subscribed: Site")]);
  });

  test.each(["https://www.youtube.com/channel/UCbees", "https://www.youtube.com/@bees", "@bees"])(
    "the YouTube channel %s brings its videos with their transcripts",
    async (address) => {
      const world = await startWorld();
      const { ana, web } = world;
      const feedUrl = "https://www.youtube.com/feeds/videos.xml?channel_id=UCbees";
      web.serve("https://www.youtube.com/@bees", '<html><script>x={"externalId":"UCbees"}</script></html>');
      web.feed(feedUrl, { title: "Bee TV", items: [] });
      await ana.say(`/subscribe ${address}`);

      web.youtube("abcdefghijk", { title: "Hives", transcript: "Mind the queen." });
      web.feed(feedUrl, { items: [{ title: "Hives", url: "https://www.youtube.com/watch?v=abcdefghijk" }] });
      await world.pass({ hours: 4 });

      expect(ana.last.text).toContain("1. Hives · Bee TV");
      expect(world.sql("select content from notes")).toEqual([{ content: "Mind the queen." }]);
    },
  );

  test("with no address it asks for one", async () => {
    const world = await startWorld();
    await world.ana.say("/subscribe");
    await world.ana.say(blogOn(world).feedUrl);

    expect(world.ana.last.text).toContain("✅ Subscribed: Blog");
  });

  test.each([
    ["my favourite blog", "not a web address"],
    ["plain.test", "no feed there"],
    ["https://plain.test/missing", "404"],
  ])("“%s” is refused with the reason, and leaves nothing behind", async (typed, reason) => {
    const world = await startWorld();
    world.web.article("https://plain.test/", { title: "Plain" });
    await world.ana.say(`/subscribe ${typed}`);
    expect(world.ana.texts).toEqual([expect.stringContaining(reason)]);

    await world.ana.say("/feeds");
    expect(world.ana.last.text).toContain("No feeds yet");
    expect(timings(world)).toEqual([]);
  });

  test.each(["https://blog.test/feed.xml", "blog.test"])("%s a second time is one feed", async (typed) => {
    const { ana, web } = await startSubscribed();
    web.article("https://blog.test/", { title: "Home" });
    await ana.say(`/subscribe ${typed}`);
    expect(ana.last.text).toContain("Already subscribed: Blog");

    await ana.say("/feeds");
    expect(ana.last.text).toContain("1 feed\n");
  });
});

describe("new posts", () => {
  test("all feeds share one message that names each source, and each note has the full text", async () => {
    const { world, ana, blog } = await startSubscribed();
    const other = blogOn(world, "other.test", "Other");
    await ana.say(`/subscribe ${other.feedUrl}`);
    blog.publish({ title: "Bees", text: "A teaser." });
    other.publish("Wasps");
    await world.pass({ hours: 4 });

    expect(listsOf(ana).map(({ text }) => text)).toEqual([
      "📡 Feeds · 2 stories\n\n1. Bees · Blog\nA teaser.\n\n2. Wasps · Other",
    ]);
    expect(timings(world)).toHaveLength(1);

    await ana.say("/search about bees");
    expect(ana.last.text).toContain("1. Bees");
  });

  test("the model's summary stands under the headline", async () => {
    const { world, ana, blog, model } = await startSubscribed({ withModel: true });
    model.script(filing("They dance."));
    blog.publish("Bees");
    await world.pass({ hours: 4 });

    expect(ana.last.text).toContain("1. Bees · Blog\nThey dance.");
  });

  test("a post whose page is down keeps the feed's text, with Retry", async () => {
    const { world, ana, blog, web } = await startSubscribed();
    blog.publish({ title: "Bees", text: "A teaser." });
    web.serve("https://blog.test/bees", { status: 500 });
    await world.pass({ hours: 4 });
    await ana.press("1");

    expect(ana.last.text).toContain("A teaser.");
    expect(ana.buttons).toContain("Retry");
  });

  test("hostile titles and links cannot break the message or forge a line", async () => {
    const { world, ana, blog, web } = await startSubscribed();
    web.feed(blog.feedUrl, {
      items: [
        { title: "Ana <ana@example.com> & *co*", url: "https://blog.test/1" },
        { title: "Two\n9. Forged", url: "javascript:alert(1)" },
        { title: "🐝".repeat(3000), url: `https://blog.test/${"x".repeat(5000)}` },
      ],
    });
    await world.pass({ hours: 4 });

    expect(headlinesOf(ana)).toEqual([
      ["Ana <ana@example.com> & *co*", "Two 9. Forged", expect.stringMatching(/^(🐝){10,100}…$/u)],
    ]);
    expect(JSON.stringify(ana.last.entities)).not.toContain("javascript:");
  });

  test("two chats with the same feed each get the post, and keep their own settings", async () => {
    const { world, ana, blog } = await startSubscribed();
    await world.bo.say(`/subscribe ${blog.feedUrl}`);
    blog.publish("Bees");
    await world.pass({ hours: 4 });
    await ana.press("Remove");
    blog.publish("Wasps");
    await world.pass({ hours: 4 });

    expect(headlinesOf(ana)).toEqual([["Bees"]]);
    expect(headlinesOf(world.bo)).toEqual([["Bees"], ["Wasps"]]);
  });

  test("posts go to the topic where their feed was subscribed", async () => {
    const world = await startWorld();
    const topic = (topicId) => world.chat({ user: ANA, id: -500, type: "supergroup", topicId });
    const [garden, kitchen] = [topic(10), topic(20)];
    const [bees, food] = [blogOn(world), blogOn(world, "food.test", "Food")];
    await garden.say(`/subscribe ${bees.feedUrl}`);
    await kitchen.say(`/subscribe ${food.feedUrl}`);
    bees.publish("Bees");
    food.publish("Soup");
    await world.pass({ hours: 4 });

    expect([headlinesOf(garden), headlinesOf(kitchen)]).toEqual([[["Bees"]], [["Soup"]]]);
  });
});

describe("/feeds", () => {
  test("Refresh brings what is new now, and says when nothing is", async () => {
    const { world, ana, blog } = await startSubscribed();
    blog.publish("Bees");
    await ana.press("Refresh");
    expect(headlinesOf(ana)).toEqual([["Bees"]]);

    await world.pass({ seconds: 5 });
    await ana.press("Refresh");
    expect(ana.last.text).toBe("Blog\nNothing new.");
  });

  test("a refresh that fails does not claim that nothing is new", async () => {
    const { ana, blog, web } = await startSubscribed();
    web.serve(blog.feedUrl, { status: 500 });
    await ana.press("Refresh");

    expect(ana.last.text).toContain("500");
    expect(ana.last.text).not.toContain("Nothing new");
  });

  test("Filter keeps and drops whole words, and “none” clears it for later posts", async () => {
    const { world, ana, blog } = await startSubscribed();
    await ana.press("Filter");
    await ana.say("rust, -crypto");
    expect(ana.last.text).toContain("Only with: rust\nNever with: crypto");

    blog.publish("Rust 2.0", "On trust", "Rust for crypto");
    await world.pass({ hours: 4 });
    expect(headlinesOf(ana)).toEqual([["Rust 2.0"]]);

    await openFeed(ana);
    await ana.press("Filter");
    await ana.say("none");
    blog.publish("Bees");
    await world.pass({ hours: 4 });
    expect(headlinesOf(ana)).toEqual([["Rust 2.0"], ["Bees"]]);
  });

  test("a paused feed is not fetched until it is resumed", async () => {
    const { world, ana, blog } = await startSubscribed();
    await ana.press("Pause");
    blog.publish("Bees");
    await world.pass({ hours: 4 });
    await ana.say("/feeds");
    expect(ana.last.text).toContain("1. Blog · ⏸ paused");
    expect(blog.polls()).toHaveLength(1);

    await ana.press("Resume");
    await world.pass({ hours: 4 });
    expect(headlinesOf(ana)).toEqual([["Bees"]]);
  });

  test("a removed feed is not fetched, and Undo brings it back", async () => {
    const { world, ana, blog } = await startSubscribed();
    await ana.press("Remove");
    await world.pass({ hours: 4 });
    expect(blog.polls()).toHaveLength(1);

    await ana.press("Undo");
    blog.publish("Bees");
    await world.pass({ hours: 4 });
    expect(headlinesOf(ana)).toEqual([["Bees"]]);
  });

  test("a feed that waits for the digest is silent, and the digest names its posts", async () => {
    const { world, ana, blog } = await startSubscribed();
    await seedSchedule(world);
    await ana.press("Wait for digest");
    blog.publish("Why Bees Dance");
    await world.passUntil("2027-03-11T08:01");

    expect(listsOf(ana)).toEqual([]);
    expect(digestsOf(ana).map(({ text }) => text)).toEqual([expect.stringContaining("Why Bees Dance")]);
  });
});

describe("in plain words", () => {
  test("“poll my feeds every 2 hours” changes the one poll, with no model", async () => {
    const { world, ana, blog } = await startSubscribed();
    await ana.say("poll my feeds every 2 hours");
    blog.publish("Bees");
    await world.pass({ hours: 2, minutes: 1 });

    expect(timings(world)).toHaveLength(1);
    expect(headlinesOf(ana)).toEqual([["Bees"]]);
  });

  test("“Only posts that mention Rust” is a filter on that feed", async () => {
    const { world, ana, blog, model } = await startSubscribed({ withModel: true });
    model.fallback = says("OK");
    model.script(calls("manage_feed", { action: "change", id: 1, include: ["Rust"] }));
    await ana.say("Only posts that mention Rust");

    // The model has to be told which feed is meant.
    expect(model.requests[0].messages.at(-3).content).toContain('feed {"id":1');
    expect(ana.last.text).toContain("Only with: Rust");

    blog.publish("Go 2", { title: "Release notes", text: "Now in Rust." });
    await world.pass({ hours: 4 });
    expect(headlinesOf(ana)).toEqual([["Release notes"]]);
  });

  test("“One summary of all my feeds a day” is one message a day", async () => {
    const { world, ana, blog, model } = await startSubscribed({ withModel: true });
    const other = blogOn(world, "other.test", "Other");
    await ana.say(`/subscribe ${other.feedUrl}`);
    model.fallback = says("OK");
    model.script(schedule({ action: "upsert", jobType: "rss_poll", preset: "daily" }));
    await ana.say("One summary of all my feeds a day");
    await ana.press("Change");

    blog.publish("Bees");
    await world.pass({ hours: 6 });
    other.publish("Wasps");
    await world.passUntil("2027-03-11T21:00");

    expect(headlinesOf(ana)).toEqual([["Bees", "Wasps"]]);
    expect(timings(world)).toEqual([{ kind: "preset", preset: "daily" }]);
  });
});
