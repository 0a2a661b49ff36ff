import { eq } from "drizzle-orm";
import { isTask, outbox, type Run, runs } from "../../db/tables.ts";
import { runsOf, UNFINISHED } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { kindOf, type Timed } from "../../engine/timers/timed.ts";
import { setTimer, timerDue } from "../../engine/timers/timers.ts";
import { isSameRow } from "./replaced.ts";

/** One chat, as the backup has it and as the replaced database does. */
export interface Pair {
  scope: Scope;
  later: Scope;
}

/** Copies the item's finished runs. Returns the time of the last, or null if the backup's timer is already past it. */
export function keepRuns(pair: Pair, item: Timed): number | null {
  const { scope, later } = pair;
  const kind = kindOf(item);
  let through = -Infinity;

  for (const run of later.rows(runs).all(runsOf(kind, item.id))) {
    // A reminder that was done early is open again, and the changes since the backup are gone.
    if (UNFINISHED.includes(run.status) || (run.cause === "answer" && !isTask(item))) continue;
    if (!keepRun(pair, { ...run, changeId: null })) continue;
    if (run.cause === "timer" && run.scheduledAt <= scope.now) through = Math.max(through, run.scheduledAt);
  }

  return through >= (timerDue(scope, kind, item.id) ?? Infinity) ? through : null;
}

/** Returns whether the restored database now has the run. */
function keepRun({ scope, later }: Pair, run: Run): boolean {
  const { db } = scope.core;
  const own = scope.rows(runs).get(run.id);
  if (own && !isSameRow(own, run)) return false;

  // The backup may be the newer of the two.
  const isSnoozedSince = run.answer !== "done" && (own?.snoozedUntil ?? 0) > (run.snoozedUntil ?? 0);
  if (own?.answer === "done" || isSnoozedSince) return true;

  if (!own || UNFINISHED.includes(own.status)) {
    const messages = later.rows(outbox).all(eq(outbox.runId, run.id));
    // A message that never went out, as when its reminder was deleted meanwhile, is still due.
    const neverSent = messages.length > 0 && messages.every(({ status }) => status === "cancelled");
    if (neverSent && run.answer === null) return false;

    if (own) scope.rows(runs).set(run.id, run);
    else if (db.insert(runs).values(run).onConflictDoNothing().run().changes === 0) return false;

    for (const row of messages.filter(({ kind }) => kind !== "audio")) {
      db.insert(outbox).values(row).onConflictDoNothing().run();
      if (row.status === "owed") setTimer(scope, "held", row.id, row.notBefore);
    }
  } else {
    const { answer, answeredAt, answeredBy, snoozedUntil, round } = run;

    scope.rows(runs).set(run.id, { answer, answeredAt, answeredBy, snoozedUntil, round });
  }

  // Its snooze or its next nag.
  setTimer(scope, "again", run.id, timerDue(later, "again", run.id));
  if ((run.watch?.at ?? 0) >= (own?.watch?.at ?? 0)) keepWatch({ scope, later }, run);

  return true;
}

/** An alert that had not left is raised anew, since its message is another chat's and is not brought over. */
function keepWatch({ scope, later }: Pair, { id, watch }: Run): void {
  if (!watch) return;

  const isUnsent = watch.state === "raised";

  scope.rows(runs).set(id, { watch: isUnsent ? { ...watch, state: "waiting" } : watch });
  setTimer(scope, "alert", id, isUnsent ? watch.at : timerDue(later, "alert", id));
}
