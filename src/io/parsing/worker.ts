import { parentPort } from "node:worker_threads";
import { wordingOf } from "../../base/errors.ts";
import { lowerThreadPriority } from "../../base/low-priority.ts";
import { inLanguage, type Language, type Wording } from "../../base/text/t.ts";
import { TASKS, type TaskName } from "./tasks.ts";

export interface Order {
  name: TaskName;
  input: unknown;
  /** For the words that an import adds to titles and details. */
  language: Language;
}

/** An error loses its class between threads, so its name travels instead. */
export type Reply = { output: unknown } | { errorName: string; wording: Wording };

async function perform({ name, input, language }: Order): Promise<Reply> {
  try {
    const task = (await TASKS[name]()) as (input: unknown) => unknown;

    return { output: await inLanguage(language, () => task(input)) };
  } catch (error) {
    return { errorName: error instanceof Error ? error.name : "Error", wording: wordingOf(error) };
  }
}

lowerThreadPriority();
parentPort?.on("message", async (order: Order) => parentPort?.postMessage(await perform(order)));
