import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { startApp } from "../../cli/app.ts";
import { parseSettings, redactorFor } from "../../cli/settings.ts";
import { oldestOwed } from "../../src/admin/health/health.ts";
import { createLogger } from "../../src/base/secrets.ts";
import { migrate } from "../../src/db/migrate.ts";
import { databasePath } from "../../src/db/open.ts";
import { earliestTimer } from "../../src/engine/timers/due.ts";
import { instantOf } from "../../src/time/local.ts";
import { startOpenAi } from "../stand-ins/openai.ts";
import { startTelegram } from "../stand-ins/telegram.ts";
import { startWeb } from "../stand-ins/web.ts";
import { createTestClock } from "./clock.ts";

export const ANA = { id: 101, first_name: "Ana" };
export const BO = { id: 102, first_name: "Bo" };

// How many seconds of pacing and back-off settling skips. A group's flood limit lasts a minute.
const PATIENCE = 70;

let empty;

/** Copying it is quicker than migrating for each test. */
function emptyDatabase() {
  if (empty) return empty;

  const db = drizzle(new Sqlite(":memory:"));
  migrate(db);
  empty = db.$client.serialize();

  return empty;
}

/**
 * The whole bot, over HTTP, against the stand-ins. Ana owns it and Bo is allowed in.
 * Times are local to `zone` unless they end in Z. The default `now` is a Wednesday.
 */
export async function openWorld({
  now = "2027-03-10T12:00",
  zone = "Europe/Berlin",
  withModel = false,
  env = {},
  jobTypes = [],
  languages = [],
  wrapQueue = (backend) => backend,
  queue,
}) {
  const instant = (time) => (time.endsWith("Z") ? Date.parse(time) : instantOf(time, zone));
  const clock = createTestClock(instant(now));
  const telegram = await startTelegram({ now: clock.now, monotonic: clock.monotonic });
  const model = withModel ? await startOpenAi() : undefined;
  const web = await startWeb();
  const dataDir = mkdtempSync(join(tmpdir(), "tickler-test-"));
  writeFileSync(databasePath(dataDir), emptyDatabase(), { mode: 0o600 });
  const logs = [];
  let app;
  let mayBeStuck = false;

  async function start(overrides = {}) {
    const settings = parseSettings({
      TELEGRAM_BOT_TOKEN: telegram.token,
      TELEGRAM_API_ROOT: telegram.url,
      ALLOWED_USER_IDS: `${ANA.id},${BO.id}`,
      DEFAULT_TIMEZONE: zone,
      DATA_DIR: dataDir,
      OPENAI_API_KEY: model?.key,
      OPENAI_BASE_URL: model?.url,
      ...env,
      ...overrides,
    });

    if (settings.web) telegram.webhook.route(settings.web.url, settings.web.port);

    // A real start takes a moment, in which the flood limits of the process before run out.
    clock.skip(5000);

    const [called, logged] = [telegram.calls.length, logs.length];
    app = await startApp({
      settings,
      clock,
      link: { token: settings.token, apiRoot: settings.apiRoot },
      log: createLogger("debug", redactorFor(settings), { write: (line) => logs.push(line) }),
      jobTypes,
      languages,
      http: web.client,
      queue: wrapQueue(queue),
    });

    // No flow can cut the power, so none waits for the disk.
    app.core.db.$client.pragma("synchronous = OFF");

    // Connecting takes several calls, and between two of them the bot looks idle.
    const hasTriedToConnect = () =>
      telegram.calls
        .slice(called)
        .some(({ method, fault }) => fault || /^get(Updates|WebhookInfo)$/.test(method)) ||
      logs.slice(logged).some((line) => line.startsWith('{"level":50'));
    while (!hasTriedToConnect()) await pause(2);
  }

  async function stop() {
    await app?.stop();
    app = undefined;
  }

  const unanswered = () =>
    telegram.calls.some(({ method, status }) => status === null && method !== "getUpdates");

  /** Waits until the bot has nothing left to do at this instant. Throws if work is stuck with no known cause. */
  async function settle() {
    let waited = 0;

    for (let calm = 0; app && calm < 3; ) {
      await pause(2);

      if (app.busy() || clock.hasDueTimer() || unanswered() || telegram.webhook.busy()) {
        calm = 0;
      } else if (telegram.unconfirmed > 0 && !telegram.webhook.url && telegram.calls.at(-1)?.status === 200) {
        calm = 0;
      } else if (telegram.unconfirmed > 0 || isBehind()) {
        if (waited === PATIENCE) {
          if (mayBeStuck || telegram.isFailing()) return;
          throw new Error("The bot did not settle: an update, a timer or a message is still waiting.");
        }

        calm = 0;
        waited += 1;
        clock.skip(1000);
        await pause(3);
      } else {
        calm += 1;
      }
    }
  }

  const isBehind = () =>
    oldestOwed(app.core) !== null || (earliestTimer(app.core) ?? Infinity) <= clock.now();

  /** Moves the clock at once, as a suspend does, or as downtime does while the bot is stopped. */
  async function jumpTo(time) {
    clock.set(typeof time === "number" ? time : instant(time));
    await settle();
  }

  /** Lets time pass, stopping at each timer on the way. */
  async function passUntil(time) {
    const target = typeof time === "number" ? time : instant(time);

    do {
      await jumpTo(Math.max(clock.now(), Math.min((app && earliestTimer(app.core)) ?? target, target)));
    } while (clock.now() < target);
  }

  /** A person in a chat whose every action waits for the bot to finish. `raw` is the one that does not wait. */
  function chat(options) {
    const raw = telegram.chat(options);

    return new Proxy(raw, {
      get(person, name) {
        if (name === "raw") return raw;
        if (name === "texts") return raw.messages.map(({ text }) => text);
        if (name === "buttons") return (raw.last?.buttons ?? []).flat().map(({ text }) => text);
        if (typeof person[name] !== "function") return person[name];

        return async (...args) => {
          const result = person[name](...args);
          await settle();

          return result;
        };
      },
    });
  }

  await start();
  await settle();

  return {
    telegram,
    model,
    web,
    clock,
    logs,
    dataDir,
    ana: chat({ user: ANA }),
    bo: chat({ user: BO }),
    chat,
    instant,
    settle,
    /** For a test that has broken something other than the Telegram stand-in. */
    expectBacklog() {
      mayBeStuck = true;
    },
    stop,
    jumpTo,
    passUntil,
    pass: ({ days = 0, hours = 0, minutes = 0, seconds = 0 }) =>
      passUntil(clock.now() + (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000),

    async start(overrides) {
      await start(overrides);
      await settle();
    },

    /** With a time, the bot is down until then. */
    async restart(time) {
      await stop();
      if (time) await jumpTo(time);
      await this.start();
    },

    async close() {
      telegram.heal();
      await model?.close();
      await web.close();
      await stop();
      await telegram.close();
      rmSync(dataDir, { recursive: true, force: true });
    },

    get core() {
      return app.core;
    },

    /** Rows straight from SQLite. */
    sql: (query, ...values) => app.core.db.$client.prepare(query).all(...values),

    transcript: () =>
      telegram.events
        .map(({ kind, text, buttons }) => {
          const rows = (buttons ?? []).map((row) => `\n${row.map((button) => `[${button.text}]`).join(" ")}`);

          return `${{ user: "> ", edited: "(edited) ", toast: "(toast) ", sent: "" }[kind]}${text}${rows.join("")}`;
        })
        .join("\n\n"),
  };
}
