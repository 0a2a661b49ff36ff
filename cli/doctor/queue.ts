import { pino } from "pino";
import { messageOf, UserError } from "../../src/errors.ts";
import { openQueue } from "../../src/queue/open.ts";
import type { Settings } from "../settings.ts";
import { type Finding, failure, ok, skipped } from "./finding.ts";

/** Opening the embedded queue empties it, so that takes the folder's lock. */
export async function checkQueue(settings: Settings, holdsLock: boolean): Promise<Finding> {
  if (!settings.redisUrl && !holdsLock) {
    return skipped("The embedded queue is not opened from outside. /status in the chat reports on it.");
  }

  try {
    const queue = await openQueue(settings, pino({ level: "silent" }));
    await queue.ping().finally(queue.close);

    return ok(
      settings.redisUrl
        ? `Redis answers at ${new URL(settings.redisUrl).host}.`
        : "The embedded queue opens.",
    );
  } catch (error) {
    return failure(
      error instanceof UserError
        ? error.message
        : `It does not work (${messageOf(error)}). Check the disk and the memory, or REDIS_URL if it is set.`,
    );
  }
}
