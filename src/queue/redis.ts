import { type Processor, Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { messageOf, UserError } from "../errors.ts";
import { SECOND } from "../time/units.ts";
import type { Consumer, QueueBackend, WorkerSettings } from "./backend.ts";
import type { Job } from "./jobs.ts";
import { renewing } from "./renewing.ts";

export const RETRY_DELAY = SECOND / 2;

const retryStrategy = (): number => RETRY_DELAY;

/** `advice` says what to do if it cannot be reached. */
export async function openRedis(url: string, advice: string): Promise<Redis> {
  const address = new URL(url).host;

  // The producer fails at once while Redis is away, so that nothing waits on it.
  const client = new Redis(url, {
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

  return client;
}

export function redisWorker<Data>(
  url: string,
  queue: string,
  process: Processor<Data>,
  settings: WorkerSettings,
): Required<Consumer> & { pause(): void } {
  const connection = { url, maxRetriesPerRequest: null, retryStrategy };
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
  const client = await openRedis(
    url,
    "Start it, correct REDIS_URL, or unset REDIS_URL to use the embedded queue.",
  );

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
