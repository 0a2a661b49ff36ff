import { isIP } from "node:net";
import { type Processor, Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { messageOf, UserError } from "../../base/errors.ts";
import { SECOND } from "../../time/units.ts";
import type { Consumer, QueueBackend, WorkerSettings } from "./backend.ts";
import type { Job } from "./jobs.ts";
import { renewing } from "./renewing.ts";

export const RETRY_DELAY = SECOND / 2;

const retryStrategy = (): number => RETRY_DELAY;

export const QUEUE_ADVICE = "Start it, correct REDIS_URL, or unset REDIS_URL to use the embedded queue.";

// Some servers answer a ping but cannot run a job. Each is known by its error for a write to two keys.
const UNFIT = [
  [/^(CROSSSLOT|CLUSTERDOWN|MOVED)/, "runs in cluster mode, which Tickler does not support"],
  [/^READONLY/, "is a read-only replica"],
  [/^ERR unknown command/, "is a Sentinel, which holds no data"],
] as const;

/** ioredis does not send the server's name (SNI), by which hosted servers choose a database and a certificate. */
function tlsOptions(url: string): { tls?: { servername: string } } {
  const { protocol, hostname } = new URL(url);
  const isNamed = !isIP(hostname) && !hostname.startsWith("[");

  return protocol === "rediss:" && isNamed ? { tls: { servername: hostname } } : {};
}

/** `advice` says what to do if it cannot be reached. */
export async function openRedis(url: string, advice: string): Promise<Redis> {
  const address = new URL(url).host;

  // The producer fails at once while Redis is away, so that nothing waits on it.
  const client = new Redis(url, {
    ...tlsOptions(url),
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 5 * SECOND,
    connectTimeout: 5 * SECOND,
    retryStrategy,
  });

  let lastError: unknown;
  client.on("error", (error) => {
    lastError = error;
  });

  try {
    await client.connect();
    await client.ping();
  } catch (error) {
    client.disconnect();
    throw new UserError(`Cannot use Redis at ${address} (${messageOf(lastError ?? error)}). ${advice}`);
  }

  const refusal = await client.del("bull:probe:1", "bull:probe:2").then(() => "", messageOf);
  const [, problem] = UNFIT.find(([pattern]) => pattern.test(refusal)) ?? [];
  if (!problem) return client;

  client.disconnect();
  throw new UserError(
    `Redis at ${address} ${problem}. Set REDIS_URL to a single Redis server that takes writes, or unset it to use the embedded queue.`,
  );
}

export function redisWorker<Data>(
  url: string,
  queue: string,
  process: Processor<Data>,
  settings: WorkerSettings,
): Required<Consumer> & { pause(): void } {
  const connection = { url, ...tlsOptions(url), maxRetriesPerRequest: null, retryStrategy };
  let { concurrency } = settings;
  const worker = renewing(
    () => new Worker<Data>(queue, process, { ...settings, concurrency, connection }),
    RETRY_DELAY,
  );

  return {
    on: worker.on,
    close: worker.close,
    pause: () =>
      void worker
        .current()
        .pause(true)
        .catch(() => {}),

    resize(size) {
      concurrency = size;
      worker.current().concurrency = size;
    },
  };
}

export async function connectRedis(url: string): Promise<QueueBackend> {
  const client = await openRedis(url, QUEUE_ADVICE);

  return {
    name: "Redis",

    producer(queue) {
      const producer = renewing(() => new Queue<Job>(queue, { connection: client }), RETRY_DELAY);

      return { ...producer, add: (...job) => producer.current().add(...job) };
    },

    worker: (queue, process, settings) => redisWorker<Job>(url, queue, process, settings),
    ping: async () => void (await client.ping()),
    close: async () => client.disconnect(),
  };
}
