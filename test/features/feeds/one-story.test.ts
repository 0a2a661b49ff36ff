import { describe, expect, test } from "vitest";
import { openSchedule, runNow } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { blogOn, headlinesOf, newsOn, startSubscribed, titlesOf } from "../../support/stories.ts";
import { startWorld } from "../../support/world.ts";

const BEES = "https://blog.test/bees";

describe("one note and one mention", () => {
  test.each([
    ["before its blog", "0 14 * * *"],
    ["at the same moment as its blog", "0 16 * * *"],
    ["after its blog", "0 18 * * *"],
  ])("for a story that an aggregator brings %s, with other tracking", async (_, cron) => {
    const { world, ana, blog, web } = await startSubscribed();
    await seedSchedule(world, { jobType: "hacker_news", cron });
    blog.publish({ title: "Bees", url: `${BEES}?utm_source=rss&utm_medium=feed` });
    web.hackerNews({ top: [{ id: 1, title: "Bees", url: `${BEES}?ref=hn&fbclid=abc` }] });
    await world.pass({ hours: 9 });

    expect(titlesOf(world)).toEqual(["Bees"]);
    expect(headlinesOf(ana)).toEqual([["Bees"]]);
  });

  test.each([
    ["another spelling", "http://www.blog.test/bees/#comments"],
    ["a short link", "https://short.test/x"],
  ])("for a story that a second feed brings in the same poll by %s", async (_, url) => {
    const { world, ana, blog, web } = await startSubscribed();
    const other = blogOn(world, "other.test", "Other");
    await ana.say(`/subscribe ${other.feedUrl}`);
    blog.publish("Bees");
    other.publish({ title: "Look at this", url });
    web.redirect(url, BEES);
    await world.pass({ hours: 8 });

    expect(titlesOf(world)).toEqual(["Bees"]);
    expect(headlinesOf(ana)).toEqual([["Bees"]]);
  });

  test("a link that the user saved is not brought by a feed", async () => {
    const { world, ana, blog } = await startSubscribed();
    blog.publish("Bees", "Wasps");
    await ana.say(BEES);
    await world.pass({ hours: 4 });

    expect(titlesOf(world)).toEqual(["Bees", "Wasps"]);
    expect(headlinesOf(ana)).toEqual([["Wasps"]]);
  });

  test("a link that a feed brought is already saved when the user sends it", async () => {
    const { world, ana, blog } = await startSubscribed();
    blog.publish("Bees");
    await world.pass({ hours: 4 });
    await ana.say(BEES);

    expect(ana.last.text).toContain("Already saved");
    expect(titlesOf(world)).toEqual(["Bees"]);
  });

  test("a story does not return after its note is purged", async () => {
    const world = await startWorld();
    const { ana } = world;
    newsOn(world, ["Bees"]);
    await seedSchedule(world, { jobType: "hacker_news", cron: "0 8 1 1 *" });
    await runNow(world);
    await ana.press("1");
    await ana.press("Delete");
    await world.jumpTo("2027-04-12T12:00");
    await world.pass({ days: 1 });
    expect(titlesOf(world)).toEqual([]);

    expect(await runNow(world)).toContain("Nothing new.");

    await ana.press("Force run");
    expect(ana.last.text).toMatch(/1\. Bees .*seen before/);
    expect(titlesOf(world)).toEqual([]);

    await ana.say("https://news.test/bees");
    expect(titlesOf(world)).toEqual(["Bees"]);
  });
});

describe("different stories stay apart", () => {
  test("when only their query differs", async () => {
    const { world, blog } = await startSubscribed();
    blog.publish(
      { title: "Bees", url: "https://blog.test/?p=1" },
      { title: "Wasps", url: "https://blog.test/?p=2" },
    );
    await world.pass({ hours: 4 });

    expect(titlesOf(world)).toEqual(["Bees", "Wasps"]);
  });

  test.each(["https://blog.test/login", "https://blog.test/members-only"])(
    "when both lead to the wall at %s",
    async (wall) => {
      const { world, ana, blog, web } = await startSubscribed();
      blog.publish("Bees", "Wasps");
      web.article(wall, { title: "Please sign in" });
      web.redirect(BEES, wall);
      web.redirect("https://blog.test/wasps", wall);
      await world.pass({ hours: 4 });

      expect(headlinesOf(ana)).toEqual([["Bees", "Wasps"]]);
    },
  );

  test("when a site gives every post the same canonical address", async () => {
    const { world, ana, blog, web } = await startSubscribed();
    blog.publish("Bees", "Wasps");
    for (const { title, url } of blog.items) {
      const head = `<title>${title}</title><link rel="canonical" href="https://blog.test/blog">`;
      web.serve(url, `<html><head>${head}</head><body><article><p>On ${title}.</p></article></body></html>`);
    }
    await world.pass({ hours: 4 });

    expect(headlinesOf(ana)).toEqual([["Bees", "Wasps"]]);
  });

  test("when they are in two chats", async () => {
    const world = await startWorld();
    newsOn(world, ["Bees"]);
    await world.bo.say("https://news.test/bees");
    await seedSchedule(world, { jobType: "hacker_news" });
    await runNow(world);

    expect(headlinesOf(world.ana)).toEqual([["Bees"]]);
    expect(headlinesOf(world.bo)).toEqual([]);
  });
});

describe("mentioned again without a second note", () => {
  test("by Force run, whose number opens the first note", async () => {
    const world = await startWorld();
    const { ana } = world;
    newsOn(world, ["Bees"]);
    await seedSchedule(world, { jobType: "hacker_news" });
    await runNow(world);
    await world.pass({ seconds: 5 });
    await openSchedule(ana);
    await ana.press("Force run");

    expect(headlinesOf(ana)).toEqual([["Bees"], ["Bees"]]);
    expect(titlesOf(world)).toEqual(["Bees"]);

    await ana.press("1");
    expect(ana.last.text).toContain("All about Bees.");
  });

  test.each(["https://news.test/bees", "https://short.test/x"])(
    "by onlyNew: false, for a saved story that is listed as %s",
    async (url) => {
      const world = await startWorld();
      newsOn(world, ["Bees"]);
      world.web.redirect("https://short.test/x", "https://news.test/bees");
      await world.ana.say("https://news.test/bees");
      await seedSchedule(world, { jobType: "url_list", config: { urls: [url], onlyNew: false } });
      await world.passUntil("2027-03-12T08:01");

      expect(headlinesOf(world.ana)).toEqual([["Bees"], ["Bees"]]);
      expect(titlesOf(world)).toEqual(["Bees"]);
    },
  );
});
