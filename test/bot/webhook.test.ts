import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Api } from "grammy";
import { expect, test } from "vitest";
import { runDoctor } from "../../cli/doctor.ts";
import { parseSettings, redactorFor } from "../../cli/settings.ts";
import { startWebWorld } from "../support/api.ts";
import { eventually } from "../support/schedules.ts";

const PUBLIC_URL = "https://tickler.invalid";
const HOOKED = { PUBLIC_URL, TELEGRAM_WEBHOOK: "true" };

const callsOf = (world, name) => world.telegram.calls.filter(({ method }) => method === name);
const secretOf = (world) => callsOf(world, "setWebhook").at(-1).payload.secret_token;
const notesOf = (world) => world.sql("select text from notes order by id").map(({ text }) => text);
const healthOf = async (world) =>
  (await fetch(`${world.url}/healthz`, { headers: { connection: "close" } })).json();

async function post(world, body, secret = secretOf(world)) {
  const headers = { connection: "close", ...(secret && { "x-telegram-bot-api-secret-token": secret }) };

  return (await fetch(`${world.url}/telegram`, { method: "POST", headers, body })).status;
}

async function doctor({ telegram, dataDir, clock, url }) {
  const lines = [];
  const env = { TELEGRAM_BOT_TOKEN: telegram.token, TELEGRAM_API_ROOT: telegram.url, DATA_DIR: dataDir };
  const load = () => parseSettings({ ...env, ...HOOKED, WEB_PORT: new URL(url).port });
  await runDoctor({ load, clock, print: (line) => lines.push(line) });

  return lines.join("\n");
}

test("with a webhook the bot takes messages and presses, and never polls", async () => {
  const world = await startWebWorld({ env: HOOKED });
  const { ana } = world;

  await ana.say("remind me in 10 minutes to stretch");
  await world.pass({ minutes: 10 });
  await ana.press("✓ Done");

  expect(world.sql("select status from tasks")).toEqual([{ status: "done" }]);
  expect(world.telegram.webhook.url).toBe(`${PUBLIC_URL}/telegram`);
  expect(await doctor(world)).toMatch(/ok +Webhook.*\nskip +Poller.*\n.*\nok +Web .*all is well/);
  expect(callsOf(world, "getUpdates")).toEqual([]);
});

test.each([
  [{ PUBLIC_URL: undefined }, "needs an HTTPS PUBLIC_URL"],
  [{ PUBLIC_URL: "http://tickler.invalid" }, "needs an HTTPS PUBLIC_URL"],
  [{ PUBLIC_URL: "https://tickler.invalid:8080" }, "port 443, 80, 88 or 8443"],
  [{ PUBLIC_URL: "tickler.invalid" }, "PUBLIC_URL must be an address"],
  [{ TELEGRAM_WEBHOOK: `${PUBLIC_URL}/hook` }, "TELEGRAM_WEBHOOK must be true or false"],
  [{ WEB_HOST: "0.0.0.0:8080" }, "WEB_HOST must be an address of this machine"],
])("the settings %j are refused", (env, problem) => {
  expect(() => parseSettings({ ...HOOKED, ...env })).toThrow(problem);
});

test("settings are read as people write them, and a container's WEB_HOST alone starts nothing", () => {
  const hookOf = (env) => parseSettings({ ...HOOKED, ...env }).web.webhookUrl;

  expect(hookOf({ TELEGRAM_WEBHOOK: "Yes", PUBLIC_URL: "HTTPS://Tickler.invalid:443/" })).toBe(
    `${PUBLIC_URL}/telegram`,
  );
  expect(hookOf({ PUBLIC_URL: `${PUBLIC_URL}:8443` })).toBe(`${PUBLIC_URL}:8443/telegram`);
  expect(hookOf({ TELEGRAM_WEBHOOK: "0" })).toBeUndefined();
  expect(parseSettings({ WEB_HOST: "0.0.0.0" }).web).toBeUndefined();
});

test("a wrong secret, a malformed body and a huge one store nothing, and a repeat changes nothing", async () => {
  const world = await startWebWorld({ env: HOOKED });
  await world.ana.say("/note Once");
  const { update } = world.telegram.webhook.deliveries[0];
  const another = JSON.stringify({ ...update, update_id: 5 });

  expect(await post(world, another, "")).toBe(401);
  expect(await post(world, another, "wrong")).toBe(401);
  for (const body of ["", "{", "null", "[]", '{"update_id":1,"message":{"chat":{}}}'])
    expect(await post(world, body), body).toBe(400);
  expect(await post(world, another.padEnd(1024 * 1024 + 1))).toBe(413);
  expect(await post(world, '{"update_id":2,"poll":{}}')).toBe(200);
  expect(await post(world, JSON.stringify(update, null, 2))).toBe(200);
  await world.settle();

  expect(world.sql("select id from updates")).toHaveLength(1);
  expect(world.ana.texts).toHaveLength(1);
});

