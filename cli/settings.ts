import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { parseEnv } from "node:util";
import { destination, type Logger } from "pino";
import { z } from "zod";
import { DEFAULT_API_ROOT } from "../bot/api.ts";
import { UserError } from "../src/base/errors.ts";
import { isFolder } from "../src/base/files.ts";
import { createLogger, createRedactor, type Redact } from "../src/base/secrets.ts";
import { webhookSecret } from "../src/base/webhook-secret.ts";
import type { JobEndpoint } from "../src/io/model/job-endpoint.ts";
import type { ModelSettings } from "../src/io/model/openai.ts";
import { createAddressRule } from "../src/io/net/addresses.ts";
import { basicCredentials, isLocal, type Proxies } from "../src/io/net/proxy.ts";
import { SECOND } from "../src/time/units.ts";
import { canonicalZone } from "../src/time/zones.ts";
import type { WebSettings } from "../web/parts.ts";
import { type AudioSettings, audioSettings, audioVariables } from "./audio-settings.ts";
import { endpointFor, serverUrl } from "./job-servers.ts";
import { proxySettings, proxyVariables, withUpperCaseProxies } from "./proxy-settings.ts";
import { webProblems, webSettings, webVariables } from "./web-settings.ts";

export const ENV_FILE = ".env";

export const TOKEN_PATTERN = /^\d+:[\w-]+$/;

const webAddress = (example: string): z.ZodURL =>
  z.url({ protocol: /^https?$/, error: `must be an address such as ${example}` });
const wholeNumber = (example: number): z.ZodDefault<z.ZodPipe<z.ZodString, z.ZodTransform<number, string>>> =>
  z
    .string()
    .regex(/^[1-9]\d{0,8}$/, `must be a whole number such as ${example}`)
    .transform(Number)
    .default(example);

const entriesOf = (list: string): string[] => list.split(/[,;\s]+/).filter(Boolean);

function isHostList(list: string): boolean {
  try {
    createAddressRule(entriesOf(list));
    return true;
  } catch {
    return false;
  }
}

function canBeFolder(path: string): boolean {
  const parent = dirname(path);

  return existsSync(path) || parent === path ? isFolder(path) : canBeFolder(parent);
}

/** Its message is the first of the problems. */
export class SettingsError extends UserError {
  readonly problems: string[];

  constructor(problems: string[]) {
    super(problems[0]);
    this.problems = problems;
  }
}

const schema = z.object({
  TELEGRAM_BOT_TOKEN: z
    .string()
    .regex(TOKEN_PATTERN, "must look like 123456:ABC-def, as @BotFather gives it")
    .optional(),
  TELEGRAM_API_ROOT: webAddress("http://localhost:8081").default(DEFAULT_API_ROOT),
  ALLOWED_USER_IDS: z
    .string()
    .regex(
      /^([1-9]\d{0,14}([,;\s]+|$))+$/,
      "must be numeric Telegram user ids with commas between, such as 1234,5678",
    )
    .optional(),
  DATA_DIR: z.string().default("data").refine(canBeFolder, "must name a folder, but a file is in its place"),
  DEFAULT_TIMEZONE: z.string().refine(canonicalZone, "must be an IANA name such as Europe/Berlin").optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(
      z.enum(
        ["trace", "debug", "info", "warn", "error", "fatal", "silent"],
        "must be one of trace, debug, info, warn, error, fatal or silent",
      ),
    )
    .optional(),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, error: "must be an address such as redis://localhost:6379" })
    .optional(),
  ALLOW_PRIVATE_HOSTS: z
    .string()
    .refine(
      isHostList,
      "must be host names, IP addresses or ranges, such as nas.local,192.168.1.5:8080,10.0.0.0/8",
    )
    .default(""),
  ...proxyVariables.shape,
  HEARTBEAT_URL: webAddress("https://example.com/ping").optional(),
  ...webVariables.shape,
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: webAddress("http://localhost:11434/v1").optional(),
  OPENAI_MODEL: z.string().default("gpt-5.4-mini"),
  ...audioVariables.shape,
  OPENAI_EMBEDDING_BASE_URL: serverUrl,
  OPENAI_EMBEDDING_API_KEY: z.string().optional(),
  OPENAI_EMBEDDING_MODEL: z.string().optional(),
  SEARXNG_URL: webAddress("http://localhost:8888").optional(),
  DAILY_TOKEN_CAP: wholeNumber(500_000),
  MODEL_TIMEOUT_SECONDS: wholeNumber(60).unwrap().optional(),
  TELEGRAM_TIMEOUT_SECONDS: wholeNumber(20),
  TELEGRAM_MESSAGES_PER_SECOND: wholeNumber(30),
  RUN_TIMEOUT_SECONDS: wholeNumber(300),
});

