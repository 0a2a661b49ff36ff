import { and, eq, min, sql } from "drizzle-orm";
import { earliestTimer } from "./clock/ticker.ts";
import type { Core } from "./core.ts";
import { outbox, runs, workspaces } from "./db/tables.ts";
import { messageOf } from "./errors.ts";
import { sendable } from "./queue/sweep.ts";
import { MINUTE } from "./time/units.ts";

const CLOCK_MAY_LAG = MINUTE;
const WORK_MAY_WAIT = 5 * MINUTE;

/** What /status and the heartbeat know of the running process. */
export interface Vitals {
  uptimeMs(): number;
  queueName: string;
  queueWorks(): Promise<boolean>;
  pollingTrouble(): string | null;
}

/** Since when the longest-waiting message that may be sent has waited. */
export function oldestOwed(core: Core): number | null {
  return (
    core.db
      .select({ since: sql<number | null>`min(coalesce(${outbox.notBefore}, ${outbox.createdAt}))` })
      .from(outbox)
      .innerJoin(workspaces, eq(workspaces.id, outbox.workspaceId))
      .where(sendable(core))
      .get()?.since ?? null
  );
}

/** What keeps reminders from arriving right now. Empty when all is well. */
export function troubles(core: Core, vitals: Vitals): string[] {
  const now = core.clock.now();
  const olderThan = (at: number | null | undefined, ms: number): boolean => now - (at ?? now) > ms;

  try {
    const queued = core.db
      .select({ since: min(runs.createdAt) })
      .from(runs)
      .where(and(eq(runs.status, "queued"), eq(runs.attempts, 0)))
      .get();

    return [
      olderThan(earliestTimer(core), CLOCK_MAY_LAG) && "the clock is behind",
      olderThan(queued?.since, WORK_MAY_WAIT) && "runs are not starting",
      olderThan(oldestOwed(core), WORK_MAY_WAIT) && "messages are not going out",
      vitals.pollingTrouble(),
    ].filter((trouble) => typeof trouble === "string");
  } catch (error) {
    return [`the database cannot be read: ${messageOf(error)}`];
  }
}
