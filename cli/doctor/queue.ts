import { pino } from "pino";
import { messageOf, UserError } from "../../src/base/errors.ts";
import { openQueue } from "../../src/engine/queue/open.ts";
import type { Settings } from "../settings.ts";
import { type Finding, failure, ok, skipped, warning } from "./finding.ts";

/** Opening the embedded queue empties it, so it is opened only while doctor holds the data folder's lock. */
export async function checkQueue(settings: Settings, holdsLock: boolean): Promise<Finding> {
  if (settings.redisUrl) return checkRedis(settings.redisUrl);
  if (!holdsLock) {
    return skipped("The embedded queue is not opened from outside. /status in the chat reports on it.");
  }

  try {
    const queue = await openQueue(settings, pino({ level: "silent" }));
    await queue.ping().finally(queue.close);

    return ok("The embedded queue opens.");
  } catch (error) {
    return failure(
      error instanceof UserError
        ? error.message
        : `It does not work (${messageOf(error)}). Check the disk and the memory.`,
    );
  }
}

async function checkRedis(url: string): Promise<Finding> {
  const { openRedis, QUEUE_ADVICE } = await import("../../src/engine/queue/redis.ts");
  const { host } = new URL(url);

  try {
    const client = await openRedis(url, QUEUE_ADVICE);
    // Hosted servers often forbid CONFIG, but not INFO.
    const memory = await client.info("memory").finally(() => client.disconnect());
    const policy = /^maxmemory_policy:(\S+)/m.exec(memory)?.[1] ?? "noeviction";

    return policy === "noeviction"
      ? ok(`Redis answers at ${host}.`)
      : warning(
          `Redis at ${host} drops jobs when its memory is full, as its maxmemory-policy is ${policy}. Set that to noeviction.`,
        );
  } catch (error) {
    return failure(messageOf(error));
  }
}
