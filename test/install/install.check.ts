import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/base/package-root.ts";
import { MIGRATIONS } from "../../src/db/migrate.ts";
import { clockStartingAt, startMachine, until } from "../process/tickler.ts";
import { calls, says, startOpenAi } from "../stand-ins/openai.ts";
import { freePort } from "../stand-ins/ports.ts";
import { send, startServer } from "../stand-ins/server.ts";
import { visitor } from "../support/dashboard.ts";

const CHECKOUT = packagePath("");
const scratch = mkdtempSync(join(tmpdir(), "tickler-install-"));

// Without the settings that `npm run` hands down about this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix|config_global)/.test(name),
  ),
);
const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--no-audit", "--no-fund"], { cwd, env, encoding: "utf8" });

/** SQLite's own installer takes a binary from this folder, which saves compiling it for each install. */
beforeAll(() => {
  const driver = join(CHECKOUT, "node_modules/better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(driver, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;

  execFileSync("tar", ["czf", join(scratch, name), "-C", driver, "build/Release/better_sqlite3.node"]);
  env.npm_config_better_sqlite3_local_prebuilds = scratch;
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const SOURCES = {
  tarball: () =>
    join(scratch, npm(CHECKOUT, "pack", "--silent", "--pack-destination", scratch).trim().split("\n").at(-1)),
  git: () => `git+file://${CHECKOUT}`,
};

test.each(Object.keys(SOURCES))(
  "installed from %s, it upgrades a database, sends a digest and serves the dashboard",
  async (kind) => {
    const prefix = join(scratch, kind);
    mkdirSync(prefix);
    npm(scratch, "install", "--global", "--install-links", "--prefix", prefix, SOURCES[kind]());

    const { folder, telegram, node } = await startMachine({ isFirstStart: true });
    const model = await startOpenAi();
    const page = `<html><title>Otters</title><body><article><p>${"Otters hold hands while they sleep. ".repeat(30)}</p></article></body></html>`;
    const site = await startServer((_request, _body, response) => send(response, 200, "text/html", page));
    onTestFinished(() => Promise.all([model.close(), site.close()]));

    const file = join(folder, "data/tickler.db");
    mkdirSync(join(folder, "data"));
    const old = new Sqlite(file);
    old.exec(`${MIGRATIONS[0].sql.join(";")}; pragma user_version = 1`).close();

    const port = await freePort();
    const start = (time) =>
      node([...clockStartingAt(time), join(prefix, "bin/tickler"), "start"], {
        TELEGRAM_BOT_TOKEN: telegram.token,
        ALLOWED_USER_IDS: "101",
        DEFAULT_TIMEZONE: "Europe/Berlin",
        OPENAI_API_KEY: model.key,
        OPENAI_BASE_URL: model.url,
        ALLOW_PRIVATE_HOSTS: new URL(site.url).host,
        WEB_PORT: String(port),
      });

    const ana = telegram.chat({ user: { id: 101, first_name: "Ana" } });
    const answerTo = async (text, expected) => {
      ana.say(text);
      await until(() => expect(ana.last.text).toContain(expected));
    };

    const evening = start("2027-03-10T19:00:00Z");
    model.fallback = ({ tools }) => says(tools ? "OK" : "The otters are well.");
    await answerTo(site.url, "Otters hold hands");

    model.script(
      calls("manage_schedule", {
        action: "upsert",
        jobType: "digest",
        cron: "0 8 * * *",
        config: { lookbackDays: 3 },
      }),
    );
    await answerTo(
      "Create a daily digest at 8am that looks back 3 days, in a professional tone",
      "tomorrow 08:00",
    );
    await answerTo("/web", "/sign-in");

    const browser = visitor({ url: `http://127.0.0.1:${port}`, settle() {} });
    await browser.get(`/sign-in${new URL(/http\S+$/.exec(ana.last.text)[0]).search}`);
    expect((await browser.press("Sign in")).text).toContain("Digest");

    evening.process.kill("SIGTERM");
    expect(await evening.exited).toBe(0);

    start("2027-03-11T06:59:56Z");
    await until(() => expect(ana.last.text).toContain("The otters are well."));

    const upgraded = new Sqlite(file, { readonly: true });
    expect(upgraded.pragma("user_version", { simple: true })).toBe(MIGRATIONS.length);
    upgraded.close();
  },
);
