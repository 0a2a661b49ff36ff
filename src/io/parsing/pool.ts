import type { Worker } from "node:worker_threads";
import { UserError, WordedError } from "../../base/errors.ts";
import { language } from "../../base/text/t.ts";
import { wordingSchema } from "../../db/shapes/wording.ts";
import { cancelled } from "../net/failures.ts";
import { WebError } from "../net/web.ts";
import { PARSE_LIMITS } from "./limits.ts";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.ts";
import { askThread, type ParseOptions, parserFailure, startThread } from "./thread.ts";
import type { Order, Reply } from "./worker.ts";

/** Idle threads, each with the timer that ends it. */
const idle = new Map<Worker, NodeJS.Timeout>();
const waiting: (() => void)[] = [];
let busy = 0;

/** Rejects with the task's own `WebError` or `UserError`, and with a `WebError` for anything else. */
export async function parseOffThread<Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  options: ParseOptions = {},
): Promise<TaskOutput<Name>> {
  // A language may also hold functions, which cannot be sent to a thread.
  const { tag, messages } = language();
  const reply = await inTurn(() => perform({ name, input, language: { tag, messages } }, options));

  if ("output" in reply) return reply.output as TaskOutput<Name>;

  const wording = wordingSchema.parse(reply.wording);

  if (reply.errorName === "WebError") throw new WebError(wording);
  if (reply.errorName === "UserError") throw new UserError(wording);
  throw parserFailure(new WordedError(wording));
}

async function inTurn(work: () => Promise<Reply>): Promise<Reply> {
  if (busy < PARSE_LIMITS.workers) busy++;
  else await new Promise<void>((resolve) => waiting.push(resolve));

  try {
    return await work();
  } finally {
    const next = waiting.shift();

    if (next) next();
    else busy--;
  }
}

async function perform(order: Order, options: ParseOptions): Promise<Reply> {
  if (options.signal?.aborted) throw cancelled();

  const worker = takeWorker();

  try {
    const reply = await askThread(worker, order, options);

    worker.unref();
    idle.set(worker, setTimeout(() => retire(worker), PARSE_LIMITS.idleMs).unref());
    return reply;
  } catch (error) {
    retire(worker);
    throw error;
  }
}

function takeWorker(): Worker {
  // Takes the thread that was used last, so that a spare one stays idle and is ended.
  const rested = [...idle.keys()].at(-1);

  if (rested) {
    forget(rested);
    return rested;
  }

  const worker = startThread();
  return worker.once("exit", () => forget(worker));
}

function retire(worker: Worker): void {
  forget(worker);
  void worker.terminate();
}

function forget(worker: Worker): void {
  clearTimeout(idle.get(worker));
  idle.delete(worker);
}
