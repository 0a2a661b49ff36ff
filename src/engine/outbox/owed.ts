import type { SQL } from "drizzle-orm";
import { phrase, type Wording } from "../../base/text/t.ts";
import { statement } from "../../db/layout.ts";
import { type OutboxRow, outbox, type Run, rules, runs, schedules, tasks } from "../../db/tables.ts";
import type { Owed } from "../features.ts";
import { storedState } from "../plugins/state.ts";
import { isLate } from "../runs/explain.ts";
import { whyUnwanted } from "../runs/occurrence.ts";
import { whyOff } from "../runs/runs.ts";
import { whyWarningIsStale } from "../runs/stale-warnings.ts";
import type { Scope } from "../scope.ts";
import type { Steps } from "../slices.ts";

export function withSubject(scope: Scope, row: OutboxRow): Owed {
  const run = (row.runId !== null && scope.rows(runs).get(row.runId)) || null;

  return {
    row,
    run,
    task: (run?.subject === "task" && scope.rows(tasks).get(run.subjectId)) || null,
    schedule: (run?.subject === "schedule" && scope.rows(schedules).get(run.subjectId)) || null,
  };
}

/** Most urgent first. */
export function withSubjects(scope: Scope, where: SQL | undefined): Owed[] {
  return scope
    .rows(outbox)
    .all(where, { orderBy: [outbox.rank, outbox.id] })
    .map((row) => withSubject(scope, row));
}

export function originOf(scope: Scope, run: Run): Run {
  return (run.originId !== null && scope.rows(runs).get(run.originId)) || run;
}

/** Those of the rows that should still go out. Whatever has lost its point while it waited is cancelled. */
export function* stillWanted(scope: Scope, ids: number[]): Steps<Owed[]> {
  const wanted: { item: Owed; series: string }[] = [];
  const newest = new Map<string, Run>();

  for (const id of ids) {
    const row = scope.rows(outbox).get(id);
    if (row?.status !== "owed") continue;

    const item = withSubject(scope, row);
    const reason = whyCancelled(scope, item);
    const series = seriesOf(scope, item);

    if (reason) scope.rows(outbox).set(id, { status: "cancelled", reason });
    else wanted.push({ item, series });

    if (!reason && item.run && item.run.id > (newest.get(series)?.id ?? 0)) newest.set(series, item.run);
    if (ids.length > 1) yield;
  }

  const kept: Owed[] = [];

  for (const { item, series } of wanted) {
    const heir = newest.get(series);

    if (!heir || !item.run || heir.id === item.run.id) kept.push(item);
    else yield supersede(scope, item.row, item.run, heir);
  }

  return kept;
}

/**
 * A new ring takes the place of those that still wait since the run `sinceId`, so a chat that cannot be
 * written to is owed one for each reminder at most. A nag replaces only nags, as the nagging may be stopped.
 */
export function supersedeRings(scope: Scope, heir: Run, sinceId: number): void {
  const ids = statement(scope.core.db, WAITING_RINGS).all(
    scope.workspace.id,
    heir.subjectId,
    sinceId,
    scope.now,
  );

  for (const [id] of ids as [number][]) {
    const row = scope.rows(outbox).get(id);
    const item = row && withSubject(scope, row);
    if (!item?.run || originOf(scope, item.run).aheadOf !== null) continue;
    if (heir.cause === "nag" && item.run.cause !== "nag") continue;

    const reason = whyCancelled(scope, item);
    if (reason) scope.rows(outbox).set(id, { status: "cancelled", reason });
    else supersede(scope, item.row, item.run, heir);
  }
}

const WAITING_RINGS = `
  select outbox.id from runs cross join outbox indexed by outbox_run on run_id = runs.id
  where runs.workspace_id = ? and subject = 'task' and subject_id = ? and runs.id >= ?
    and outbox.status = 'owed' and kind = 'ring' and coalesce(not_before, 0) <= ?`;

function supersede(scope: Scope, row: OutboxRow, run: Run, heir: Run): void {
  // The clock may have replaced it since it was read.
  if (scope.rows(outbox).get(row.id)?.status !== "owed") return;

  if (row.kind === "ring") {
    // Only a ring that never arrived counts as missed. A snooze or a nag follows one that did.
    const isMissed = run.cause === "timer" && run.id !== heir.originId && isLate(run, heir.scheduledAt);

    heir.missed += run.missed + Number(isMissed);
    scope.rows(runs).set(heir.id, { missed: heir.missed });
  }

  scope
    .rows(outbox)
    .set(row.id, { status: "cancelled", reason: phrase("a later one was sent in its place") });
}

function whyCancelled(scope: Scope, owed: Owed): Wording | null {
  const { row, run, task, schedule } = owed;
  const ownCheck = scope.core.features.messages[row.kind].whyUnwanted;
  if (ownCheck) return ownCheck(scope, owed);

  if (row.payload?.type === "delete") {
    const status = scope.rows(outbox).get(row.replacesId ?? 0)?.status;

    return status === "sent" || status === "sending" || status === "owed" ? null : phrase("it never arrived");
  }
  if (!run || run.subject === "feed") return null;

  // The rule whose run this is, or the one that ran the schedule.
  const ruleId = run.subject === "rule" ? run.subjectId : run.chain?.ruleIds.at(-1);
  if (ruleId !== undefined) {
    const off = whyOff(scope.rows(rules).get(ruleId), run);
    if (off || run.subject === "rule") return off;
  }

  if (task && run.cause === "nag" && !task.nag) return phrase("you stopped the nagging");
  if (task && run.snoozedUntil !== null) return phrase("you snoozed it");
  if (task) {
    const origin = originOf(scope, run);

    return whyUnwanted(task, origin) ?? whyWarningIsStale(scope, task, origin, run.scheduledAt);
  }
  if (!schedule || schedule.deletedAt !== null) return phrase("you deleted it");

  return !schedule.enabled && run.cause === "timer" ? phrase("you disabled it") : null;
}

function seriesOf(scope: Scope, { row, run, schedule }: Owed): string {
  // Each run lists different stories, so a later list never replaces an earlier one.
  if (row.kind === "stories") return `stories ${run?.id}`;

  // Likewise, a job that keeps a state does not say again what an earlier run said.
  if (row.kind === "output" && schedule && storedState(scope, schedule.id)) return `output ${run?.id}`;

  // A warning replaces only an earlier warning of the same occurrence, and never a ring.
  return `${row.kind} ${run?.subject} ${run?.subjectId} ${run && originOf(scope, run).aheadOf}`;
}
