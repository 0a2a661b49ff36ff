// Changes to the next 24 hours. Each waits on its event's row until it is told, so that several make one message.

import { isDeepStrictEqual } from "node:util";
import { eachInSteps } from "../../base/steps.ts";
import type { News } from "../../db/shapes/calendar.ts";
import type { Calendar, EventRow } from "../../db/tables.ts";
import { calendarEvents } from "../../db/tables.ts";
import { post } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import { DAY } from "../../time/units.ts";
import { newsMessage } from "./cards/events.ts";
import { isOver, spanOfEvent } from "./events.ts";
import { hasNews } from "./ring-times.ts";

export type Told = NonNullable<News["was"]>;

export interface EventChange {
  was: Told | null;
  is: Told | null;
}

const toldOf = ({ title, place, startsAt, endsAt, isWholeDay }: Told): Told => ({
  title,
  place,
  startsAt,
  endsAt,
  isWholeDay,
});

function isNews(scope: Scope, { was, is }: EventChange): boolean {
  const isSoon = (event: Told | null): boolean =>
    event !== null && !isOver(scope, event) && spanOfEvent(event, zoneOf(scope)).from < scope.now + DAY;

  return (isSoon(was) || isSoon(is)) && !isDeepStrictEqual(was, is);
}

/** What a row has to tell once it has become `event`, or with none is cancelled. A first reading tells nothing. */
export function newsAfter(
  scope: Scope,
  calendar: Calendar,
  row: EventRow | undefined,
  event: Told | undefined,
): News | null {
  if (calendar.readAt === null || !calendar.tellsChanges) return null;

  const was = row?.news ? row.news.was : row?.goneAt === null ? toldOf(row) : null;

  return isNews(scope, { was, is: event ? toldOf(event) : null }) ? { was } : null;
}

const MOST_IN_ONE_COMMIT = 200;

export function* tellNews(scope: Scope, calendar: Calendar): Steps {
  const rows = scope.rows(calendarEvents);
  const ids = rows.ids(hasNews(calendar.id));
  const clear = (id: number): void => rows.set(id, { news: null });

  // Of thousands, most are only counted.
  const uncounted = ids.slice(MOST_IN_ONE_COMMIT);
  yield* eachInSteps(uncounted, clear);

  const changed = ids.slice(0, MOST_IN_ONE_COMMIT).flatMap((id): EventChange | [] => {
    const row = rows.get(id);
    clear(id);

    return row?.news ? { was: row.news.was, is: row.goneAt === null ? toldOf(row) : null } : [];
  });
  const news = changed.filter((change) => isNews(scope, change));

  if (news.length > 0 && calendar.tellsChanges && scope.workspace.state !== "closed")
    post(scope, "notice", newsMessage(scope, calendar, news, uncounted.length), {
      topicId: calendar.topicId,
    });
}
