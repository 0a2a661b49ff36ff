import type { Redis } from "ioredis";
import type { z } from "zod";
import { openRedis } from "../../engine/queue/redis.ts";
import {
  decode,
  KEPT_SECONDS,
  namesFor,
  type Order,
  orderSchema,
  type Pairing,
  type Report,
  reportSchema,
} from "./protocol.ts";

/** The Redis connection of a bot to its workers, or of a worker to its bot. While Redis is down, calls fail at once. */
export interface Link<Said, Heard> {
  client: Redis;
  onHeard(listener: (message: Heard) => void): void;
  /** Resolves to the number of listeners, and never rejects. */
  say(message: Said): Promise<number>;
  /** Stores an input or a result under a key that expires, which data in a BullMQ job cannot. */
  put(key: string, json: string): Promise<unknown>;
  /** Removes it, so that only one process ever gets it. */
  take(key: string): Promise<string | null>;
  close(): void;
}

export function linkToWorkers(pairing: Pairing): Promise<Link<Order, Report>> {
  const { orders, reports } = namesFor(pairing);

  return openLink(pairing.redisUrl, { saysOn: orders, hearsOn: reports, schema: reportSchema });
}

export function linkToBot(pairing: Pairing): Promise<Link<Report, Order>> {
  const { orders, reports } = namesFor(pairing);

  return openLink(pairing.redisUrl, { saysOn: reports, hearsOn: orders, schema: orderSchema });
}

async function openLink<Said, Heard>(
  redisUrl: string,
  parts: { saysOn: string; hearsOn: string; schema: z.ZodType<Heard> },
): Promise<Link<Said, Heard>> {
  const client = await openRedis(redisUrl, "Start it, or correct REDIS_URL.");
  const listener = client.duplicate({ autoResubscribe: false }).on("error", () => {});
  const subscribe = (): Promise<unknown> => listener.subscribe(parts.hearsOn).catch(() => {});

  await listener.connect().then(subscribe, () => {});
  listener.on("ready", subscribe);

  return {
    client,
    say: (message) => client.publish(parts.saysOn, JSON.stringify(message)).catch(() => 0),
    put: (key, json) => client.set(key, json, "EX", KEPT_SECONDS),

    async take(key) {
      const [found] = (await client.multi().get(key).del(key).exec()) ?? [];

      return typeof found?.[1] === "string" ? found[1] : null;
    },

    onHeard(hear) {
      listener.on("message", (_channel: string, json: string) => {
        const message = decode(json, parts.schema);
        if (message) hear(message);
      });
    },

    close() {
      listener.disconnect();
      client.disconnect();
    },
  };
}
