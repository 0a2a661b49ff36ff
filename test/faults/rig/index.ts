import { EventEmitter } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { startTelegram } from "../../stand-ins/telegram.ts";
import { openHousehold } from "../household.ts";
import { stretched } from "../slowness.ts";
import { startShop } from "../watches.ts";
import { superviseBot } from "./bot.ts";
import { firstId, openGroups } from "./groups.ts";
import { startModel, subjectIn } from "./model.ts";
import { PROBE_CHAT } from "./probe.ts";
import { startRedis } from "./redis.ts";
import { CALENDAR_SECRET, SITE_FAILURES, startSite } from "./site.ts";
import { createWallClock } from "./wall-clock.ts";

/** The bot and everything around it, with the log that the checker reads. */
export async function startRig({ dist, folder, queue, plan }) {
  mkdirSync(folder, { recursive: true });

  const dataDir = join(folder, "data");
  const clock = createWallClock(join(folder, "clock"));
  const telegram = await startTelegram({ now: clock.now });
  const model = await startModel();
  const redis = queue === "redis" ? await startRedis(folder) : undefined;
  const site = await startSite();
  const shop = await startShop();

  const chatsFrom = (id, length = 0) =>
    Array.from({ length }, (_, index) => telegram.chat({ user: { id: id + index } }));
  const chats = {
    people: chatsFrom(100, plan.chats),
    readers: chatsFrom(200, plan.features?.readers),
    planners: chatsFrom(300, plan.features?.planners),
    listeners: chatsFrom(400, plan.features?.listeners),
    household: plan.householdGap ? openHousehold(telegram) : [],
    watchers: chatsFrom(950, plan.watchGap && 2),
    attendees: chatsFrom(900, plan.attendees),
    followers: chatsFrom(600, (plan.rounds.sites ?? 0) * Object.keys(SITE_FAILURES).length),
  };
  const bystander = telegram.chat({ user: { id: 700 } });
  const groups = openGroups(telegram, plan.groups);
  const everyone = [bystander, ...Object.values({ ...chats, ...groups }).flat(2)];

  const env = {
    PATH: process.env.PATH,
    TZ: "UTC",
    DATA_DIR: dataDir,
    DEFAULT_TIMEZONE: "UTC",
    ALLOWED_USER_IDS: [PROBE_CHAT, ...new Set(everyone.map(({ user }) => user.id))].join(),
    ALLOW_PRIVATE_HOSTS: [site.host, shop.host].join(),
    TELEGRAM_BOT_TOKEN: telegram.token,
    TELEGRAM_API_ROOT: telegram.url,
    OPENAI_API_KEY: model.server.key,
    OPENAI_BASE_URL: model.server.url,
    REDIS_URL: redis?.url,
    DAILY_TOKEN_CAP: "100000000",
    // Long enough that a busy machine causes no time-out of its own, which would repeat a message.
    TELEGRAM_TIMEOUT_SECONDS: "8",
    MODEL_TIMEOUT_SECONDS: String(stretched(3)),
    RUN_TIMEOUT_SECONDS: String(stretched(5)),
    FAULTS_CLOCK: clock.path,
  };
  const bot = superviseBot({ dist, folder, env });

  const stamp = () => ({ at: clock.now(), tick: performance.now() });
  const log = {
    requests: [],
    presses: [],
    subjects: [],
    crossings: [],
    events: [],
    prices: [],
    clockRules: [],
    groups: [],
    retries: [],
    replays: [],
    messages: [],
    speeches: [],
    faults: [],
    cuts: [],
    halts: [],
    steps: clock.steps,
  };

  const speech = new EventEmitter();
  model.server.onSpeech = ({ input }) => {
    log.speeches.push({ tag: subjectIn(input), ...stamp() });
    speech.emit("asked");
  };

  const arrivals = new EventEmitter();
  telegram.onEvent(({ kind, chatId, text, buttons, message, at }) => {
    if (chatId === PROBE_CHAT || (kind !== "sent" && kind !== "edited")) return;

    // The stand-in reports an event in the middle of the call that causes it.
    const unanswered = Boolean(telegram.calls.at(-1).fault);
    const isEdit = kind === "edited";
    log.messages.push({
      ...stamp(),
      at,
      chatId: firstId(chatId),
      isUpgraded: chatId !== firstId(chatId),
      topicId: message.topicId,
      id: message.id,
      isEdit,
      text,
      buttons: buttons.flat(),
      unanswered,
      audio: message.audio && message.media.bytes,
    });
    arrivals.emit("message", log.messages.at(-1), message);
  });

  bot.events.on("line", (line) => {
    if (line.startsWith("@fault ")) log.faults.push({ kind: line.slice("@fault ".length), ...stamp() });
  });
  bot.start();

  return {
    dataDir,
    clock,
    telegram,
    model,
    redis,
    site,
    shop,
    speech,
    arrivals,
    ...chats,
    bystander,
    groups,
    bot,
    log,
    stamp,
    secrets: [telegram.token.split(":")[1], model.server.key, redis?.password, CALENDAR_SECRET].filter(
      Boolean,
    ),

    /** One of those who see the message. */
    someoneIn: ({ chatId, topicId }, random) =>
      random.pick(everyone.filter((one) => firstId(one.id) === firstId(chatId) && one.topicId === topicId)),

    /** Notes a moment that cuts off sends in flight. `since` reaches back to when none could be recorded. */
    cut: (since = performance.now()) => log.cuts.push({ since, tick: performance.now() }),

    /** Notes a time in which the bot could store nothing: a kill, a stop or a full disk. */
    halt: (since) => log.halts.push({ since, tick: performance.now() }),

    async close() {
      await bot.end("SIGKILL");
      await Promise.all([telegram.close(), model.server.close(), site.close(), shop.close(), redis?.close()]);
      clock.close();
    },
  };
}
