import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../base/package-root.ts";
import { notes } from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import type { Scope } from "../../engine/scope.ts";
import { SECOND } from "../../time/units.ts";
import type { NotePage } from "./operations.ts";
import type { Hits, Order, Reply } from "./search-worker.ts";

export type { Hits };

export const NO_HITS: Hits = { ids: [], total: 0 };

/** With its `vector`, meaning counts too. */
export interface Search {
  query: string;
  vector?: number[] | undefined;
}

/** It may read every note of the chat, so it is awaited before the transaction that shows its result. */
export async function searchNotes(
  { db, embeddingModel: model }: Core,
  workspaceId: number,
  { query, vector }: Search,
  { limit, offset }: { limit: number; offset: number },
): Promise<Hits> {
  if (!query) return NO_HITS;

  const meaning = model && vector ? { model, vector } : undefined;
  return searchOffThread({ path: db.$client.name, workspaceId, query: query.trim(), meaning, limit, offset });
}

/** Without any that was deleted since the search. */
export function notesFound(scope: Scope, { ids, total }: Hits): NotePage {
  const found = ids.flatMap((id) => scope.rows(notes).get(id) ?? []);

  return { notes: found.filter(({ deletedAt }) => deletedAt === null), total };
}

const IDLE_MS = 30 * SECOND;

let resting: { worker: Worker; retirement: NodeJS.Timeout } | undefined;
let lastInLine: Promise<unknown> = Promise.resolve();

/** Searches take turns in one thread, which starts on first use and ends when it has been idle. */
function searchOffThread(order: Order): Promise<Hits> {
  const hits = lastInLine.then(() => perform(order));
  lastInLine = hits.catch(() => {});

  return hits;
}

async function perform(order: Order): Promise<Hits> {
  const worker =
    wake() ?? new Worker(packagePath("dist/src/features/notes/search-worker.js"), { execArgv: [], env: {} });

  worker.ref();
  worker.postMessage(order);
  // This rejects if the thread dies, and the next search then starts another.
  const [reply] = (await once(worker, "message")) as [Reply];

  worker.unref();
  resting = { worker, retirement: setTimeout(() => void wake()?.terminate(), IDLE_MS).unref() };

  if ("error" in reply) throw new Error(`The search failed: ${reply.error}`);
  return reply;
}

function wake(): Worker | undefined {
  const worker = resting?.worker;

  clearTimeout(resting?.retirement);
  resting = undefined;
  return worker;
}
