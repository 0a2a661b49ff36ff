// What has rung and what was finished, as far back as the runs and changes are kept.

import { and, desc, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import type { Steps } from "../../base/steps.ts";
import { statement } from "../../db/layout.ts";
import { REPEATS, type Run, runs, tasks } from "../../db/tables.ts";
import { longRead } from "../../engine/patience.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Span } from "../../language/query.ts";

export interface Completion {
  id: number;
  at: number;
  /** Set for a ring that was answered with Done. */
  runId: number | null;
}

// A ring that was answered before the time of answers was kept stands at its own time. What was done early is
// a break until its time has come. A repeating task remembers only its last round, and the changes have the earlier ones.
const COMPLETIONS = `
  with own as (select value as id from json_each(:ids))
  select id, at, run_id from (
    select own.id, coalesce(answered_at, scheduled_at) as at, runs.id as run_id
    from own cross join runs on subject_id = own.id
    where workspace_id = :workspace and subject = 'task' and cause = 'timer' and answer = 'done'
    union
    select own.id, value ->> 'doneAt', null from own cross join tasks using (id) cross join json_each(breaks)
    where workspace_id = :workspace and coalesce(value ->> 'movedTo', value ->> 'from') > coalesce(fired_through, 0)
    union
    select id, completed_at, null from own cross join tasks using (id)
    where workspace_id = :workspace and kind = 'task' and completed_at is not null
      and (status = 'done' or ${REPEATS})
    union
    select item_id, changes.created_at, null
    from own cross join tasks using (id) cross join changes on item_id = own.id
    where changes.workspace_id = :workspace and changes.kind = 'task' and undone_at is null and "before" != '{}'
      and iif("after" ->> 'status' = 'done', status = 'done', "after" ->> 'completedAt' is not null)
  )
  where at >= :from and at < :to
  order by at desc, id desc limit :limit`;

// Most have a few runs, but a repeat may have thousands.
const ITEMS_PER_STEP = 10;

/** The newest of what `find` gives, for one reminder or task or else for all, a few at a time. */
function newest<Found extends { at: number; id: number }>(
  scope: Scope,
  limit: number,
  id: number | undefined,
  find: (ids: string) => Found[],
): Found[] {
  if (id !== undefined) return find(`[${id}]`);

  function* finding(): Steps<Found[]> {
    const ids = scope.rows(tasks).ids();
    let found: Found[] = [];

    for (let start = 0; start < ids.length; start += ITEMS_PER_STEP) {
      found = [...found, ...find(JSON.stringify(ids.slice(start, start + ITEMS_PER_STEP)))]
        .sort((one, other) => other.at - one.at || other.id - one.id)
        .slice(0, limit);
      yield;
    }

    return found;
  }

  return longRead(scope, "history", finding());
}

/** Newest first: of one reminder or task, or of all. */
export function completions(scope: Scope, span: Span, limit: number, taskId?: number): Completion[] {
  return newest(scope, limit, taskId, (ids) => {
    const values = { workspace: scope.workspace.id, ...span, limit, ids };
    const rows = statement(scope.core.db, COMPLETIONS).all(values) as [number, number, number | null][];

    return rows.map(([id, at, runId]) => ({ id, at, runId }));
  });
}

/** Rings that nobody answered, and rounds of tasks that were missed, of items that are still open. */
export const UNANSWERED = sql`${runs.answer} is null and exists (
  select 1 from tasks where tasks.id = ${runs.subjectId} and deleted_at is null and tasks.status != 'done'
    and (kind = 'task' or ${runs.status} = 'success')
    and (timing ->> 'kind' != 'once' or timing ->> 'at' = ${runs.scheduledAt})
)`;

/** The times at which reminders were due, whether they rang or not. Newest first. `only` is a condition, or a reminder's id. */
export function occurrences(scope: Scope, { from, to }: Span, limit: number, only: SQL | number): Run[] {
  const [taskId, condition] = typeof only === "number" ? [only] : [undefined, only];
  const inSpan = and(
    eq(runs.cause, "timer"),
    gte(runs.scheduledAt, from),
    lt(runs.scheduledAt, to),
    condition,
  );
  const page = { orderBy: [desc(runs.scheduledAt), desc(runs.id)], limit };

  return newest(scope, limit, taskId, (ids) => {
    const isOwn = sql`${runs.subject} = 'task' and ${runs.subjectId} in (select value from json_each(${ids}))`;

    return scope
      .rows(runs)
      .all(and(isOwn, inSpan), page)
      .map((run) => ({ id: run.id, at: run.scheduledAt, run }));
  }).map(({ run }) => run);
}
