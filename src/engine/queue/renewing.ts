import { EventEmitter } from "node:events";
import type { Closable } from "./backend.ts";

interface Starting extends Closable {
  waitUntilReady(): Promise<unknown>;
}

/** BullMQ reconnects only once it has been ready, so a queue or worker that never got there is made again. */
export function renewing<Part extends Starting>(
  make: () => Part,
  delay: number,
): Closable & { current(): Part } {
  const errors = new EventEmitter<{ error: [Error] }>();
  let closed = false;
  let part = start();

  function start(): Part {
    const made = make();
    made.on("error", (error) => errors.emit("error", error));
    made.waitUntilReady().catch(() => setTimeout(renew, delay).unref());

    return made;
  }

  function renew(): void {
    if (closed) return;

    part.close(true).catch(() => {});
    part = start();
  }

  return {
    current: () => part,
    on: (event, listener) => errors.on(event, listener),

    close(force) {
      closed = true;
      return part.close(force);
    },
  };
}
