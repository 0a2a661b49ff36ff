import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { firstId } from "./groups.ts";

// On a busy machine a poll can run out of its few seconds, and the last one has no successor.
const FIRST_RETRY = 10_000;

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
    union all select 1 from runs where status in ('queued', 'running', 'reading')
    union all select 1 from captures where status in ('queued', 'running')
    union all select 1 from episodes where status = 'working'
    union all select 1 from outbox where status in ('owed', 'sending') and workspace_id not in (
      -- A group that turned a message back is tried again minutes later.
      select workspace_id from timers join workspaces on workspaces.id = workspace_id
        where kind = 'held' and state = 'unreachable')
    union all select 1 from timers where due_at <= @now
    union all select 1 from timers
      join runs on timers.kind = 'retry' and runs.id = timers.subject_id
      join schedules on runs.subject = 'schedule' and schedules.id = runs.subject_id
      where job_type like 'rss%' and due_at <= @now + ${FIRST_RETRY}`;

  return reading(dataDir, (db) => db.prepare(query).get({ now }) !== undefined);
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

/** What the lists of notes and tasks and the settings show, and the History of each rule. */
export function storedItems(dataDir) {
  const queries = {
    notes:
      "select coalesce(title, '') || ' ' || text as words, content as page from notes where deleted_at is null",
    chats: "select chat_id as chatId, timezone as zone from workspaces",
    events: "select title, ring_at as ringAt from calendar_events where gone_at is null",
    tasks: "select title, checklist from tasks where deleted_at is null",
    ruleRuns: `
      select workspaces.chat_id as chatId, rules.name as rule, runs.scheduled_at as dueAt,
        coalesce(events.facts ->> 'task_title', events.facts ->> 'note_title') as about,
        runs.status, runs.reason, outbox.status as delivery, outbox.message_id as messageId
      from runs
      join rules on runs.subject = 'rule' and rules.id = runs.subject_id
      join workspaces on workspaces.id = runs.workspace_id
      left join events on events.id = runs.event_id
      left join outbox on outbox.run_id = runs.id`,
  };

  const stored = reading(dataDir, (db) =>
    Object.fromEntries(Object.entries(queries).map(([name, query]) => [name, db.prepare(query).all()])),
  );

  return { ...stored, chats: stored.chats.map((chat) => ({ ...chat, chatId: firstId(chat.chatId) })) };
}

export function integrityOf(dataDir) {
  return reading(dataDir, (db) => db.pragma("integrity_check", { simple: true }));
}
