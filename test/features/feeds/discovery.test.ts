import { describe, expect, test } from "vitest";
import { fails, says } from "../../stand-ins/openai.ts";
import { schedule, startAssistant } from "../../support/assistant.ts";
import { openSchedule, runNow, runsOf } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { blogOn, headlinesOf, listsOf, newsOn, openLastRun, titlesOf } from "../../support/stories.ts";
import { startWorld } from "../../support/world.ts";

const STORIES = ["Ants", "Bees", "Crabs", "Deer", "Eels", "Frogs", "Geese"];

async function withSchedule(jobType, config, options) {
  const world = await startWorld(options);
  newsOn(world, STORIES);
  await seedSchedule(world, { jobType, config });

  return { world, ana: world.ana, web: world.web, model: world.model };
}

const configs = (world) => world.sql("select config from schedules").map(({ config }) => JSON.parse(config));

describe("the /new form", () => {
  test.each([
    ["One feed", ["https://blog.test/feed.xml"], { feedUrl: "https://blog.test/feed.xml" }, ["Old post"]],
    [
      "List of links",
      ["https://news.test/ants, https://news.test/bees"],
      { urls: ["https://news.test/ants", "https://news.test/bees"] },
      ["Ants", "Bees"],
    ],
    ["Hacker News", [/^show/], { feed: "show" }, ["Ants", "Bees"]],
    ["GitHub Trending", [/^weekly/, /^Rust/, /^Skip/], { since: "weekly", language: "Rust" }, ["ana/hive"]],
  ])("%s stores only what was answered, and runs", async (title, answers, config, found) => {
    const world = await startWorld();
    const { ana } = world;
    blogOn(world);
    newsOn(world, ["Ants", "Bees"], "show");
    world.web.trending([{ repo: "ana/hive" }], "rust");

    await ana.say("/new");
    await ana.press(title);
    for (const answer of answers) await (answer instanceof RegExp ? ana.press(answer) : ana.say(answer));
    while (ana.buttons.some((label) => label.startsWith("Skip"))) await ana.press(/^Skip/);
    for (const label of [/^Every day/, /^Follow mine/, "Save", "Run now"]) await ana.press(label);

    expect(configs(world)).toEqual([config]);
    expect(headlinesOf(ana)).toEqual([found]);
  });

  test.each(["One feed", "List of links"])("%s refuses what is no address, in plain words", async (title) => {
    const { ana } = await startWorld();
    await ana.say("/new");
    await ana.press(title);
    await ana.say("my blog");

    expect(ana.last.text).toMatch(/^⚠️/);
    expect(ana.last.text).not.toMatch(/Invalid|expected|feedUrl|urls/);
  });
});

describe("the shared settings", () => {
  test("when the top three are seen and the cap is three, the next three come", async () => {
    const { world, ana } = await withSchedule("hacker_news", { maxItemsPerRun: 3 });
    await world.passUntil("2027-03-12T08:01");

    expect(headlinesOf(ana)).toEqual([STORIES.slice(0, 3), STORIES.slice(3, 6)]);
    expect(ana.last.text).toContain("1. Deer · news.test via Hacker News");
  });

  test("words filter before the cap, and the prefix and tags reach the note", async () => {
    const { world, ana } = await withSchedule("hacker_news", {
      maxItemsPerRun: 1,
      include: ["bees", "eels"],
      exclude: ["bees"],
      titlePrefix: "[HN]",
      tags: ["zoo"],
    });
    await runNow(world);
    await ana.press("1");

    expect(titlesOf(world)).toEqual(["[HN] Eels"]);
    expect(ana.last.text).toContain("#zoo");
  });

  test("an unset key follows the plugin's setting, and a set one does not", async () => {
    const { world, ana } = await withSchedule("hacker_news", { titlePrefix: "Mine:" });
    await ana.say("/plugins");
    await ana.press(/Hacker News/);
    await ana.press(/Stories each run/);
    await ana.say("2");
    await ana.press(/Title prefix/);
    await ana.say("Theirs:");
    await runNow(world);

    expect(headlinesOf(ana)).toEqual([["Mine: Ants", "Mine: Bees"]]);
    expect(configs(world)).toEqual([{ titlePrefix: "Mine:" }]);
  });

  test("a pinned source reads the page instead of the one that fits", async () => {
    const url = "https://news.test/raw";
    const { world, web } = await withSchedule("url_list", { urls: [url], source: "article" });
    web.serve(url, {
      headers: { "content-type": "text/plain" },
      body: "<html><head><title>Raw</title></head><body><article><p>Mislabelled.</p></article></body></html>",
    });
    await runNow(world);

    expect(world.sql("select title, content from notes")).toEqual([
      { title: "Raw", content: "Mislabelled." },
    ]);
  });

  test("a source that does not exist is refused when the schedule is made", async () => {
    const { world, ask, toolResult } = await startAssistant();
    const config = { source: "reddit" };
    await ask("Brief me", schedule({ action: "upsert", jobType: "hacker_news", config, preset: "daily" }));

    expect(configs(world)).toEqual([]);
    expect(toolResult().error).toContain("article");
  });

  test("the model judges the interest, in a call with no tools", async () => {
    const { world, ana, model } = await withSchedule(
      "hacker_news",
      { interest: "water" },
      { withModel: true },
    );
    model.fallback = says("OK");
    model.script(says('{"keep": [3, 5, 99]}'));
    await runNow(world);

    expect(headlinesOf(ana)).toEqual([["Crabs", "Eels"]]);
    expect(JSON.stringify(model.requests[0].messages)).toContain("water");
    expect(model.requests.filter(({ tools }) => tools)).toEqual([]);
  });

  test.each([
    ["fails", fails(500)],
    ["answers rubbish", says("I like them all!")],
    ["is not set up", undefined],
  ])("when the model %s, stories still come and the history says why", async (_, step) => {
    const config = { interest: "water", maxItemsPerRun: 2 };
    const { world, ana, model } = await withSchedule("hacker_news", config, { withModel: Boolean(step) });
    if (model) model.fallback = step;
    await runNow(world);

    expect(headlinesOf(ana)).toEqual([["Ants", "Bees"]]);
    expect(await openLastRun(ana)).toContain("The interest was not applied.");
  });
});

