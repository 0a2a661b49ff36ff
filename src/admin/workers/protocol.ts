import { z } from "zod";
import { VERSION } from "../../base/package-root.ts";
import { wordingSchema } from "../../db/shapes/wording.ts";
import { SECOND } from "../../time/units.ts";
import { contentSchema } from "./stages.ts";

export const BEAT = SECOND;
/** A worker reports its jobs once a beat. One that misses this many beats is taken to be gone. */
export const MISSED_BEATS = 5;
/** An input or a result that nobody takes expires. */
export const KEPT_SECONDS = 60;
/** Ten minutes of a recording are about 3 MB, and a piece of uncompressed speech about 8. */
export const MAX_BYTES = 16 * 1024 * 1024;
export const MAX_CONCURRENCY = 256;

const name = z.string().max(200);
const text = z.string().max(1_000_000);

/** Sound travels as base64. */
export const STAGES = {
  read: {
    input: z.object({
      url: z.string().max(10_000),
      pinned: name.nullable(),
      disabled: z.array(name),
      /** The sources that the bot itself might read it with. */
      needs: z.array(name),
    }),
    result: contentSchema,
  },
  write: {
    input: z.object({ instructions: text, data: text }),
    result: z.object({ text, tokens: z.int().nonnegative() }),
  },
  transcribe: {
    input: z.object({ audio: z.base64(), fileName: name }),
    result: z.object({ text }),
  },
  speak: {
    input: z.object({ text, voice: name.nullable(), byServer: z.boolean() }),
    result: z.object({ audio: z.base64().min(1) }),
  },
};

export type Stage = keyof typeof STAGES;
export type Input<Name extends Stage> = z.output<(typeof STAGES)[Name]["input"]>;
export type Result<Name extends Stage> = z.output<(typeof STAGES)[Name]["result"]>;

export const answerSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("done"), result: z.unknown() }),
  z.object({ kind: z.literal("failed"), type: name, wording: wordingSchema }),
  /** The bot is to do it itself. */
  z.object({ kind: z.literal("declined") }),
  /** Another worker may have it. */
  z.object({ kind: z.literal("returned") }),
]);

// Every version must understand a beat and a refusal, as they are how a mismatch is reported.
const beatSchema = z.object({
  kind: z.literal("beat"),
  id: z.uuid(),
  host: name,
  version: name,
  /** Empty once it is stopping. */
  stages: z.array(name).max(20),
  concurrency: z.int().min(1).max(MAX_CONCURRENCY),
  jobs: z.array(z.uuid()),
});

/** From workers to the bot. */
export const reportSchema = z.discriminatedUnion("kind", [
  beatSchema,
  z.object({ kind: z.literal("answered"), job: z.uuid() }),
]);

/** From the bot to its workers. */
export const orderSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("roll-call") }),
  z.object({ kind: z.literal("cancel"), job: z.uuid() }),
  z.object({ kind: z.literal("refuse"), worker: z.uuid(), version: name }),
]);

export type Answer = z.output<typeof answerSchema>;
export type Beat = z.output<typeof beatSchema>;
export type Report = z.output<typeof reportSchema>;
export type Order = z.output<typeof orderSchema>;

/** Which bot's work, on which Redis. */
export interface Pairing {
  redisUrl: string;
  botId: string;
}

export interface Names {
  reports: string;
  orders: string;
  queue(stage: Stage): string;
  input(job: string): string;
  answer(job: string): string;
}

export function namesFor({ redisUrl, botId }: Pairing): Names {
  // Channels span all of a server's databases, and keys do not.
  const prefix = `tickler-workers-${botId}-${Number(new URL(redisUrl).pathname.slice(1))}`;

  return {
    reports: `${prefix}:reports`,
    orders: `${prefix}:orders`,
    queue: (stage) => `${prefix}-${VERSION}-${stage}`,
    input: (job) => `${prefix}:input:${job}`,
    answer: (job) => `${prefix}:answer:${job}`,
  };
}

/** Absent when it is too large to travel. */
export function encode(value: unknown): string | undefined {
  const json = JSON.stringify(value);

  return Buffer.byteLength(json) > MAX_BYTES ? undefined : json;
}

/** Absent when it is missing, too large or malformed. */
export function decode<Schema extends z.ZodType>(
  json: string | null,
  schema: Schema,
): z.output<Schema> | undefined {
  try {
    return json === null || json.length > MAX_BYTES ? undefined : schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
