import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { afterAll } from "vitest";
import { openQueue } from "../../src/queue/open.ts";

/** With TEST_REDIS_URL the flows run on that Redis, and otherwise on the embedded queue. */
export const redisUrl = process.env.TEST_REDIS_URL || undefined;

let opened;

/** One backend for a whole test file, since PGlite takes seconds to start. Each bot has queues of its own. */
export function sharedQueue() {
  if (!opened) {
    const dataDir = mkdtempSync(join(tmpdir(), "tickler-queue-"));
    opened = { dataDir, backend: openQueue({ dataDir, redisUrl }, pino({ level: "silent" })) };
  }

  return opened.backend;
}

afterAll(async () => {
  if (!opened) return;

  await (await opened.backend).close();
  rmSync(opened.dataDir, { recursive: true, force: true });
});
