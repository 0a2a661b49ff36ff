import { expect, test } from "vitest";
import { startApiWorld } from "../../support/api.ts";
import { DIGEST, schedule, startAssistant } from "../../support/assistant.ts";
import { openSchedule } from "../../support/schedules.ts";
import { startWorld } from "../../support/world.ts";

const namesIn = (world, table) => world.sql(`select name, enabled from ${table} order by id`);

test("an end, a month or a zone makes another schedule or reminder", async () => {
  const { ana } = await startWorld();

  for (const [request, mark] of [
    ["digest every day at 5am until June 30", "✅ Digest"],
    ["digest every day at 5am", "✅ Digest"],
    ["digest every day at 5am until July 31", "✅ Digest"],
    ["digest every day at 5am Paris time", "✅ Digest"],
    ["digest daily at 05:00", "✅ Already set"],
    ["digest every day at 5am until 30 June", "✅ Already set"],
    ["remind me every day at 9am until June 30 to stretch", "✅ stretch"],
    ["remind me every day at 9am to stretch", "✅ stretch"],
    ["remind me every day at 9am to stretch", "✅ Already set"],
  ]) {
    await ana.say(request);
    expect(ana.last.text.slice(0, mark.length), request).toBe(mark);
  }
});

test("the model's new name makes no second schedule, but another tone never replaces the first", async () => {
  const { world, ana, ask } = await startAssistant();
  const friendly = { ...DIGEST, config: { prompt: "friendly" } };

  await ask("Bitte täglich um 08:00 eine Übersicht", schedule(friendly));
  await ask("Bitte täglich um 08:00 eine Übersicht", schedule({ ...friendly, name: "Daily" }));
  expect(namesIn(world, "schedules")).toEqual([{ name: "Morning", enabled: 1 }]);

  await openSchedule(ana);
  await ana.press("Disable");
  await ask(
    "Täglich um 08:00 eine knappe Übersicht",
    schedule({ ...DIGEST, name: "Terse", config: { prompt: "terse" } }),
  );

  expect(namesIn(world, "schedules")).toEqual([
    { name: "Morning", enabled: 0 },
    { name: "Terse", enabled: 1 },
  ]);
});

test("New, then Feeds, opens the feeds' schedule that there is", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("poll my feeds every day at 7am");
  await ana.say("/new");
  await ana.press("Feeds");

  expect(ana.last.text).toMatch(/you have it already.*Every day at 07:00/s);
});

test("a script's post matches only what is the same in every way", async () => {
  const { api } = await startApiWorld();
  const pages = { jobType: "url_list", cron: "0 8 * * *", config: { urls: ["https://a.example/X"] } };
  const rule = { name: "A", trigger: "cron", cron: "0 8 * * *", action: { type: "briefing" } };
  const task = { title: "Invoice", cron: "0 8 * * 1", tags: ["gb"] };

  for (const [kind, body, status] of [
    ["schedules", pages, 201],
    ["schedules", { ...pages, cron: undefined, preset: "daily" }, 200],
    ["schedules", { ...pages, cron: "0 8 * 1-11 *" }, 201],
    ["schedules", { ...pages, config: { urls: ["https://a.example/x"] } }, 201],
    ["schedules", { ...pages, config: { urls: ["https://example,com/feed"] } }, 400],
    ["schedules", { jobType: "rss_poll", cron: "0 8 * * *" }, 201],
    ["schedules", { jobType: "rss_poll", cron: "0 8 * * *" }, 200],
    ["schedules", { jobType: "rss_poll", cron: "0 9 * * *" }, 409],
    ["rules", { ...rule, enabled: false }, 201],
    ["rules", { ...rule, name: "B" }, 201],
    ["tasks", task, 201],
    ["tasks", task, 200],
    ["tasks", { ...task, timezone: "Asia/Tokyo" }, 201],
    ["tasks", { ...task, tags: ["acme"] }, 201],
  ]) {
    expect((await api(`POST /api/${kind}`, body)).status, JSON.stringify(body)).toBe(status);
  }

  expect(await api("POST /api/rules", rule)).toMatchObject({
    status: 200,
    rule: { name: "A", enabled: false },
  });
});
