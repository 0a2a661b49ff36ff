import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../base/package-root.ts";
import { SECOND } from "../../time/units.ts";
import type { Hits, Order, Reply } from "./search-worker.ts";

const IDLE_MS = 30 * SECOND;

let resting: { worker: Worker; retirement: NodeJS.Timeout } | undefined;
let lastInLine: Promise<unknown> = Promise.resolve();

/** Searches take turns in one thread, which starts on first use and ends when it has been idle. */
export function searchOffThread(order: Order): Promise<Hits> {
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
