import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkQueue } from "../../cli/doctor/queue.ts";
import { parseSettings } from "../../cli/settings.ts";
import { makeCertificate, startTlsFront } from "../io/net/proxies.ts";
import { hello, serve } from "../io/net/server.ts";
import { freePort } from "../stand-ins/ports.ts";
import { scratch } from "../support/data.ts";
import { startMachine, until } from "./tickler.ts";

const OWNER = { ALLOWED_USER_IDS: "101", DEFAULT_TIMEZONE: "Europe/Berlin" };

async function startRedis(lines = [], ...flags) {
  const [folder, port] = [scratch(), await freePort()];
  const config = join(folder, "redis.conf");
  writeFileSync(config, [`port ${port}`, "bind 127.0.0.1", `dir "${folder}"`, ...lines].join("\n"));

  const server = spawn("redis-server", [config, ...flags]);
  const closed = once(server, "close");
  onTestFinished(() => server.kill("SIGKILL") && closed);

  let output = "";
  server.stdout.on("data", (text) => {
    output += text;
  });
  await until(() => expect(output).toMatch(/Ready to accept|Sentinel ID/));

  return { port, url: `redis://127.0.0.1:${port}` };
}

const doctorOn = ({ url }) => checkQueue(parseSettings({ REDIS_URL: url }), false);

test("Redis in cluster mode is refused by name, at the start and in doctor", async () => {
  const redis = await startRedis(["cluster-enabled yes", `cluster-port ${await freePort()}`]);
  const { telegram, tickler } = await startMachine();

  const bot = tickler("start", { TELEGRAM_BOT_TOKEN: telegram.token, REDIS_URL: redis.url });

  expect(await bot.exited).toBe(1);
  expect(bot.output).toMatch(/^Redis at \S+ runs in cluster mode.*Set REDIS_URL to a single Redis server/);
  expect(await doctorOn(redis)).toEqual({ verdict: "FAIL", text: bot.output.trim() });
  expect((await doctorOn({ url: `${redis.url}/1` })).text).toContain("cluster mode");
});

test("so are a replica and a Sentinel", async () => {
  const primary = await startRedis();
  const replica = await startRedis([`replicaof 127.0.0.1 ${primary.port}`]);
  const sentinel = await startRedis([], "--sentinel");

  expect((await doctorOn(primary)).verdict).toBe("ok");
  expect(await doctorOn(replica)).toEqual({ verdict: "FAIL", text: expect.stringContaining("replica") });
  expect(await doctorOn(sentinel)).toEqual({ verdict: "FAIL", text: expect.stringContaining("Sentinel") });
});

test("doctor warns of a Redis that evicts, also where CONFIG is forbidden", async () => {
  const redis = await startRedis(["maxmemory-policy allkeys-lru", 'rename-command CONFIG ""']);

  expect(await doctorOn(redis)).toEqual({
    verdict: "warn",
    text: expect.stringMatching(/allkeys-lru.*noeviction/),
  });
});

test("with rediss://, every connection names the server, so jobs run behind a host that routes by SNI", async () => {
  const certificate = makeCertificate("localhost");
  const port = await startTlsFront(certificate, { localhost: (await startRedis()).port });
  const { telegram, tickler } = await startMachine();
  const site = await serve(hello);

  tickler("start", {
    ...OWNER,
    TELEGRAM_BOT_TOKEN: telegram.token,
    REDIS_URL: `rediss://localhost:${port}`,
    NODE_EXTRA_CA_CERTS: certificate.path,
    ALLOW_PRIVATE_HOSTS: site.host,
  });
  // Only a job from the queue reads a link.
  telegram.chat({ user: { id: 101, first_name: "Ana" } }).say(`${site.url}/page`);

  await until(() => expect(site.requests.map(({ path }) => path)).toContain("/page"));
});
