import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { packagePath } from "../../src/base/package-root.ts";
import { startRedis } from "../faults/rig/redis.ts";
import { until } from "../faults/until.ts";
import { send, startServer } from "../stand-ins/server.ts";
import { startTelegram } from "../stand-ins/telegram.ts";

const article = (path) =>
  `<html><head><title>Page ${path}</title></head><body><article><p>${`This is all about ${path}, at some length. `.repeat(20)}</p></article></body></html>`;

/** A built bot and its workers, each in a folder of its own, with a Redis and a site whose pages wait for `site.wait`. */
export async function startCluster() {
  const root = mkdtempSync(join(tmpdir(), "tickler-workers-"));
  const redis = await startRedis(root);
  const telegram = await startTelegram({ flood: false });
  const botId = telegram.token.split(":")[0];
  const children = [];

  const site = { wait: async () => {}, files: new Map(), paths: [], inFlight: 0 };
  const server = await startServer(async ({ url }, _body, response) => {
    site.paths.push(url);
    site.inFlight++;
    response.on("close", () => site.inFlight--);

    await site.wait();
    send(response, 200, ...(site.files.get(url) ?? ["text/html", article(url)]));
  });

  function run(args, env = {}, folder = mkdtempSync(join(root, "machine-"))) {
    const base = {
      PATH: process.env.PATH,
      REDIS_URL: redis.url,
      ALLOW_PRIVATE_HOSTS: new URL(server.url).host,
      TELEGRAM_API_ROOT: telegram.url,
    };
    const child = spawn(process.execPath, [packagePath("dist/cli/main.js"), ...args], {
      cwd: folder,
      env: { ...base, ...env },
    });
    const running = {
      process: child,
      folder,
      output: "",
      exited: once(child, "close").then(([code]) => code),
    };

    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        running.output += text;
      });
    }
    children.push(running);

    return running;
  }

  const cluster = {
    redis,
    telegram,
    botId,
    site,
    run,
    bot: undefined,
    ana: telegram.chat({ user: { id: 101, first_name: "Ana" } }),
    link: (path) => `${server.url}/${path}`,

    async startBot(env = {}) {
      const own = {
        TELEGRAM_BOT_TOKEN: telegram.token,
        ALLOWED_USER_IDS: "101",
        DEFAULT_TIMEZONE: "Europe/Berlin",
      };

      cluster.bot = run(["start"], { ...own, ...env });
      await until("the bot to start", () => cluster.bot.output.includes("Tickler is running"));
      return cluster.bot;
    },

    async startWorker(env = {}, options = []) {
      const joins = () => cluster.bot.output.split("A worker joined").length;
      const before = joins();
      const worker = run(["worker", "--bot", botId, ...options], env);

      await until("a worker to join", () => joins() > before || worker.process.exitCode !== null);
      if (worker.process.exitCode !== null) throw new Error(worker.output);

      return worker;
    },

    sql(query) {
      const db = new Database(join(cluster.bot.folder, "data/tickler.db"), { readonly: true });

      try {
        return db.prepare(query).all();
      } finally {
        db.close();
      }
    },

    pagesRead: () => cluster.sql("select count(*) as total from captures where status = 'read'")[0].total,

    async close() {
      for (const child of children) child.process.kill("SIGKILL");
      await Promise.all(children.map(({ exited }) => exited));
      await Promise.all([redis.close(), telegram.close(), server.close()]);
      rmSync(root, { recursive: true, force: true });
    },
  };

  return cluster;
}
