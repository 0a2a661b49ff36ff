import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { WordedError } from "../../base/errors.ts";
import { phrase, type Wording } from "../../base/text/t.ts";
import * as api from "../../plugin-api.ts";

const STUCK = phrase("It did not finish loading.");

const TRIAL = `
  const { parentPort, workerData } = require("node:worker_threads");
  import(workerData).then(() => parentPort.postMessage(null), (error) => parentPort.postMessage(String(error)));
`;

/** Imports the file, and returns what its default export makes of the API. */
export async function runModule(file: string, timeout: number): Promise<unknown> {
  const url = pathToFileURL(file).href;

  await tryInWorker(url, timeout);

  const { default: create } = await within<{ default?: unknown }>(timeout, import(url));
  if (typeof create !== "function")
    throw new WordedError(phrase("Its default export must be a function: (api) => plugin."));

  return within(timeout, Promise.resolve(callWithin(timeout, () => create(api))));
}

/** Only the time limit of `vm` can interrupt an endless loop on this thread. */
function callWithin(timeout: number, call: () => unknown): unknown {
  try {
    return runInNewContext("call()", { call }, { timeout });
  } catch (error) {
    const isStuck = (error as NodeJS.ErrnoException | null)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";

    throw isStuck ? new WordedError(STUCK) : error;
  }
}

/** A module that loops for ever or calls `process.exit` takes only this worker with it. */
async function tryInWorker(url: string, timeout: number): Promise<void> {
  const worker = new Worker(TRIAL, { eval: true, workerData: url, execArgv: [], stdout: true, stderr: true });
  const outcome = new Promise<Wording | null>((resolve) => {
    worker.on("message", resolve);
    worker.on("error", (error) => resolve(String(error)));
    worker.on("exit", () => resolve(STUCK));
  });

  try {
    const failure = await within(timeout, outcome);
    if (failure !== null) throw new WordedError(failure);
  } finally {
    void worker.terminate();
  }
}

async function within<T>(timeout: number, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new WordedError(STUCK)), timeout);
  });

  try {
    return await Promise.race([work, deadline]);
  } finally {
    clearTimeout(timer);
  }
}
