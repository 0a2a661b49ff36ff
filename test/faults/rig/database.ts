import { join } from "node:path";
import Sqlite from "better-sqlite3";

function reading(dataDir, read) {
  const db = new Sqlite(join(dataDir, "tickler.db"), { readonly: true });

  try {
    return read(db);
  } finally {
    db.close();
  }
}

/** Says only when to stop waiting. Whether the work was done is for the checker to find. */
export function hasWork(dataDir, now) {
  const query = `
    select 1 from updates where status = 'waiting'
    union all select 1 from turns where status = 'waiting'
    union all select 1 from runs where status in ('queued', 'running')
    union all select 1 from outbox where status in ('owed', 'sending')
    union all select 1 from timers where due_at <= ?`;

  return reading(dataDir, (db) => db.prepare(query).get(now) !== undefined);
}

/** What /why and History show of each schedule run. */
export function runHistory(dataDir) {
  const query = `
    select schedules.name as tag, runs.scheduled_at as dueAt, runs.status,
      coalesce(runs.reason, runs.errors ->> '$[#-1]') as reason,
      outbox.status as delivery, outbox.message_id as messageId
    from runs
    join schedules on runs.subject = 'schedule' and schedules.id = runs.subject_id
    left join outbox on outbox.run_id = runs.id and outbox.kind = 'output'
    where runs.cause = 'timer'`;

  return reading(dataDir, (db) => db.prepare(query).all());
}

export function integrityOf(dataDir) {
  return reading(dataDir, (db) => db.pragma("integrity_check", { simple: true }));
}