export interface Settings {
  token: string | undefined;
  apiRoot: string;
  allowedUserIds: number[];
  dataDir: string;
  defaultTimezone: string | undefined;
  logLevel: string | undefined;
  redisUrl: string | undefined;
  allowPrivateHosts: string[];
  proxies: Proxies | undefined;
  heartbeatUrl: string | undefined;
  web: WebSettings | undefined;
  model: ModelSettings | undefined;
  embedding: JobEndpoint | undefined;
  searchUrl: string | undefined;
  audio: AudioSettings;
  sendTimeoutMs: number;
  messagesPerSecond: number;
  runTimeoutMs: number;
}

/** A variable in the environment overrides the same one in `.env`. */
export function loadSettings(): Settings {
  const file = existsSync(ENV_FILE) ? parseEnv(new TextDecoder().decode(readFileSync(ENV_FILE))) : {};

  return parseSettings({ ...withUpperCaseProxies(file), ...withUpperCaseProxies(process.env) });
}

export function parseSettings(environment: Record<string, string | undefined>): Settings {
  const given = Object.entries(withUpperCaseProxies(environment)).map(([name, value]) => [
    name,
    value?.trim() || undefined,
  ]);
  const { data: env, error } = schema.safeParse(Object.fromEntries(given));

  // The messages do not repeat the value, as it may be a secret.
  if (!env) {
    throw new SettingsError(
      error.issues.map(
        ({ path, message }) => `${path.join()} ${message}. Correct it in ${ENV_FILE} or the environment.`,
      ),
    );
  }

  const problems = webProblems(env);
  // Vectors are stored under the model's name, even if its server ignores the name.
  if ((env.OPENAI_EMBEDDING_BASE_URL || env.OPENAI_EMBEDDING_API_KEY) && !env.OPENAI_EMBEDDING_MODEL)
    problems.push("OPENAI_EMBEDDING_MODEL must name the embedding server's model, such as all-minilm.");
  if (problems.length > 0) throw new SettingsError(problems);

  // A model on a CPU can take minutes to read its first prompt.
  const isLocalModel = env.OPENAI_BASE_URL !== undefined && isLocal(new URL(env.OPENAI_BASE_URL));
  const model = {
    apiKey: env.OPENAI_API_KEY,
    baseUrl: env.OPENAI_BASE_URL,
    model: env.OPENAI_MODEL,
    dailyTokenCap: env.DAILY_TOKEN_CAP,
    isLocal: isLocalModel,
    timeoutMs: (env.MODEL_TIMEOUT_SECONDS ?? (isLocalModel ? 240 : 60)) * SECOND,
  };

  return {
    token: env.TELEGRAM_BOT_TOKEN,
    apiRoot: env.TELEGRAM_API_ROOT.replace(/\/+$/, ""),
    allowedUserIds: env.ALLOWED_USER_IDS?.match(/\d+/g)?.map(Number) ?? [],
    dataDir: resolve(env.DATA_DIR),
    defaultTimezone: (env.DEFAULT_TIMEZONE && canonicalZone(env.DEFAULT_TIMEZONE)) || undefined,
    logLevel: env.LOG_LEVEL,
    redisUrl: env.REDIS_URL,
    allowPrivateHosts: entriesOf(env.ALLOW_PRIVATE_HOSTS),
    proxies: proxySettings(env),
    heartbeatUrl: env.HEARTBEAT_URL,
    web: webSettings(env),
    model: model.apiKey || model.baseUrl ? model : undefined,
    embedding: endpointFor(env, "EMBEDDING"),
    searchUrl: env.SEARXNG_URL,
    audio: audioSettings(env),
    sendTimeoutMs: env.TELEGRAM_TIMEOUT_SECONDS * SECOND,
    messagesPerSecond: env.TELEGRAM_MESSAGES_PER_SECOND,
    runTimeoutMs: env.RUN_TIMEOUT_SECONDS * SECOND,
  };
}

export function redactorFor(settings: Settings): Redact {
  const { token, web, model, embedding, audio, redisUrl, heartbeatUrl, apiRoot, proxies } = settings;
  const servers = [model, embedding, audio.speech, audio.transcription];
  const passwords = [redisUrl, ...servers.map((server) => server?.baseUrl), apiRoot, settings.searchUrl].map(
    (url) => url && new URL(url).password,
  );

  return createRedactor([
    token,
    token?.split(":")[1],
    token && webhookSecret(token),
    ...servers.map((server) => server?.apiKey),
    web?.apiKey,
    heartbeatUrl,
    ...[proxies?.https, proxies?.http].flatMap((proxy) =>
      proxy?.password ? [proxy.password, basicCredentials(proxy)] : [],
    ),
    ...passwords,
    ...passwords.map((password) => password && percentDecoded(password)),
  ]);
}

export function openLog(settings: Settings): Logger {
  // A log that cannot be written, as on a full disk, must not stop the bot.
  const output = destination({ sync: true, maxLength: 1024 * 1024 }).on("error", () => {});

  return createLogger(settings.logLevel ?? "info", redactorFor(settings), output);
}
