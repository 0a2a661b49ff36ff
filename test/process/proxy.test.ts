import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  makeCertificate,
  portOf,
  startProxy,
  startSocksProxy,
  startTlsFront,
  WITHOUT_DNS,
} from "../io/net/proxies.ts";
import { hello, serve } from "../io/net/server.ts";
import { calls, startOpenAi } from "../stand-ins/openai.ts";
import { freePort } from "../stand-ins/ports.ts";
import { filing } from "../support/stories.ts";
import { startCluster } from "./cluster.ts";
import { COMMAND, startMachine, until } from "./tickler.ts";

const ANA = { id: 101, first_name: "Ana" };
const ARTICLE = `<title>Oolong</title><article><p>${"Steep it in a gaiwan for three minutes. ".repeat(30)}</p></article>`;

/** A machine that reaches Telegram, the model, a site and a monitor only over TLS and through the proxy. */
async function behindProxy(start = startProxy) {
  const { telegram, folder, node } = await startMachine();
  const model = await startOpenAi();
  onTestFinished(model.close);

  const monitor = await serve(hello);
  const site = await serve((_request, response) =>
    response.setHeader("content-type", "text/html").end(ARTICLE),
  );
  const ports = {
    "telegram.test": portOf(telegram.url),
    "model.test": portOf(model.url),
    "site.test": site.port,
    "monitor.test": monitor.port,
  };
  const certificate = makeCertificate(...Object.keys(ports), "localhost");
  const front = await startTlsFront(certificate, ports);
  const routes = Object.fromEntries(Object.keys(ports).map((name) => [`${name}:443`, front]));
  const proxy = await start(routes, "me:open@sesame");

  const base = {
    NODE_EXTRA_CA_CERTS: certificate.path,
    TELEGRAM_API_ROOT: "https://telegram.test",
    TELEGRAM_BOT_TOKEN: telegram.token,
    ALLOWED_USER_IDS: "101",
    DEFAULT_TIMEZONE: "Europe/Berlin",
    OPENAI_BASE_URL: "https://model.test/v1",
    OPENAI_API_KEY: model.key,
    HEARTBEAT_URL: "https://monitor.test/ping",
    LOG_LEVEL: "debug",
  };
  const run = (args, env) => node([...WITHOUT_DNS, COMMAND, ...args], { ...base, ...env });

  return { telegram, model, monitor, proxy, certificate, folder, run };
}

test.each([
  ["http", startProxy],
  ["socks5h", startSocksProxy],
])("the bot does everything through a %s proxy that .env names", async (scheme, start) => {
  const { telegram, model, monitor, proxy, folder, run } = await behindProxy(start);
  writeFileSync(join(folder, ".env"), `https_proxy=${scheme}://me:open%40sesame@${proxy.host}\n`);
  model.fallback = filing("A summary.");

  const bot = run(["start"]);
  const ana = telegram.chat({ user: ANA });
  const said = () => ana.messages.map(({ text }) => text).join("\n");

  ana.sendMedia("voice", { bytes: "Remind me in 2 hours to call Dana." });
  await until(() => expect(said()).toContain("✅ call Dana"));

  ana.say("https://site.test/oolong");
  await until(() => expect(said()).toContain("Oolong"));

  ana.say("/export");
  await until(() =>
    expect(telegram.calls).toContainEqual(expect.objectContaining({ method: "sendDocument", status: 200 })),
  );
  await until(() => expect(monitor.requests).not.toEqual([]));

  bot.process.kill("SIGTERM");
  expect(await bot.exited).toBe(0);
  expect(bot.output).not.toMatch(/sesame|"level":[45]0/);
});

test("doctor goes through a proxy that speaks TLS, and reaches a local model directly", async () => {
  const { telegram, model, proxy, certificate, run } = await behindProxy();
  // A waiting message ends the poller check at once.
  telegram.chat({ user: ANA }).say("/help");
  const port = await startTlsFront(certificate, { localhost: portOf(`http://${proxy.host}`) });
  const address = `https://me:open%40sesame@localhost:${port}`;
  model.fallback = calls("manage_note", { action: "save", text: "buy compost" });

  const doctor = run(["doctor"], { HTTPS_PROXY: address, HTTP_PROXY: address, OPENAI_BASE_URL: model.url });
  await doctor.exited;

  expect(doctor.output).toMatch(/ok +Proxy .* is used for public pages, telegram.test, monitor.test\./);
  expect(doctor.output).toMatch(/ok +Token .*ok +Model .*ok +Speech .*ok +Hearing +gpt-transcribe/s);
  expect([...new Set(proxy.asked)]).toEqual(["telegram.test:443"]);
});

test("a wrong password and a stopped proxy are named, and the environment wins over .env", async () => {
  const { proxy, folder, run } = await behindProxy();
  writeFileSync(join(folder, ".env"), `https_proxy=http://me:open%40sesame@${proxy.host}\n`);

  const refused = run(["doctor"], { HTTPS_PROXY: `http://me:shut-sesame@${proxy.host}` });
  const stopped = run(["doctor"], { HTTPS_PROXY: `http://me:shut-sesame@127.0.0.1:${await freePort()}` });
  expect([await refused.exited, await stopped.exited]).toEqual([1, 1]);

  expect(refused.output).toContain("(the proxy wants another user name or password). Check HTTPS_PROXY.");
  expect(stopped.output).toMatch(/FAIL +Proxy +Cannot reach http:\/\/127.*\(the proxy cannot be reached\)/s);
  expect(refused.output + stopped.output).not.toContain("sesame");
});

test("a certificate is still checked through the proxy", async () => {
  const { proxy, run } = await behindProxy();
  const env = { HTTPS_PROXY: `me:open%40sesame@${proxy.host}`, NODE_EXTRA_CA_CERTS: undefined };

  const preview = run(["preview", "https://site.test/oolong"], env);

  expect(await preview.exited).toBe(1);
  expect(preview.output).toContain("site.test has a certificate that is not valid");
});

test("a worker reads and summarises through its own proxy", async () => {
  const { model, proxy, certificate } = await behindProxy();
  const cluster = await startCluster();
  onTestFinished(cluster.close);
  model.fallback = filing("Three minutes.");

  const env = {
    NODE_OPTIONS: WITHOUT_DNS.join(" "),
    OPENAI_BASE_URL: "https://model.test/v1",
    OPENAI_API_KEY: model.key,
  };
  await cluster.startBot(env);
  await cluster.startWorker({
    ...env,
    NODE_EXTRA_CA_CERTS: certificate.path,
    HTTPS_PROXY: `me:open%40sesame@${proxy.host}`,
  });
  cluster.ana.say("https://site.test/oolong");

  await until(() =>
    expect(cluster.sql("select title, summary from notes")).toEqual([
      { title: "Oolong", summary: "Three minutes." },
    ]),
  );
});
