import type { Clock } from "../../base/clock.ts";
import { statement } from "../../db/layout.ts";
import type { Db } from "../../db/open.ts";
import type { Timer } from "../../db/tables.ts";

// After long downtime there may be a million.
const MOST_AT_ONCE = 20_000;

const DUE = `
  select timers.id, timers.workspace_id, timers.kind, subject_id, timers.due_at,
    case when timers.kind = 'upkeep' then 2 else priority is not 'high' end
  from timers left join tasks on timers.kind = 'task' and tasks.id = subject_id
  where timers.due_at <= ? order by timers.due_at, timers.workspace_id limit ${MOST_AT_ONCE}`;

type DueRow = [number, number, Timer["kind"], number, number, number];

export function earliestTimer({ db }: { db: Db }): number | null {
  return (statement(db, "select min(due_at) from timers").get() as [number | null])[0];
}

/** The timers that are due, by chat. Chats with a high-priority reminder come first, and those with only upkeep last. */
export function dueByChat({ db, clock }: { db: Db; clock: Clock }): Timer[][] {
  const rows = statement(db, DUE).all(clock.now()) as DueRow[];
  const chats = new Map<number, { place: number; timers: Timer[] }>();

  for (const [id, workspaceId, kind, subjectId, dueAt, place] of rows) {
    const chat = chats.get(workspaceId) ?? { place, timers: [] };

    chat.place = Math.min(chat.place, place);
    chat.timers.push({ id, workspaceId, kind, subjectId, dueAt });
    chats.set(workspaceId, chat);
  }

  return [...chats.values()].sort((one, other) => one.place - other.place).map(({ timers }) => timers);
}
