import type { Logger } from "pino";
import { createApi, type TelegramLink } from "../bot/api.ts";
import { handleStored } from "../bot/exchange.ts";
import { createBot } from "../bot/index.ts";
import { askStanding } from "../bot/members.ts";
import { createMessenger } from "../bot/messenger.ts";
import { createProcessors } from "../processors/index.ts";
import { firstRun } from "../scenes/first-run.ts";
import { forms } from "../scenes/index.ts";
import { startDailyBackups } from "../src/admin/backups/daily.ts";
import { startEraser } from "../src/admin/forget/eraser.ts";
import { awaitQueue } from "../src/admin/health/await-queue.ts";
import { startHeartbeat } from "../src/admin/health/heartbeat.ts";
import { createVitals } from "../src/admin/health/vitals.ts";
import { watchPlugins } from "../src/admin/plugins/watch.ts";
import { localReader } from "../src/admin/workers/stages.ts";
import { type Clock, systemClock } from "../src/base/clock.ts";
import type { Language } from "../src/base/text/t.ts";
import { lockDataDir } from "../src/db/lock.ts";
import { requireRoom } from "../src/db/open.ts";
import { createMemberCheck } from "../src/engine/access/membership.ts";
import { applyAllowList } from "../src/engine/access/people.ts";
import { type Core, createCore } from "../src/engine/core.ts";
import { createInboxReader } from "../src/engine/inbox/reader.ts";
import { startCourier } from "../src/engine/outbox/courier.ts";
import type { JobType } from "../src/engine/plugins/job-type.ts";
import type { QueueBackend } from "../src/engine/queue/backend.ts";
import { startDispatcher } from "../src/engine/queue/dispatcher.ts";
import { openQueue } from "../src/engine/queue/open.ts";
import { recoverClaims, startSweep } from "../src/engine/queue/sweep.ts";
import { startTicker } from "../src/engine/timers/ticker.ts";
import { FEATURES } from "../src/features/index.ts";
import { startAudioKeeper } from "../src/features/podcasts/disk.ts";
import { createHttpClient } from "../src/io/net/client.ts";
import { createSearxng } from "../src/io/net/search.ts";
import type { HttpClient } from "../src/io/net/web.ts";
import { MINUTE } from "../src/time/units.ts";
import { loadAudio } from "./audio.ts";
import { explainDamage, explainFullDisk, LANGUAGES, openUpToDate } from "./database.ts";
import { chooseIntake } from "./intake.ts";
import { loadEmbedder, loadModel } from "./model.ts";
import { allPlugins } from "./registry.ts";
import { redactorFor, type Settings } from "./settings.ts";
import { shareStages } from "./stages.ts";

export interface AppOptions {
  settings: Settings;
  link: TelegramLink;
  log: Logger;
  /** Called once Telegram has answered for the first time. */
  onConnected?(core: Core, username: string): void;
  clock?: Clock;
  /** Added to the built-in and the installed job types. */
  jobTypes?: JobType[];
  /** The languages that a chat may choose besides English. */
  languages?: Language[];
  http?: HttpClient;
  /** A queue that is already open. The caller closes it. */
  queue?: QueueBackend;
}

export interface App {
  core: Core;
  /** Whether an update, a job, a send or a backup is under way. */
  busy(): boolean;
  stop(): Promise<void>;
}

/** The one place where everything is wired together. */
export async function startApp(options: AppOptions): Promise<App> {
  const closers: (() => unknown)[] = [];

  // Closes the parts in the reverse order of opening.
  async function stop(): Promise<void> {
    for (const close of closers.splice(0).reverse()) await close();
  }

  try {
    return { ...(await wire(options, (close) => closers.push(close))), stop };
  } catch (error) {
    await stop();
    const { dataDir } = options.settings;
    throw explainFullDisk(explainDamage(error, dataDir), dataDir);
  }
}

