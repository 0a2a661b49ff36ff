import type { Clock } from "../../base/clock.ts";
import type { Wording } from "../../base/text/t.ts";
import type { QueueBackend } from "../../engine/queue/backend.ts";
import type { Vitals } from "./health.ts";

export function createVitals(
  clock: Clock,
  queue: QueueBackend,
  intakeTrouble: () => Wording | null,
  workers = (): string | null => null,
): Vitals {
  const startedAt = clock.monotonic();
  let asking: Promise<boolean> | undefined;

  return {
    uptimeMs: () => clock.monotonic() - startedAt,
    queueName: queue.name,
    intakeTrouble,
    workers,

    // Callers share a ping, so that requests to /healthz cannot pile up on a queue that hangs.
    queueWorks() {
      asking ??= queue
        .ping()
        .then(
          () => true,
          () => false,
        )
        .finally(() => {
          asking = undefined;
        });

      return asking;
    },
  };
}
