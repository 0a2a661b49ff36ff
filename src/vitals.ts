import type { Clock } from "./clock/clock.ts";
import type { Vitals } from "./health.ts";
import type { QueueBackend } from "./queue/backend.ts";

export function createVitals(
  clock: Clock,
  queue: QueueBackend,
  intakeTrouble: () => string | null,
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
