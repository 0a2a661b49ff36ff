import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { messageOf, UserError } from "../errors.ts";
import { SECOND } from "../time/units.ts";
import type { QueueBackend } from "./backend.ts";
import type { Job } from "./jobs.ts";
import { renewing } from "./renewing.ts";

const RETRY_DELAY = SECOND / 2;

const retryStrategy = (): number => RETRY_DELAY;

export async function connectRedis(url: string): Promise<QueueBackend> {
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
    throw new UserError(
      `Cannot use Redis at ${address} (${messageOf(lastError ?? error)}). ` +
        "Start it, correct REDIS_URL, or unset REDIS_URL to use the embedded queue.",
    );
  }

  return {
    name: "Redis",

    producer(queue) {
      const producer = renewing(() => new Queue<Job>(queue, { connection: client }), RETRY_DELAY);

      return { ...producer, add: (...job) => producer.current().add(...job) };
    },

    worker(queue, process, settings) {
      const connection = { url, maxRetriesPerRequest: null, retryStrategy };

      return renewing(() => new Worker<Job>(queue, process, { ...settings, connection }), RETRY_DELAY);
    },

    ping: async () => void (await client.ping()),
    close: async () => client.disconnect(),
  };
}
