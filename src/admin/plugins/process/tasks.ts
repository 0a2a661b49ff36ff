import { AsyncResource } from "node:async_hooks";
import { WordedError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { parseInput } from "../../../engine/operation.ts";
import { type Config, checksFor } from "../../../engine/plugins/checks.ts";
import type { ButtonContext, JobContext, JobType } from "../../../engine/plugins/job-type.ts";
import type { Source } from "../../../engine/plugins/source.ts";
import { cancelled } from "../../../io/net/failures.ts";
import type { Page, Web, WebRequest } from "../../../io/net/web.ts";
import type { Provided } from "../load-shape.ts";
import type { Methods } from "./protocol.ts";

// What the plugin's process does for each call. stand-ins.ts is the bot's side of the same.

export interface Task {
  type: string;
  task: keyof typeof JOB_TASKS | keyof typeof SOURCE_TASKS;
  input: unknown;
}

/** The bot, as one call reaches it. */
export interface Bot {
  ask(method: string, ...args: unknown[]): Promise<unknown>;
  /** Blocks until the bot has answered. */
  askNow(method: string, ...args: unknown[]): unknown;
  /** What the bot may ask of this call in turn. */
  methods: Methods;
  signal: AbortSignal;
}

export type RunInput = Pick<
  JobContext<Config>,
  "name" | "config" | "now" | "zone" | "coveredThrough" | "state" | "tokensSpent" | "lookUps"
> & {
  canWrite: boolean;
  canSearch: boolean;
};

// The bot takes in a result in one go, so these bound how long that holds it up.
const LONGEST_RESULT = 8_000_000;
const LONGEST_MESSAGE = 200_000;

const JOB_TASKS = {
  async run(jobType: JobType, input: RunInput, bot: Bot): Promise<unknown> {
    const result = await jobType.run(contextOf(jobType, input, bot));
    checkLength(result?.message?.text, LONGEST_MESSAGE);

    return result;
  },

  press(jobType: JobType, value: string, bot: Bot): string | undefined {
    const notice = jobType.onButton?.(value, forward<ButtonContext>(bot.askNow, "reviewNote", "formatDay"));

    return typeof notice === "string" ? notice : undefined;
  },

  nameFor: (jobType: JobType, config: Config) => jobType.nameFor?.(parseInput(jobType.config, config)),
  parse: ({ config }: JobType, input: [Config, boolean]) => checksFor(config).parse(...input),
  issueWith: ({ config }: JobType, input: [string, unknown]) => checksFor(config).issueWith(...input),
};

const SOURCE_TASKS = {
  matchesUrl: (source: Source, url: string) => source.matchesUrl?.(new URL(url)) === true,
  matchesPage: (source: Source, page: Page) => source.matchesPage?.(page) === true,

  read: (source: Source, url: string, bot: Bot) =>
    source.read({ url, web: webOf(bot), page: () => bot.ask("page") as Promise<Page> }),
};

export async function runTask(provided: Provided, { type, task, input }: Task, bot: Bot): Promise<unknown> {
  const plugin = (task in JOB_TASKS ? provided.jobTypes : provided.sources).find((one) => one.type === type);
  if (!plugin) throw new WordedError(phrase("That plugin is no longer installed."));

  return plain(await { ...JOB_TASKS, ...SOURCE_TASKS }[task](plugin as never, input as never, bot));
}

function checkLength(text: string | undefined, most: number): void {
  if (text && text.length > most)
    throw new WordedError(phrase("The plugin gave more than {most} characters.", { most }));
}

/** As it would be stored: a URL becomes its text, and a function is left out. */
function plain(value: unknown): unknown {
  const json: string | undefined = JSON.stringify(value);
  checkLength(json, LONGEST_RESULT);

  return json && JSON.parse(json);
}

function forward<Target>(ask: Bot["askNow"], ...names: (keyof Target & string)[]): Target {
  return Object.fromEntries(
    names.map((name) => [name, (...args: unknown[]) => ask(name, ...args)]),
  ) as Target;
}

function webOf(bot: Bot): Web {
  const fetcher =
    (method: string) =>
    (url: string, { signal, headers, ...options }: WebRequest = {}): Promise<Page> =>
      new Promise((resolve, reject) => {
        if (signal?.aborted) throw cancelled();

        signal?.addEventListener("abort", () => reject(cancelled()));
        bot
          .ask(method, String(url), { ...options, headers: plain(headers) })
          .then((page) => resolve(page as Page), reject);
      });

  return {
    ...forward<Web>(
      bot.ask,
      "readText",
      "readFeed",
      "readFeedLinks",
      "readArticle",
      "readPdf",
      "readView",
      "scrape",
    ),
    request: fetcher("request"),
    get: fetcher("get"),
  };
}

function contextOf(
  jobType: JobType,
  { canWrite, canSearch, ...input }: RunInput,
  bot: Bot,
): JobContext<Config> {
  type Context = JobContext<Config>;
  const slow = forward<Context>(bot.ask, "write", "complete", "lookUp", "search", "sift", "pollFeeds");

  return {
    ...forward<Context>(
      bot.askNow,
      "upcomingReminders",
      "briefing",
      "review",
      "record",
      "daysFromNow",
      "formatDay",
      "formatInstant",
    ),
    ...input,
    config: parseInput(jobType.config, input.config),
    signal: bot.signal,
    notes: forward<Context["notes"]>(bot.askNow, "since", "memoriesSince", "unread", "rested"),
    web: webOf(bot),
    write: canWrite ? slow.write : undefined,
    complete: canWrite ? slow.complete : undefined,
    search: canSearch ? slow.search : undefined,
    lookUp: slow.lookUp,
    pollFeeds: slow.pollFeeds,

    async sift(candidates, sieve) {
      if (Array.isArray(candidates)) return slow.sift(plain(candidates) as typeof candidates, sieve);

      // The bot pulls them one by one, so a generator is read only as far as the cap needs.
      const iterator = (async function* () {
        yield* candidates;
      })();
      bot.methods.pull = AsyncResource.bind(async () => plain(await iterator.next()));

      return (bot.ask("sift", null, sieve) as ReturnType<Context["sift"]>).finally(() => iterator.return());
    },
  };
}
