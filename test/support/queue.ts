import { pino } from "pino";
import { packagePath } from "../../src/base/package-root.ts";
import { openQueue } from "../../src/engine/queue/open.ts";

/** With TEST_REDIS_URL the flows run on that Redis, and otherwise on the embedded queue. */
export const redisUrl = process.env.TEST_REDIS_URL || undefined;

// The embedded queue's image takes seconds to make, so all test files share one.
export const queueCache = packagePath("node_modules/.cache/tickler");

let opened;

/** One backend for all files of a worker, which ends with it. Each bot has queues of its own. */
export function sharedQueue() {
  opened ??= openQueue({ dataDir: queueCache, redisUrl }, pino({ level: "silent" }));

  return opened;
}
