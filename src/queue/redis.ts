import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { messageOf, UserError } from "../errors.ts";
import { SECOND } from "../time/units.ts";
import type { QueueBackend } from "./backend.ts";
import type { Job } from "./jobs.ts";

const retryStrategy = (): number => SECOND / 2;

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
    producer: (queue) => new Queue<Job>(queue, { connection: client }),
    worker: (queue, process, settings) =>
      new Worker<Job>(queue, process, {
        ...settings,
        connection: { url, maxRetriesPerRequest: null, retryStrategy },
      }),
    ping: async () => void (await client.ping()),
    close: async () => client.disconnect(),
  };
}
