import { existsSync } from "node:fs";
import { type Clock, systemClock } from "../src/base/clock.ts";
import { messageOf, UserError } from "../src/base/errors.ts";
import { lockDataDir } from "../src/db/lock.ts";
import { checkAudio } from "./doctor/audio.ts";
import { checkEmbedding } from "./doctor/embedding.ts";
import { type Finding, failure, ok, skipped } from "./doctor/finding.ts";
import { checkModel } from "./doctor/model.ts";
import { checkPlugins } from "./doctor/plugins.ts";
import { checkProxies } from "./doctor/proxy.ts";
import { checkQueue } from "./doctor/queue.ts";
import { checkSearch } from "./doctor/search.ts";
import { checkBackups, checkDatabase, checkDisk } from "./doctor/storage.ts";
import { checkPoller, checkToken, checkWebhook } from "./doctor/telegram.ts";
import { checkWeb } from "./doctor/web.ts";
import { applyProxies, telegramLink } from "./network.ts";
import { loadSettings, redactorFor, type Settings, SettingsError } from "./settings.ts";
import { botIdOf } from "./stages.ts";

const HEARTBEAT_UNCHECKED =
  "Doctor does not ping HEARTBEAT_URL, because the monitor would take that for a healthy bot. A running bot logs a ping that fails.";

export interface DoctorOptions {
  load?: () => Settings;
  print?: (line: string) => void;
  clock?: Clock;
  /** How long to listen for another program that polls Telegram with the same token. */
  listenSeconds?: number;
}

/** Prints a line for each check as it ends. Returns whether none failed. */
export async function runDoctor(options: DoctorOptions = {}): Promise<boolean> {
  const { load = loadSettings, print = console.log, clock = systemClock, listenSeconds = 8 } = options;
  const line = (subject: string, { verdict, text }: Finding): string =>
    `${verdict.padEnd(5)} ${subject.padEnd(9)} ${text.replace(/\s+/g, " ")}`;

  let settings: Settings;
  try {
    settings = load();
  } catch (error) {
    const problems = error instanceof SettingsError ? error.problems : [messageOf(error)];
    for (const problem of problems) print(line("Settings", failure(problem)));

    return false;
  }

  const redact = redactorFor(settings);
  let isWell = true;

  for await (const [subject, finding] of examine(settings, clock, listenSeconds)) {
    print(redact(line(subject, finding)));
    isWell &&= finding.verdict !== "FAIL";
  }

  return isWell;
}

async function* examine(
  settings: Settings,
  clock: Clock,
  seconds: number,
): AsyncGenerator<[string, Finding]> {
  const { dataDir, token, web, redisUrl } = settings;

  yield ["Settings", ok("All are valid.")];
  yield ["Disk", checkDisk(dataDir)];
  yield ["Database", checkDatabase(dataDir)];
  yield ["Backups", checkBackups(dataDir, clock.now())];
  for (const finding of await checkPlugins(settings)) yield ["Plugins", finding];

  await applyProxies(settings);
  for (const finding of await checkProxies(settings)) yield ["Proxy", finding];

  const link = token === undefined ? undefined : telegramLink(settings, token);
  const tokenFinding = await checkToken(link);
  yield ["Token", tokenFinding];

  const webhook =
    link && tokenFinding.verdict === "ok"
      ? await checkWebhook(link, web?.webhookUrl, clock.now())
      : undefined;
  yield ["Webhook", webhook ?? skipped("Not checked, because the token check failed.")];

  // The lock keeps a bot from starting during these checks, each of which would disturb it.
  const lock = tryLock(dataDir);
  try {
    if (web?.webhookUrl) {
      yield ["Poller", skipped("Not checked, because TELEGRAM_WEBHOOK is on.")];
    } else if (!link || webhook?.verdict !== "ok") {
      yield ["Poller", skipped(`Not checked, because the ${webhook ? "webhook" : "token"} check failed.`)];
    } else if (lock === "running") {
      yield ["Poller", skipped("Tickler is running, and a test would cut it off. Its log reports a rival.")];
    } else if (lock === "unusable") {
      yield ["Poller", skipped("The data folder cannot be locked, so Tickler may be running.")];
    } else {
      yield ["Poller", await checkPoller(link, seconds)];
    }

    const queue =
      lock === "missing" && !redisUrl
        ? skipped("The first start makes the embedded queue.")
        : await checkQueue(settings, typeof lock === "function");
    yield ["Queue", queue];

    if (redisUrl && token && queue.verdict !== "FAIL") {
      const { checkWorkers } = await import("./doctor/workers.ts");

      for (const finding of await checkWorkers({ redisUrl, botId: botIdOf(token) }))
        yield ["Workers", finding];
    }

    yield ["Web", await checkWeb(web, lock === "running")];
  } finally {
    if (typeof lock === "function") lock();
  }

  yield ["Model", await checkModel(settings, clock)];

  const embedding = await checkEmbedding(settings);
  if (embedding) yield ["Meaning", embedding];

  const search = await checkSearch(settings);
  if (search) yield ["Search", search];

  yield* checkAudio(settings);

  if (settings.heartbeatUrl) yield ["Heartbeat", skipped(HEARTBEAT_UNCHECKED)];
}

/** Returns the function that unlocks the data folder, or why it could not be locked. */
function tryLock(dataDir: string): (() => void) | "missing" | "running" | "unusable" {
  if (!existsSync(dataDir)) return "missing";

  try {
    return lockDataDir(dataDir);
  } catch (error) {
    return error instanceof UserError ? "running" : "unusable";
  }
}
