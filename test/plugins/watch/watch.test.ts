import { expect, test } from "vitest";
import { startApiWorld } from "../../support/api.ts";
import { startWorld } from "../../support/world.ts";

const LAMP = "https://shop.example/lamp";
const JOBS = "https://firm.example/jobs";

const lamp = (price) =>
  `<title>Shop</title><script type="application/ld+json">${JSON.stringify({
    "@type": "Product",
    name: "Desk lamp",
    offers: { price, priceCurrency: "EUR" },
  })}</script><h1>Desk lamp</h1>`;
const jobs = (...titles) =>
  `<title>Jobs</title><nav>${Math.random()}</nav><main><ul id="open"><li>${titles.join("<li>")}</ul></main>`;

/** `check` serves each page in turn, lets the next check come, and returns what was said meanwhile. */
async function startWatching(url, page, words, start = startWorld) {
  const world = await start();
  const { ana, web } = world;
  web.serve(url, page);
  if (words) await ana.say(words);

  async function check(...pages) {
    const before = ana.texts.length;

    for (const next of pages) {
      web.serve(url, next);
      await world.pass({ hours: 3 });
    }
    return ana.texts.slice(before);
  }

  const stored = () =>
    world
      .sql("select config from schedules where deleted_at is null")
      .map(({ config }) => JSON.parse(config));

  return { world, ana, check, stored };
}

test("a price is told once for each crossing, and is changed and stopped in a sentence", async () => {
  const { world, ana, check, stored } = await startWatching(
    LAMP,
    lamp(59),
    `tell me when ${LAMP} drops below 50`,
  );

  expect(ana.texts).toHaveLength(1);
  expect(ana.last.text).toMatch(/^✅ Desk lamp\nEvery 3 hours.*It is 59.00 EUR, which is not below 50\.$/s);

  expect(await check(lamp(55), lamp(49.5))).toEqual([
    "🔔 Desk lamp\nIt is 49.50 EUR, which is below 50.\nshop.example/lamp",
  ]);
  await world.restart();
  expect(await check(lamp(48), { status: 500 }, "", lamp(47))).toEqual([]);
  expect(await check(lamp(60), lamp(46))).toEqual([expect.stringContaining("46.00")]);

  await ana.say("make it 45");
  expect(stored()).toEqual([{ url: LAMP, below: 45 }]);
  expect(ana.last.text).toContain("It is 46.00 EUR, which is not below 45.");
  await ana.say("tell me when it goes above 40");
  expect(stored()).toEqual([{ url: LAMP, above: 40 }]);
  expect(ana.last.text).toContain("That already holds");

  await ana.say("check it every minute");
  expect(ana.last.text).toContain("at least 5 min");
  await ana.say("move the lamp to every 2 minutes");
  expect(ana.last.text).toContain("at least 5 min");
  await ana.say("check the lamp hourly");
  expect(ana.last.text).toContain("Every hour");
  expect(await check(lamp(46))).toEqual([]);

  await ana.say("/why lamp");
  expect(ana.last.text).toContain(
    "nothing to send. It is 46.00 EUR, which is above 40. You know that already.",
  );
  await ana.say("what am I watching?");
  expect(ana.last.text).toContain("1. Desk lamp · shop.example\n👀 It is 46.00 EUR");
  await ana.say("stop watching the lamp");
  expect(stored()).toEqual([]);
});

test("each drop is told and no rise, and an older receipt can be replied to", async () => {
  const { ana, check, stored } = await startWatching(LAMP, lamp(100), `/watch ${LAMP} gets cheaper`);
  const card = ana.last;
  expect(card.text).toContain("Price drop (%): any");

  expect(await check(lamp(110), lamp(105), lamp(100))).toEqual([
    expect.stringContaining("105.00 EUR, down from 110."),
    expect.stringContaining("100.00 EUR, down from 105."),
  ]);

  await ana.say("weekly review fridays 5pm by client");
  expect(ana.last.text).toContain("Every Friday at 17:00");
  await ana.say("bought it");
  await ana.say("only if it drops 10%", { replyTo: card });
  expect(await check(lamp(95), lamp(90))).toEqual([expect.stringContaining("down from 100.")]);

  await ana.say("bought it");
  expect(stored()).toEqual([{}]);
});

test("a restock is told, and a page that has lost its product is none", async () => {
  const shop = (words) => `<h1>Stuhl</h1><p class=price>49 €</p><p>${words}</p>`;
  const { ana, check } = await startWatching(
    LAMP,
    shop("Ausverkauft"),
    `tell me when ${LAMP} is back in stock`,
  );

  expect(ana.last.text).toContain("Waits until: back in stock");
  expect(await check("<h1>Hoppla</h1>")).toEqual([]);
  expect(await check(shop("Vorrätig"))).toEqual([expect.stringContaining("🔔 Stuhl")]);
});

test("a change comes as a diff, and what stands in for the page is none", async () => {
  const { world, ana, check } = await startWatching(JOBS, jobs("Cook", "Driver"), JOBS);
  await ana.say("tell me when this changes");
  expect(ana.last.text).toContain("👀 Now: “• Cook • Driver”\nI cannot tell what a change means");

  world.web.serve("https://firm.example/", "<h1>Welcome</h1>");
  for (const standIn of [
    "<title>Just a moment...</title><p>Checking</p>",
    '<p>Einen Moment</p><script src="https://ct.captcha-delivery.com/c.js"></script>',
    "<div id=app></div>",
    "<h1>Bevor Sie fortfahren</h1><p>Wir verwenden Cookies.</p><button>Alle akzeptieren</button>",
    { status: 302, headers: { location: "/" } },
  ])
    expect(await check(standIn, jobs("Cook", "Driver"))).toEqual([]);

  expect(await check(jobs("Cook", "Baker"), jobs("Cook", "Baker"))).toEqual([
    "🔔 Jobs changed\n− • Driver\n+ • Baker\nfirm.example/jobs",
  ]);
  await ana.say("/why jobs");
  expect(ana.last.text).toContain("delivered. It changed: − • Driver + • Baker");
});

