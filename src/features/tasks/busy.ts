// The hours that the events of followed calendars take out of the working day.

import { isNull } from "drizzle-orm";
import { statement } from "../../db/layout.ts";
import type { Stretch } from "../../db/shapes/breaks.ts";
import { calendars } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";

const STARTING = `
  select starts_at, ends_at from calendar_events
  where workspace_id = :workspace and is_whole_day = 0 and starts_at >= :from and starts_at < :to
    and ends_at > :now and is_busy and gone_at is null
    and calendar_id in (select id from calendars where workspace_id = :workspace and deleted_at is null)
  order by starts_at limit :left`;

// The sum is made in one piece, so a chat with very many events has only its next ones counted.
const MOST_COUNTED = 5000;

/** Gives the busy time within stretches that come in order of their start. Events that overlap count once. */
export function busyClock(scope: Scope): (from: number, to: number) => number {
  if (scope.rows(calendars).count(isNull(calendars.deletedAt)) === 0) return () => 0;

  let busy: Stretch[] = [];
  let readTo = 0;
  let left = MOST_COUNTED;

  return (from, to) => {
    const values = { workspace: scope.workspace.id, from: readTo, to, now: scope.now, left };
    const starting = statement(scope.core.db, STARTING).all(values) as [number, number][];
    left -= starting.length;
    readTo = Math.max(readTo, to);

    for (const [start, end] of starting) {
      const last = busy.at(-1);
      if (last && start <= last.to) last.to = Math.max(last.to, end);
      else busy.push({ from: start, to: end });
    }

    busy = busy.filter((each) => each.to > from);
    return busy.reduce(
      (sum, each) => sum + Math.max(0, Math.min(each.to, to) - Math.max(each.from, from)),
      0,
    );
  };
}
