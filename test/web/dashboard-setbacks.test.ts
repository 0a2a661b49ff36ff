import { describe, expect, test } from "vitest";
import { z } from "zod";
import { startWebWorld } from "../support/api.ts";
import { visitor } from "../support/dashboard.ts";
import { probe, sends } from "../support/schedules.ts";

async function withDigest(options) {
  const world = await startWebWorld(options);
  await world.ana.say("digest every weekday at 8am");

  return { world, browser: await visitor(world).signIn(world.ana) };
}

const names = (world) =>
  world.sql("select name from schedules where deleted_at is null").map(({ name }) => name);
const banners = (page) => page.all(".notice p");

describe("what was typed is kept", () => {
  test("when the session has ended", async () => {
    const { world, browser } = await withDigest();
    await browser.get("/schedules/1/edit");
    await world.ana.say("/web off");

    const page = await browser.press("Save", { name: "Morning <news>" });
    expect(page.all(".typed li")).toContain("Morning <news>");
    expect((await browser.press("Save again")).status).toBe(401);

    browser.cookie = (await visitor(world).signIn(world.ana)).cookie;
    expect(banners(await browser.press("Save again"))).toEqual(["Saved."]);
    expect(names(world)).toEqual(["Morning <news>"]);
  });

  test("when the schedule was deleted in another tab", async () => {
    const { world, browser } = await withDigest();
    await browser.get("/schedules/1/edit");
    await world.api("DELETE /api/schedules/1");

    expect((await browser.press("Save", { name: "Morning" })).text).toContain("deleted meanwhile");
    expect(names(world)).toEqual([]);
    expect((await browser.press("Save")).text).toContain("Every weekday at 08:00");
    expect(names(world)).toEqual(["Morning"]);
  });
});

test("a button of a schedule that is gone leads to the list", async () => {
  const { world, browser } = await withDigest();
  await browser.get("/schedules/1");
  await world.api("DELETE /api/schedules/1");

  const page = await browser.press("Run now");
  expect([...page.all("h1"), ...banners(page)]).toEqual(["Schedules", "That schedule no longer exists."]);
});

test("a refusal has the schema's own words, and names the entry at fault", async () => {
  const config = z.object({
    codes: z
      .array(z.string().regex(/^[A-Z]{3}$/, "Use three capitals"))
      .max(3)
      .default([]),
  });
  const { browser } = await withDigest({ jobTypes: [{ ...probe(() => sends("Ping")), config }] });

  async function problems(type, typed) {
    await browser.get(`/schedules/new?type=${type}`);

    return (await browser.press("Save", { when: "every day at 8am", ...typed })).all(".problem");
  }

  expect(await problems("github_trending", { "config.spokenLanguage": "English" })).toEqual([
    "Use a two-letter code, such as en.",
  ]);
  expect(await problems("probe", { "config.codes": "BER, x1, LHR" })).toEqual([
    "Entry 2, “x1”: Use three capitals.",
  ]);
  expect(await problems("probe", { "config.codes": "AAA, BBB, CCC, DDD" })).toEqual([
    "This takes at most 3 entries.",
  ]);
  expect(await problems("url_list", { "config.urls": "a.example/1\noops\nb.example/2" })).toEqual([
    expect.stringContaining("“oops”"),
  ]);
});

test("a schedule whose last time has passed is finished, until it gets a new time", async () => {
  const { world, browser } = await withDigest();
  await browser.get("/schedules/1/edit");
  await browser.press("Save", { when: "every day at 8am until 11 March" });
  await world.pass({ days: 1 });

  expect((await browser.get("/schedules")).all(".finished, .switch")).toEqual(["Finished"]);

  await browser.get("/schedules/1/edit");
  expect((await browser.press("Save", { when: "every Monday at 8am" })).all(".finished, .switch")).toEqual([
    "On",
  ]);
});

test("a banner goes once it is old, or no longer true", async () => {
  const { world, browser } = await withDigest();
  await browser.get("/schedules/1");
  const { path: off } = await browser.press("On");
  expect(banners(await browser.get(off))).toEqual(["Switched off."]);

  const { path: on } = await browser.press("Off");
  expect(banners(await browser.get(off))).toEqual([]);

  const { path: ran } = await browser.press("Run now");
  await browser.get("/schedules/1/edit");
  const { path: same } = await browser.press("Save");
  await world.pass({ minutes: 11 });
  for (const path of [on, ran, same]) expect(banners(await browser.get(path)), path).toEqual([]);
});

test("New opens the one schedule of a kind that a chat can have", async () => {
  const { world, browser } = await withDigest();
  await world.api("POST /api/schedules", { jobType: "rss_poll", preset: "hourly" });

  expect((await browser.get("/schedules/new?type=rss_poll")).path).toBe("/schedules/2/edit");
});

test("an unknown address has a way back", async () => {
  const { browser } = await withDigest();

  for (const path of ["/nowhere", "/schedules/abc", "/schedules/1/delete", "/schedules/9"]) {
    const { status, all } = await browser.get(path);

    expect([status, ...all('a[href="/"]')], path).toEqual([404, "Back to the week"]);
  }
});
