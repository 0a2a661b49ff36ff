import { and, eq, inArray, isNotNull, isNull, lt, ne, notInArray, or, type SQL, sql } from "drizzle-orm";
import { ITEM_TABLES, type ItemKind } from "../changes/items.ts";
import {
  captures,
  changes,
  events,
  firings,
  forms,
  keys,
  outbox,
  questions,
  requests,
  runs,
  tasks,
  timers,
  turns,
  usage,
} from "../db/tables.ts";
import { LIMITS } from "../limits.ts";
import { UNREAD_STATUSES } from "../reading/captures.ts";
import { beyondNewest, UNFINISHED } from "../runs/runs.ts";
import { localDate } from "../time/local.ts";
import { DAY } from "../time/units.ts";
import { type Scope, zoneOf } from "../workspaces/scope.ts";
import { pruneEpisodes } from "./episodes.ts";

/** Removes for good what was deleted over 30 days ago. Triggers take notes out of the search index. */
export function purgeTrash(scope: Scope): Record<string, number> {
  const cutoff = scope.now - LIMITS.trashDays * DAY;

  const purge = (kind: ItemKind): number => {
    const table = ITEM_TABLES[kind];
    const expired = lt(table.deletedAt, cutoff);
    const ids = sql`(select ${table.id} from ${table} where ${table.workspaceId} = ${scope.workspace.id} and ${expired})`;

    if (kind !== "note" && kind !== "transaction" && kind !== "subscription")
      scope.rows(runs).delete(and(eq(runs.subject, kind), inArray(runs.subjectId, ids)));
    return scope.rows(table).delete(expired);
  };

  return {
    notes: purge("note"),
    reminders: purge("task"),
    schedules: purge("schedule"),
    feeds: purge("feed"),
    rules: purge("rule"),
    transactions: purge("transaction"),
    subscriptions: purge("subscription"),
  };
}

/** Keeps a year of use bounded. Nothing that is still owed, snoozed or overdue goes. */
export function pruneHistory(scope: Scope): void {
  const month = scope.now - LIMITS.trashDays * DAY;
  const quarter = scope.now - LIMITS.historyDays * DAY;

  pruneEpisodes(scope, month);
  scope
    .rows(outbox)
    .delete(
      and(isNull(outbox.runId), notInArray(outbox.status, ["owed", "sending"]), lt(outbox.createdAt, month)),
    );
  // The delivery state stays with its run, but the text may quote a note that has been purged.
  scope
    .rows(outbox)
    .updateAll(
      and(
        inArray(outbox.kind, ["output", "stories", "nudge"]),
        notInArray(outbox.status, ["owed", "sending"]),
        lt(outbox.createdAt, month),
      ),
      { payload: null, nudge: null },
    );
  scope
    .rows(captures)
    .delete(
      and(
        isNull(captures.runId),
        notInArray(captures.status, UNREAD_STATUSES),
        lt(captures.createdAt, month),
      ),
    );
  // The same goes for what a rule was to act on, when it failed or was skipped.
  scope
    .rows(runs)
    .updateAll(and(isNotNull(runs.firedOn), notInArray(runs.status, UNFINISHED), lt(runs.createdAt, month)), {
      firedOn: null,
    });
  // A finished task stays for good, but sets off no rule.
  const longDone = sql`(select id from ${tasks} where workspace_id = ${scope.workspace.id} and status = 'done' and completed_at < ${month})`;
  scope.rows(firings).delete(inArray(firings.taskId, longDone));
  scope.rows(events).delete(lt(events.createdAt, month));
  scope.rows(changes).delete(lt(changes.createdAt, month));
  scope.rows(turns).delete(and(ne(turns.status, "waiting"), lt(turns.saidAt, month)));
  scope.rows(questions).delete(lt(questions.createdAt, month));
  scope.rows(forms).delete(lt(forms.updatedAt, month));
  scope.rows(keys).delete(lt(keys.expiresAt, scope.now));
  scope.rows(requests).delete(lt(requests.createdAt, scope.now - DAY));
  scope.rows(usage).delete(lt(usage.day, localDate(quarter, zoneOf(scope))));

  scope
    .rows(runs)
    .delete(
      and(
        or(lt(runs.createdAt, quarter), beyondNewest(scope, LIMITS.historyRunsPerItem)),
        notInArray(runs.id, stillNeeded(scope)),
      ),
    );
  // A snooze or a nag is only understood with its occurrence.
  scope
    .rows(runs)
    .delete(sql`${runs.originId} not in (select id from runs where workspace_id = ${scope.workspace.id})`);

  // A finished task is a record of work, and stays.
  const finished = and(eq(tasks.status, "done"), isNull(tasks.policy), lt(tasks.dueAt, quarter));
  scope.rows(tasks).updateAll(and(finished, isNull(tasks.deletedAt)), { deletedAt: scope.now });
}

function stillNeeded(scope: Scope): SQL {
  const mine = scope.workspace.id;

  return sql`(
    with unsettled as (
      select id, origin_id from runs where workspace_id = ${mine} and (
        status in ${UNFINISHED}
        or id in (select run_id from ${outbox} where workspace_id = ${mine} and status in ('owed', 'sending'))
      )
    )
    select id from unsettled
    union select origin_id from unsettled where origin_id is not null
    union select subject_id from ${timers} where workspace_id = ${mine} and kind = 'again'
    union select last_run_id from ${tasks} where workspace_id = ${mine} and status = 'open' and last_run_id is not null
  )`;
}