test("a reply to a link watches it, and a reply to its message changes it", async () => {
  const { ana, check, stored } = await startWatching(LAMP, lamp(59));
  const link = await ana.say(`what about ${LAMP}`);
  await ana.say("remind me in 20 days to buy a bulb");

  await ana.say("tell me when it is under 50", { replyTo: link });
  await check(lamp(49));
  const news = ana.last;
  await ana.say("tell me when the cake is under 30");
  expect(stored()).toEqual([{ url: LAMP, below: 50 }]);

  await ana.say("9", { replyTo: news });
  expect(stored()).toEqual([{ url: LAMP, below: 9 }]);
  await ana.say("use selector .price");
  expect(ana.last.text).toContain("⚠️ The page has no text at “.price”.");
});

test("a selector that stays missing is told once, and again only after it was back", async () => {
  const words = `tell me when ${JOBS} no longer says cook, selector #open`;
  const { world, check } = await startWatching(JOBS, jobs("Cook"), words);
  const gone = Array(8).fill("<p>We have moved things about.</p>");
  const notice = expect.stringContaining("The page has no text at “#open”.");

  expect(await check(...gone)).toEqual([notice]);
  expect(await check(jobs("Cook"), ...gone)).toEqual([
    expect.stringMatching(/^✅ I can check Jobs again/),
    notice,
  ]);
  expect(await check(jobs("Baker"))).toEqual([expect.stringContaining("It does not say “cook”.")]);
  expect(world.transcript()).not.toContain("Late");
});

test("a notice that quiet hours held is not late, and a calendar is no page", async () => {
  const { world, ana, check } = await startWatching(JOBS, jobs("Cook"), `watch ${JOBS}, selector #open`);

  for (let day = 0; day < 3; day += 1) await check(jobs("Cook"), ...Array(8).fill("<p>Moved about.</p>"));
  expect(world.sql("select id from outbox where held_for = 'quiet hours' and status != 'owed'")).not.toEqual(
    [],
  );
  expect(world.transcript()).not.toContain("Late");

  world.web.serve(LAMP, "BEGIN:VCALENDAR\r\nSUMMARY:Therapy\r\nEND:VCALENDAR");
  await ana.say(`watch ${LAMP}`);
  expect(ana.last.text).toContain("That is a calendar");
  expect(world.transcript()).not.toContain("Therapy");
});

test("changes that wait for Telegram all arrive, and downtime costs one check", async () => {
  const { world, ana, check } = await startWatching(JOBS, jobs("Cook"), `watch ${JOBS}`);

  world.telegram.fail(500, { times: Infinity });
  await check(jobs("Baker"), jobs("Driver"));
  world.telegram.heal();
  await world.pass({ hours: 1 });
  expect(ana.texts.slice(1)).toEqual([
    expect.stringContaining("+ • Baker"),
    expect.stringContaining("+ • Driver"),
  ]);

  world.web.serve(JOBS, jobs("Pilot"));
  await world.restart(world.clock.now() + 3 * 86_400_000);
  expect(ana.texts.slice(3)).toEqual([expect.stringContaining("+ • Pilot")]);
});

test("a check that began under other settings is dropped", async () => {
  const { world, ana, stored } = await startWatching(LAMP, lamp(59), `tell me when ${LAMP} drops below 50`);

  world.web.serve(LAMP, () => {
    world.core.db.$client.exec("update schedules set config = json_set(config, '$.below', 40)");
    return lamp(45);
  });
  await world.pass({ hours: 3 });

  expect(stored()).toEqual([{ url: LAMP, below: 40 }]);
  expect(world.transcript()).not.toContain("🔔");
  expect(ana.last.text).toContain("45.00 EUR, which is not below 40");
});

test("the API gets the default, the limits and word of a condition that already holds", async () => {
  const { world, ana } = await startWatching(LAMP, lamp(45), null, startApiWorld);
  const make = (config, more) =>
    world.api("POST /api/schedules", { jobType: "watch", config: { url: LAMP, ...config }, ...more });

  expect((await make({ below: 50, above: 60 })).status).toBe(400);
  expect((await make({}, { cron: "0,2 9 * * *" })).status).toBe(400);

  const calendar = await make({ url: "https://cal.example/s3cret/basic.ics" });
  expect(calendar.status).toBe(400);
  expect(JSON.stringify(calendar)).toContain("/subscribe");
  expect(JSON.stringify(calendar)).not.toContain("s3cret");

  const { schedule } = await make({ below: 50 }, { name: "Mine" });
  expect(schedule.rrule).toContain("FREQ=HOURLY;INTERVAL=3");
  expect(ana.last.text).toMatch(/^🔔 Mine\n.*That already holds/);
  expect((await make({ below: 50 }, { name: "Mine" })).schedule.id).toBe(schedule.id);

  await world.api("POST /api/rules", {
    trigger: "cron",
    cron: "* * * * *",
    action: { type: "run_schedule", scheduleId: schedule.id },
  });
  await world.pass({ minutes: 10 });
  expect(world.web.requests).toHaveLength(3);
});