describe("the sites", () => {
  test.each(["top", "new", "best", "ask", "show", "job"])("Hacker News has a %s list", async (feed) => {
    const { world, ana } = await withSchedule("hacker_news", { feed });
    newsOn(world, [`From ${feed}`], feed);
    await runNow(world);

    expect(headlinesOf(ana)).toEqual([[`From ${feed}`]]);
  });

  test("dead and deleted items are left out, and a text post links to its thread", async () => {
    const { world, web } = await withSchedule("hacker_news", {});
    web.hackerNews({
      top: [
        { id: 1, title: "Dead", dead: true },
        { id: 2, deleted: true },
        { id: 3, title: "Ask HN: Bees?", text: "Do they sleep?" },
      ],
    });
    await runNow(world);

    expect(world.sql("select title, url, content from notes")).toEqual([
      { title: "Ask HN: Bees?", url: "https://news.ycombinator.com/item?id=3", content: "Do they sleep?" },
    ]);
  });

  test("Trending is asked for the period and both languages, and each repository is described", async () => {
    const config = { since: "monthly", language: "Rust", spokenLanguage: "en" };
    const { world, ana, web } = await withSchedule("github_trending", config);
    web.trending([{ repo: "ana/hive", description: "A beehive monitor" }], "rust");
    web.article("https://github.com/ana/hive", { title: "GitHub" });
    await runNow(world);

    expect(web.requests[0].url).toBe(
      "https://github.com/trending/rust?since=monthly&spoken_language_code=en",
    );
    expect(ana.last.text).toContain("1. ana/hive");
    expect(ana.last.text).toContain("A beehive monitor");
  });

  test("changed Trending markup is an error, and an empty list is not", async () => {
    const { world, ana, web } = await withSchedule("github_trending", {});
    web.trending([]);
    expect(await runNow(world)).toContain("Nothing new.");

    web.serve("https://github.com/trending", "<html><body><ul><li>ana/hive</li></ul></body></html>");
    await runNow(world);
    await world.pass({ hours: 1 });

    expect(runsOf(world).map(({ status }) => status)).toEqual(["success", "failed"]);
    expect(ana.last.text).toContain("GitHub has changed its Trending page");
  });
});

describe("runs", () => {
  test("History shows the counts and the error, and opens each note", async () => {
    const urls = ["ants", "bees", "missing"].map((name) => `https://news.test/${name}`);
    const { world, ana } = await withSchedule("url_list", { urls });
    await ana.say(urls[0]);
    await runNow(world);

    const details = await openLastRun(ana);
    expect(details).toContain("fetched 3, skipped 1, created 2, errors 1");
    expect(details).toContain("1. Bees");
    expect(details).toMatch(/news\.test\/missing.*404/);

    await ana.press("1");
    expect(ana.last.text).toContain("All about Bees.");
  });

  test("a run that cannot store its content jobs marks nothing as seen", async () => {
    const { world, ana } = await withSchedule("hacker_news", { maxItemsPerRun: 2 });
    const database = world.core.db.$client;
    database.exec("create trigger refuse before insert on captures begin select raise(abort, 'No.'); end");
    await runNow(world);
    expect(titlesOf(world)).toEqual([]);

    database.exec("drop trigger refuse");
    await world.pass({ hours: 1 });
    expect(headlinesOf(ana)).toEqual([["Ants", "Bees"]]);
  });

  test("a timed run with nothing new is silent, and its card says so", async () => {
    const { world, ana } = await withSchedule("url_list", { urls: ["https://news.test/ants"] });
    await world.passUntil("2027-03-12T08:01");
    await openSchedule(ana);

    expect(headlinesOf(ana)).toEqual([["Ants"]]);
    expect(ana.last.text).toMatch(/Last: today 08:00, .*nothing new/i);
  });

  test.each([
    ["one chosen time rings in", "0 23 * * *", "2027-03-10T23:00"],
    ["an hourly run waits out", "0 * * * *", "2027-03-11T08:00"],
  ])("%s quiet hours", async (_, cron, arrives) => {
    const world = await startWorld({ now: "2027-03-10T22:30" });
    newsOn(world, ["Ants"]);
    await seedSchedule(world, { jobType: "hacker_news", cron });
    await world.passUntil("2027-03-11T08:01");

    const minutesLate = ({ at }) => Math.floor((at - world.instant(arrives)) / 60_000);
    expect(listsOf(world.ana).map(minutesLate)).toEqual([0]);
  });
});