test("the secret outlives a restart, and is in no file or log", async () => {
  const world = await startWebWorld({ env: HOOKED });
  const secret = secretOf(world);
  await world.restart();

  const files = readdirSync(world.dataDir).filter((name) => name.startsWith("tickler.db"));
  const stored = files.map((name) => readFileSync(join(world.dataDir, name), "latin1"));

  expect(callsOf(world, "setWebhook").map(({ payload }) => payload.secret_token)).toEqual([secret, secret]);
  expect([...stored, ...world.logs].filter((text) => text.includes(secret))).toEqual([]);
  expect(redactorFor(parseSettings({ TELEGRAM_BOT_TOKEN: world.telegram.token }))(secret)).toBe("[secret]");
});

test("an update that cannot be stored is refused, and handled in order when Telegram tries again", async () => {
  const world = await startWebWorld({ env: HOOKED });

  world.expectBacklog();
  world.core.db.$client.pragma("query_only = on");
  await world.ana.say("/note First");
  world.ana.raw.say("/note Second");
  expect(new Set(world.telegram.webhook.deliveries.map(({ status }) => status))).toEqual(new Set([503]));

  world.core.db.$client.pragma("query_only = off");
  await eventually(world, () => expect(notesOf(world)).toEqual(["First", "Second"]));
});

test("what was said while the bot was down counts from when it was said", async () => {
  const world = await startWebWorld({ env: HOOKED });
  await world.stop();
  world.ana.raw.say("remind me in 20 minutes to stretch");
  await world.jumpTo("2027-03-10T12:10");
  await world.start();

  expect(world.ana.last.text).toContain("12:20");
  expect((await healthOf(world)).updates).toBe("ok");
});

test("switching between the modes loses no update and repeats none", async () => {
  const world = await startWebWorld({ env: { PUBLIC_URL } });
  const { ana, telegram } = world;

  await ana.say("/note One");
  await world.stop();
  telegram.redeliver();
  ana.raw.say("/note Two");
  await world.start(HOOKED);

  await world.stop();
  telegram.redeliver();
  ana.raw.say("/note Three");
  await world.start();

  expect(notesOf(world)).toEqual(["One", "Two", "Three"]);
  expect(ana.texts).toHaveLength(3);
  expect(telegram.webhook.deliveries.filter(({ status }) => status === 200)).toHaveLength(2);
  expect(await post(world, "{}")).toBe(404);
});

test("the webhook is set once Telegram is back", async () => {
  const world = await startWebWorld({ env: { PUBLIC_URL } });
  await world.stop();
  world.telegram.fail(502, { method: "setWebhook", times: 3 });
  world.telegram.fail(429, { method: "setWebhook" });
  await world.start(HOOKED);
  expect((await healthOf(world)).updates).toBe("failing");

  await world.ana.say("/note Through");

  expect(callsOf(world, "setWebhook").map(({ status }) => status)).toEqual([502, 502, 502, 429, 200]);
  expect(notesOf(world)).toEqual(["Through"]);
});

test("a webhook that Telegram refuses is logged with the setting to check", async () => {
  const world = await startWebWorld({ env: { ...HOOKED, PUBLIC_URL: "https://unresolvable.invalid" } });

  await eventually(world, () =>
    expect(world.logs.join()).toMatch(/Failed to resolve host.*Check PUBLIC_URL/),
  );
  expect(await healthOf(world)).toMatchObject({ status: "degraded", updates: "failing" });
});

test("a broken proxy shows in /healthz, doctor and /status, until it is mended", async () => {
  const world = await startWebWorld({ env: HOOKED });
  const { ana, telegram } = world;

  world.expectBacklog();
  telegram.webhook.route(PUBLIC_URL, undefined);
  await ana.say("/status");
  await eventually(world, () => {
    world.clock.skip(5000);
    expect(world.logs.join()).toContain("Telegram cannot deliver");
  });
  expect(await healthOf(world)).toMatchObject({ status: "degraded", updates: "failing" });
  expect(await doctor(world)).toMatch(/FAIL +Webhook.*Connection refused.*holds 1 update/);

  // Telegram gets through once, before the bot looks again.
  await post(world, JSON.stringify(telegram.webhook.deliveries[0].update));
  await eventually(world, () =>
    expect(ana.last.text).toContain("cannot deliver to the webhook (Connection refused)"),
  );

  telegram.webhook.route(PUBLIC_URL, new URL(world.url).port);
  await eventually(world, async () => {
    world.clock.skip(5000);
    expect((await healthOf(world)).status).toBe("ok");
  });
});

test("a webhook that another program removed is set again, and reported", async () => {
  const world = await startWebWorld({ env: HOOKED });
  await eventually(world, async () => expect((await healthOf(world)).status).toBe("ok"));
  await new Api(world.telegram.token, { apiRoot: world.telegram.url }).deleteWebhook();

  world.clock.skip(60_000);
  await eventually(world, () => expect(callsOf(world, "setWebhook")).toHaveLength(2));
  await world.ana.say("/status");

  expect(world.ana.last.text).toContain("another program is using this bot's token");
});
