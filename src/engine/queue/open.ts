import { join } from "node:path";
import type { Logger } from "pino";
import type { QueueBackend } from "./backend.ts";

/** Each backend is loaded only when it is used. */
export async function openQueue(
  where: { dataDir: string; redisUrl?: string | undefined },
  log: Logger,
): Promise<QueueBackend> {
  if (where.redisUrl) return (await import("./redis.ts")).connectRedis(where.redisUrl);

  return (await import("./embedded.ts")).openEmbeddedQueue(join(where.dataDir, "queue"), log);
}