async function wire(options: AppOptions, onStop: (close: () => unknown) => void): Promise<Omit<App, "stop">> {
  const {
    settings,
    link,
    log,
    clock = systemClock,
    jobTypes = [],
    languages = LANGUAGES,
    http = createHttpClient(settings),
  } = options;
  const { dataDir, defaultTimezone } = settings;

  onStop(lockDataDir(dataDir));
  const db = await openUpToDate(dataDir, clock);
  onStop(() => db.$client.close());
  requireRoom(db);

  const plugins = await allPlugins(settings, log);
  onStop(plugins.close);

  const embedder = await loadEmbedder(settings);
  if (embedder) (await import("sqlite-vec")).load(db.$client);

  const { audio, speaker, transcriber } = await loadAudio(settings);
  const core = createCore({
    db,
    clock,
    log,
    features: FEATURES,
    languages,
    hasModel: settings.model !== undefined,
    embedder,
    audio,
    jobTypes: [...plugins.jobTypes, ...jobTypes],
    sources: plugins.sources,
    brokenPlugins: plugins.broken,
    askStanding: askStanding(link),
    redact: redactorFor(settings),
  });
  applyAllowList(core, settings.allowedUserIds);
  recoverClaims(core);
  watchPlugins(core, dataDir, plugins);

  const eraser = startEraser(core);
  onStop(eraser.stop);

  const backups = startDailyBackups(core, dataDir);
  onStop(backups.stop);

  const audioKeeper = startAudioKeeper(core);
  onStop(audioKeeper.stop);

  const model = await loadModel(settings);
  const metrics = settings.web?.apiKey ? (await import("../web/metrics.ts")).startMetrics(core) : undefined;
  const telegram = createMessenger(createApi(link, settings.sendTimeoutMs), createApi(link, 10 * MINUTE));
  const messenger = metrics?.counting(telegram) ?? telegram;
  const courier = startCourier(core, messenger, settings.messagesPerSecond);
  onStop(courier.stop);

  const queue = options.queue ?? (await openQueue(settings, log));
  if (!options.queue) onStop(queue.close);
  onStop(awaitQueue(core, queue));

  const local = { read: localReader(http, core.sources), model, speaker, transcriber };
  const shared = await shareStages(core, local, settings);
  if (shared) onStop(shared.close);

  const stopping = new AbortController();
  const processors = createProcessors(core, {
    ...(shared?.stages ?? local),
    courier,
    messenger,
    http,
    search: settings.searchUrl ? createSearxng(settings.searchUrl, settings.proxies) : undefined,
    runTimeoutMs: settings.runTimeoutMs,
    stopping: stopping.signal,
  });
  const dispatcher = startDispatcher(core, queue, processors);
  shared?.fill(dispatcher);
  onStop(dispatcher.stop);
  onStop(() => stopping.abort());

  // The ticker starts before the sweep, so that missed times are recorded before any waiting message is sent.
  onStop(startTicker(core));
  onStop(startSweep(core));

  const intake = chooseIntake(core, link, settings);
  const vitals = createVitals(clock, queue, intake.trouble, shared?.workers);

  const bot = createBot(
    { core, link, model, transcriber, vitals, dataDir, defaultTimezone, webUrl: settings.web?.url },
    { firstRun: firstRun(), forms: forms() },
  );
  const inbox = createInboxReader(core, (update) => handleStored(core, bot, update));
  onStop(inbox.stop);

  if (settings.web) {
    const { startWebServer } = await import("../web/server.ts");
    const stopServer = await startWebServer({
      settings: settings.web,
      core,
      vitals,
      metrics,
      webhook: intake.webhook,
      botToken: link.token,
      defaultTimezone,
      checkMember: createMemberCheck(core, askStanding(link)),
    });

    onStop(stopServer);
    log.info(`The web server listens on ${settings.web.host}:${settings.web.port}`);
  }

  intake.start((me) => {
    bot.botInfo = me;
    options.onConnected?.(core, me.username);
    inbox.start();
  });
  onStop(intake.stop);

  if (settings.heartbeatUrl) onStop(startHeartbeat(core, vitals, settings.heartbeatUrl));

  return {
    core,
    busy: () => [inbox, dispatcher, courier, backups, audioKeeper, eraser].some((part) => part.busy()),
  };
}
