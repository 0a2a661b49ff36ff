import { and, count, eq, inArray, min, sql } from "drizzle-orm";
import { messageOf } from "../../base/errors.ts";
import { phrase, type Wording } from "../../base/text/t.ts";
import { outbox, runs, workspaces } from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import { sendable } from "../../engine/queue/sweep.ts";
import { withTimeLimit } from "../../engine/time-limit.ts";
import { earliestTimer } from "../../engine/timers/due.ts";
import { DAY, MINUTE, SECOND } from "../../time/units.ts";

const CLOCK_MAY_LAG = MINUTE;
const WORK_MAY_WAIT = 5 * MINUTE;

// A stuck message is "sending" during each retry, so that counts too. An audio upload does not, since it is slow anyway.
const UNDELIVERED = and(
  inArray(outbox.status, ["owed", "sending"]),
  sql`(${outbox.status} = 'owed' or ${outbox.kind} != 'audio')`,
);

const FAILURES_READ_PER_CHAT = 1000;

/** What /status, /healthz and the heartbeat know of the running process. */
export interface Vitals {
  uptimeMs(): number;
  queueName: string;
  queueWorks(): Promise<boolean>;
  intakeTrouble(): Wording | null;
  /** In a few words. Null with none. */
  workers(): string | null;
}

/** In milliseconds, and 0 when nothing waits. */
export interface Backlog {
  clockLag: number;
  runWait: number;
  messageWait: number;
}

/** Anyone may read it, so it holds only fixed words and a count. Null is what the database could not say. */
export interface Health {
  status: "ok" | "degraded" | "down";
  database: "ok" | "failing";
  queue: "ok" | "behind" | "failing";
  clock: "ok" | "behind" | null;
  delivery: "ok" | "behind" | null;
  updates: "ok" | "failing";
  recentFailedRuns: number | null;
}

export function queueAnswers(core: Core, vitals: Vitals): Promise<boolean> {
  return withTimeLimit(core.clock, SECOND, vitals.queueWorks).catch(() => false);
}

/** Since when the longest-waiting message that may be sent has waited. */
export function oldestOwed(core: Core): number | null {
  return (
    core.db
      .select({ since: sql<number | null>`min(coalesce(${outbox.notBefore}, ${outbox.createdAt}))` })
      .from(outbox)
      .innerJoin(workspaces, eq(workspaces.id, outbox.workspaceId))
      .where(sendable(core, UNDELIVERED))
      .get()?.since ?? null
  );
}

export function countOwed(core: Core): number {
  return (
    core.db
      .select({ total: count() })
      .from(outbox)
      .innerJoin(workspaces, eq(workspaces.id, outbox.workspaceId))
      .where(sendable(core))
      .get()?.total ?? 0
  );
}

export function backlog(core: Core): Backlog {
  const now = core.clock.now();
  const since = (at: number | null | undefined): number => Math.max(0, now - (at ?? now));
  const queued = core.db
    .select({ since: min(runs.createdAt) })
    .from(runs)
    .where(and(eq(runs.status, "queued"), eq(runs.attempts, 0)))
    .get();

  return {
    clockLag: since(earliestTimer(core)),
    runWait: since(queued?.since),
    messageWait: since(oldestOwed(core)),
  };
}

/** Reads only each chat's newest failures, so that a long history costs nothing. */
function recentFailedRuns(core: Core): number {
  return core.db.get<{ total: number }>(sql`
    select count(*) as total from workspaces cross join runs
    where runs.ended_at > ${core.clock.now() - DAY} and runs.id in (
      select id from runs where status = 'failed' and workspace_id = workspaces.id
      order by id desc limit ${FAILURES_READ_PER_CHAT}
    )`).total;
}

/** What keeps reminders from arriving right now. Empty when all is well. */
export function troubles(core: Core, vitals: Vitals): Wording[] {
  try {
    const { clockLag, runWait, messageWait } = backlog(core);

    return [
      clockLag > CLOCK_MAY_LAG && phrase("the clock is behind"),
      runWait > WORK_MAY_WAIT && phrase("runs are not starting"),
      messageWait > WORK_MAY_WAIT && phrase("messages are not going out"),
      vitals.intakeTrouble(),
    ].filter((trouble) => trouble !== false && trouble !== null);
  } catch (error) {
    return [phrase("the database cannot be read: {reason}", { reason: messageOf(error) })];
  }
}

/** An outage of Redis or Telegram only degrades it: the bot rides those out, and a restart would not help. */
export async function checkHealth(core: Core, vitals: Vitals): Promise<Health> {
  const ping = (await queueAnswers(core, vitals)) ? "ok" : "failing";
  const updates = vitals.intakeTrouble() === null ? "ok" : "failing";

  try {
    const { clockLag, runWait, messageWait } = backlog(core);
    const checks = {
      database: "ok",
      queue: ping === "ok" && runWait > WORK_MAY_WAIT ? "behind" : ping,
      clock: clockLag > CLOCK_MAY_LAG ? "behind" : "ok",
      delivery: messageWait > WORK_MAY_WAIT ? "behind" : "ok",
      updates,
    } as const;
    const status = Object.values(checks).every((check) => check === "ok") ? "ok" : "degraded";

    return {
      status: checks.clock === "ok" ? status : "down",
      ...checks,
      recentFailedRuns: recentFailedRuns(core),
    };
  } catch (error) {
    core.log.error({ err: error }, "The health check could not read the database");

    return {
      status: "down",
      database: "failing",
      queue: ping,
      clock: null,
      delivery: null,
      updates,
      recentFailedRuns: null,
    };
  }
}
