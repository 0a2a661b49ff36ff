import { Hono } from "hono";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { type Backlog, backlog, countOwed, queueAnswers, type Vitals } from "../src/admin/health/health.ts";
import { keepTallies, OUTCOMES } from "../src/admin/health/tallies.ts";
import { runs } from "../src/db/tables.ts";
import type { Core } from "../src/engine/core.ts";
import type { Messenger, SendResult } from "../src/engine/outbox/messenger.ts";
import { SECOND } from "../src/time/units.ts";
import { bearerOf, isMainKey } from "./bearer.ts";
import type { WebParts } from "./parts.ts";

const RESULTS: Record<SendResult["status"], string> = {
  sent: "sent",
  slowDown: "slow_down",
  retry: "retry",
  unreachable: "unreachable",
  moved: "moved",
  rejected: "rejected",
};

const WAITS: [name: string, help: string, field: keyof Backlog][] = [
  ["clock_lag", "How long the earliest timer is overdue.", "clockLag"],
  ["oldest_queued_run", "How long the oldest run has waited to start.", "runWait"],
  ["oldest_owed_message", "How long the oldest message that may be sent has waited.", "messageWait"],
];

interface Metrics {
  /** The same messenger, with its sends counted. */
  counting(messenger: Messenger): Messenger;
  scrape(vitals: Vitals): Promise<string>;
}

/** No label names a chat, a person or an item. */
export function startMetrics(core: Core): Metrics {
  const register = new Registry();
  const registers = [register];
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `tickler_${name}_total`, help, labelNames, registers });
  const gauge = (name: string, help: string): Gauge =>
    new Gauge({ name: `tickler_${name}`, help, registers });

  const ended = counter("runs", "Runs that ended.", "subject", "outcome");
  const sends = counter("sends", "Attempts to send or edit a message.", "result");
  const handled = counter("updates_handled", "Updates from Telegram that were handled.");
  const lateness = new Histogram({
    name: "tickler_delivery_lateness_seconds",
    help: "From when a message was due until Telegram took it.",
    labelNames: ["kind"],
    buckets: [0.25, 1, 2, 5, 15, 60, 300, 900, 3600, 21_600],
    registers,
  });
  const waits = WAITS.map(([name, help, field]) => ({ field, seconds: gauge(`${name}_seconds`, help) }));
  const owed = gauge("owed_messages", "Messages that may be sent now, and have not been.");
  const queueUp = gauge("queue_up", "Whether the queue answers.");
  const updatesUp = gauge("updates_up", "Whether updates can come in from Telegram.");
  collectDefaultMetrics({ register });

  // Each series starts at 0, or Prometheus's `increase` would miss its first count.
  for (const subject of runs.subject.enumValues)
    for (const outcome of OUTCOMES) ended.inc({ subject, outcome }, 0);
  for (const result of Object.values(RESULTS)) sends.inc({ result }, 0);
  lateness.zero({ kind: "ring" });

  keepTallies(core, {
    runEnded: (subject, outcome) => ended.inc({ subject, outcome }),
    delivered: (kind, ms) => lateness.observe({ kind }, ms / SECOND),
    updateHandled: () => handled.inc(),
  });

  return {
    counting: (messenger) => ({
      ...messenger,
      async send(address, payload) {
        const result = await messenger.send(address, payload);
        sends.inc({ result: RESULTS[result.status] });

        return result;
      },
    }),

    async scrape(vitals) {
      queueUp.set(Number(await queueAnswers(core, vitals)));
      updatesUp.set(Number(vitals.intakeTrouble() === null));
      owed.set(countOwed(core));

      const found = backlog(core);
      for (const { field, seconds } of waits) seconds.set(found[field] / SECOND);

      return register.metrics();
    },
  };
}

export function metrics(parts: WebParts): Hono {
  return new Hono().get("/", async (context) => {
    if (!parts.metrics || !isMainKey(parts, bearerOf(context.req.header("authorization")))) {
      const text = "Metrics span all chats, so they need WEB_API_KEY, sent as “Authorization: Bearer KEY”.";

      return context.text(text, 401, { "WWW-Authenticate": "Bearer" });
    }

    return context.body(await parts.metrics.scrape(parts.vitals), 200, {
      "Content-Type": Registry.PROMETHEUS_CONTENT_TYPE,
      "Cache-Control": "no-store",
    });
  });
}
