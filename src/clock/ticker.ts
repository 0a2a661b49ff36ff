import { eq, lte, min } from "drizzle-orm";
import { type Core, requestJob } from "../core.ts";
import { isStorageFault } from "../db/open.ts";
import { runs, type Timer, timers } from "../db/tables.ts";
import { fireEpisode } from "../episodes/operations.ts";
import { messageOf } from "../errors.ts";
import { post, RANKS } from "../outbox/post.ts";
import { fireRule } from "../rules/firing.ts";
import { jobFor } from "../runs/runs.ts";
import { fireSchedule } from "../schedules/firing.ts";
import { fireAgain, fireTask } from "../tasks/firing.ts";
import { message } from "../text/message.ts";
import { SECOND } from "../time/units.ts";
import { fireUpkeep } from "../upkeep/timer.ts";
import { fireStep } from "../work/firing.ts";
import { fireReview } from "../work/review.ts";
import { inWorkspace, type Scope } from "../workspaces/scope.ts";
import { LEAP, undoLeap } from "./correction.ts";

// Looking this often notices a suspend, a stepped clock and another process's changes,
// and stays far below the longest delay that setTimeout takes.
const LONGEST_SLEEP = SECOND;
const TIMERS_PER_COMMIT = 200;

const FIRE: Record<Timer["kind"], (scope: Scope, subjectId: number, dueAt: number) => void> = {
  schedule: fireSchedule,
  task: fireTask,
  step: fireStep,
  rule: fireRule,
  review: fireReview,
  again: fireAgain,
  episode: fireEpisode,
  upkeep: fireUpkeep,
  held: (scope) =>
    requestJob(scope.core, { kind: "deliver", workspaceId: scope.workspace.id, rank: RANKS.normal }),
  retry: (scope, runId) =>
    requestJob(scope.core, jobFor(scope.rows(runs).update(runId, { status: "queued" }))),
};

export function earliestTimer(core: Core): number | null {
  return (
    core.db
      .select({ dueAt: min(timers.dueAt) })
      .from(timers)
      .get()?.dueAt ?? null
  );
}

/** The one clock. Returns the function that stops it. */
export function startTicker(core: Core): () => void {
  const { clock, log, signals } = core;
  let cancel = (): void => {};
  let sleepsFor = Infinity;
  let lastTickAt = Infinity;

  function wakeIn(ms: number): void {
    cancel();
    sleepsFor = ms;
    cancel = clock.after(ms, tick);
  }

  function tick(): void {
    try {
      if (clock.now() < lastTickAt - LEAP) undoLeap(core);
      lastTickAt = clock.now();

      if ((earliestTimer(core) ?? Infinity) <= clock.now()) fireDue(core);

      const untilNext = (earliestTimer(core) ?? Infinity) - clock.now();
      wakeIn(Math.max(0, Math.min(untilNext, LONGEST_SLEEP)));
    } catch (error) {
      log.error({ err: error }, "The clock could not write to the database and will try again");
      wakeIn(LONGEST_SLEEP);
    }
  }

  // A wake that is already set stays, or a stream of changes could put the tick off for ever.
  const wake = (): void => {
    if (sleepsFor > 0) wakeIn(0);
  };

  signals.on("timer", wake);
  tick();

  return () => {
    signals.off("timer", wake);
    cancel();
  };
}

function fireDue(core: Core): void {
  core.transaction(() => {
    const due = core.db
      .select()
      .from(timers)
      .where(lte(timers.dueAt, core.clock.now()))
      .orderBy(timers.dueAt, timers.workspaceId)
      .limit(TIMERS_PER_COMMIT)
      .all();

    for (const timer of due) fire(core, timer);
  });
}

function fire(core: Core, timer: Timer): void {
  // An earlier timer of this batch may have cleared or moved this one.
  const taken = core.db.delete(timers).where(eq(timers.id, timer.id)).run().changes > 0;
  if (!taken) return;

  try {
    inWorkspace(core, timer.workspaceId, (scope) => FIRE[timer.kind](scope, timer.subjectId, timer.dueAt));
  } catch (error) {
    if (isStorageFault(error)) throw error;

    // One unreadable rule must not stop the clock for everyone.
    core.log.error({ err: error, timer }, "A timer could not fire");
    inWorkspace(core, timer.workspaceId, (scope) => {
      const text = `⚠️ Something was due just now, but I could not read it: ${core.redact(messageOf(error))}\nSet its time again in /reminders or /schedules.`;
      post(scope, "notice", message(text), { topicId: null });
    });
  }
}
