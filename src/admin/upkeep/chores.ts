import { LIMITS } from "../../base/limits.ts";
import { REPEATS } from "../../db/tables.ts";
import { UNFINISHED } from "../../engine/runs/runs.ts";
import { UNREAD_STATUSES } from "../../features/notes/pages/captures.ts";

/**
 * Rows of one chat to delete, or with `set` to change. They are plain SQL, prepared once, as every chat runs
 * them all in the same minute. The values are @workspace, @now, @yesterday, @month, @quarter, @quarterDay
 * and @twoYears.
 */
export interface Chore {
  table: string;
  where: string;
  /** A further condition that is too costly to check again as the rows go. */
  among?: string;
  set?: string;
  /** Its name in the run's counts. */
  countsAs?: string;
}

const listOf = (words: readonly string[]): string => `('${words.join("', '")}')`;

export const MINE = "workspace_id = @workspace";
export const EXPIRED = "deleted_at < @month";
const SETTLED = "status not in ('owed', 'sending')";

const STILL_NEEDED = `
  with unsettled as (
    select id, origin_id from runs where ${MINE} and status in ${listOf(UNFINISHED)}
    union all select id, origin_id from runs
      where id in (select run_id from outbox where ${MINE} and status in ('owed', 'sending'))
  )
  select id from unsettled
  union select origin_id from unsettled where origin_id is not null
  union select subject_id from timers where ${MINE} and kind = 'again'
  union select last_run_id from tasks where ${MINE} and status = 'open' and last_run_id is not null`;

const beyondNewest = (most: number, which = "1"): string => `
  select older.id from (
    select subject, subject_id from runs where ${MINE} and ${which}
    group by subject, subject_id having count(*) > ${most}
  ) as busy cross join runs as older
  where older.${MINE} and older.subject = busy.subject and older.subject_id = busy.subject_id and older.id <= (
    select id from runs where ${MINE} and subject = busy.subject and subject_id = busy.subject_id and ${which}
    order by id desc limit 1 offset ${most}
  )`;

const OCCURRENCES = "subject = 'task' and cause in ('timer', 'answer')";

// A repeat that nobody ever answers has no log worth keeping.
const LOGGED = `
  select id from tasks where ${MINE} and ${REPEATS} and exists (
    select 1 from runs where ${MINE} and ${OCCURRENCES} and subject_id = tasks.id and answer in ('done', 'skipped')
  )`;

const IN_THE_LOG = `${OCCURRENCES} and created_at >= @twoYears and subject_id in (${LOGGED})
  and id not in (${beyondNewest(LIMITS.answersPerItem, OCCURRENCES)})`;

const withRuns = (subject: string, table: string, countsAs: string = table): Chore[] => [
  {
    table: "runs",
    where: `subject = '${subject}' and subject_id in (select id from ${table} where ${MINE} and ${EXPIRED})`,
  },
  { table, where: EXPIRED, countsAs },
];

/** Keeps a year of use bounded. Nothing that is still owed, snoozed or overdue goes. */
export const CHORES: Chore[] = [
  ...withRuns("task", "tasks", "reminders"),
  ...withRuns("schedule", "schedules"),
  ...withRuns("feed", "feeds"),
  // A calendar may have thousands of events, so they go first.
  {
    table: "calendar_events",
    where: `calendar_id in (select id from calendars where ${MINE} and ${EXPIRED})`,
  },
  ...withRuns("calendar", "calendars"),
  {
    table: "runs",
    where:
      "subject = 'event' and not exists (select 1 from calendar_events where calendar_events.id = subject_id)",
  },
  ...withRuns("rule", "rules"),
  { table: "transactions", where: EXPIRED, countsAs: "transactions" },
  { table: "subscriptions", where: EXPIRED, countsAs: "subscriptions" },
  { table: "lists", where: EXPIRED },

  { table: "outbox", where: `run_id is null and ${SETTLED} and created_at < @month` },
  // The delivery state stays with its run, but the text may quote a note that has been purged.
  {
    table: "outbox",
    where: `kind in ('output', 'stories', 'nudge') and ${SETTLED} and created_at < @month
      and coalesce(payload, nudge) is not null`,
    set: "payload = null, nudge = null",
  },
  // The same goes for what a rule was to act on, when it failed or was skipped.
  {
    table: "runs",
    where: `fired_on is not null and status not in ${listOf(UNFINISHED)} and created_at < @month`,
    set: "fired_on = null",
  },
  {
    table: "captures",
    where: `run_id is null and status not in ${listOf(UNREAD_STATUSES)} and created_at < @month`,
  },
  // A finished task sets off no more rules, so the record of which have fired can go.
  {
    table: "firings",
    where: "exists (select 1 from tasks where id = task_id and status = 'done' and completed_at < @month)",
  },
  { table: "events", where: "created_at < @month" },
  { table: "changes", where: "created_at < @month" },
  { table: "turns", where: "status != 'waiting' and said_at < @month" },
  { table: "questions", where: "created_at < @month" },
  { table: "forms", where: "updated_at < @month" },
  { table: "keys", where: "expires_at < @now" },
  { table: "requests", where: "created_at < @yesterday" },
  { table: "usage", where: "day < @quarterDay" },

  {
    table: "runs",
    where: `status not in ${listOf(UNFINISHED)}`,
    among: `(created_at < @quarter or id in (${beyondNewest(LIMITS.historyRunsPerItem)}))
      and id not in (${STILL_NEEDED}) and not (${IN_THE_LOG})`,
  },
  // A snooze or a nag is deleted with the ring that it followed.
  {
    table: "runs",
    where: "origin_id is not null and not exists (select 1 from runs as origin where id = runs.origin_id)",
  },
  // Only finished reminders go to the trash. Finished tasks are kept as a record of work.
  {
    table: "tasks",
    where: "status = 'done' and kind = 'reminder' and due_at < @quarter and deleted_at is null",
    among: `id not in (${LOGGED})`,
    set: "deleted_at = @now",
  },
];

/** The query for the ids of a chore's rows. */
export function finding({ table, where, among = "1" }: Chore): string {
  return `select id from ${table} where ${MINE} and ${where} and ${among}`;
}

/** The statement that does a chore to those of @ids that still qualify. */
export function doing({ table, where, set }: Chore): string {
  const verb = set ? `update ${table} not indexed set ${set}` : `delete from ${table} not indexed`;

  return `${verb} where id in (select value from json_each(@ids)) and ${where}`;
}
