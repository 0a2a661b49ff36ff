import { parentPort } from "node:worker_threads";
import { messageOf } from "../../base/errors.ts";
import { lowerThreadPriority } from "../../base/low-priority.ts";
import { TASKS, type TaskName } from "./tasks.ts";

export interface Order {
  name: TaskName;
  input: unknown;
}

/** An error loses its class between threads, so its name travels instead. */
export type Reply = { output: unknown } | { errorName: string; message: string };

async function perform({ name, input }: Order): Promise<Reply> {
  try {
    const task = (await TASKS[name]()) as (input: unknown) => unknown;

    return { output: await task(input) };
  } catch (error) {
    return { errorName: error instanceof Error ? error.name : "Error", message: messageOf(error) };
  }
}

lowerThreadPriority();
parentPort?.on("message", async (order: Order) => parentPort?.postMessage(await perform(order)));
