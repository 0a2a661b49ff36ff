import { and, eq, inArray, isNull, lte, min, or, type SQL, sql } from "drizzle-orm";
import { every } from "../clock/clock.ts";
import { type Core, requestJob } from "../core.ts";
import { captures, outbox, runs, turns, workspaces } from "../db/tables.ts";
import { captureJob, UNREAD_STATUSES } from "../reading/captures.ts";
import { jobFor } from "../runs/runs.ts";
import { SECOND } from "../time/units.ts";

const SWEEP_EVERY = 15 * SECOND;

// More than can be read before the next sweep, so a long backlog costs no more than a short one.
const MOST_CAPTURES = 300;

export function sendable(core: Core): SQL | undefined {
  return and(
    eq(outbox.status, "owed"),
    or(isNull(outbox.notBefore), lte(outbox.notBefore, core.clock.now())),
    eq(workspaces.state, "active"),
  );
}

/** Takes back what a killed process had claimed. A send that was in flight may have arrived. */
export function recoverClaims(core: Core): void {
  core.transaction(() => {
    core.db.update(runs).set({ status: "queued" }).where(eq(runs.status, "running")).run();
    core.db
      .update(outbox)
      .set({
        status: "owed",
        uncertainSends: sql`${outbox.uncertainSends} + 1`,
        reason: "the bot stopped while sending",
      })
      .where(eq(outbox.status, "sending"))
      .run();
  });
}

/** Refills the queue from unfinished rows, now and from then on. Returns the function that stops it. */
export function startSweep(core: Core): () => void {
  const sweep = (): void => {
    try {
      refill(core);
    } catch (error) {
      core.log.error({ err: error }, "The sweep could not read the database");
    }
  };

  sweep();

  // Notes from before the embedding model was set, or changed, have no vector yet.
  const chats = core.embeddingModel ? core.db.select({ id: workspaces.id }).from(workspaces).all() : [];
  for (const { id } of chats) requestJob(core, { kind: "embed", workspaceId: id });

  return every(core.clock, SWEEP_EVERY, sweep);
}

function refill(core: Core): void {
  const { db } = core;

  const unfinished = db
    .select({ id: runs.id, workspaceId: runs.workspaceId, subject: runs.subject })
    .from(runs)
    .where(inArray(runs.status, ["queued", "running"]));
  for (const run of unfinished.all()) requestJob(core, jobFor(run));

  const owed = db
    .select({ workspaceId: outbox.workspaceId, rank: min(outbox.rank) })
    .from(outbox)
    .innerJoin(workspaces, eq(workspaces.id, outbox.workspaceId))
    .where(sendable(core))
    .groupBy(outbox.workspaceId);
  for (const { workspaceId, rank } of owed.all())
    requestJob(core, { kind: "deliver", workspaceId, rank: rank ?? 0 });

  const unread = db
    .select()
    .from(captures)
    .where(inArray(captures.status, UNREAD_STATUSES))
    .limit(MOST_CAPTURES);
  for (const capture of unread.all()) requestJob(core, captureJob(core, capture));

  const asked = db
    .selectDistinct({ workspaceId: turns.workspaceId })
    .from(turns)
    .where(eq(turns.status, "waiting"));
  for (const { workspaceId } of asked.all()) requestJob(core, { kind: "turn", workspaceId });
}
