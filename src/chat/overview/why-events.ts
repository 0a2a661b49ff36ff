import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { Rich } from "../../base/text/rich.ts";
import { bold, dotted, lines, rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import type { EventRow, Run } from "../../db/tables.ts";
import { calendarEvents, calendars, runs } from "../../db/tables.ts";
import { explainRun } from "../../engine/runs/explain.ts";
import type { Scope } from "../../engine/scope.ts";
import { timeContext, zoneOf } from "../../engine/scope.ts";
import { calendarHealth, ringsWords } from "../../features/calendars/cards/calendars.ts";
import { datedEventLine, EVENT_MARK } from "../../features/calendars/cards/events.ts";
import {
  calendarName,
  calendarsNamed,
  eventsNamed,
  eventTitle,
  FOLLOWED,
  spanOfEvent,
} from "../../features/calendars/events.ts";
import { formatInstant } from "../../language/format.ts";

const MOST_SHOWN = 5;

/** What /why says of followed calendars. With `words`, only of the events and calendars that they name. */
export function eventEntries(scope: Scope, words: string[]): Rich[] {
  const all = scope.rows(calendars).all(FOLLOWED);
  const typed = words.join(" ");
  const named = calendarsNamed(scope, typed).fitting;
  const distance = (event: EventRow): number => Math.abs(spanOfEvent(event, zoneOf(scope)).from - scope.now);
  // Nothing is changed here, so a title that shares only some of the words will do.
  const { fitting = [], near = [] } = typed ? eventsNamed(scope, typed, () => true) : {};
  const events = [...fitting, ...near].sort((one, other) => distance(one) - distance(other)).slice(0, 2);

  const subjects =
    typed && named.length === 0
      ? inArray(
          runs.subjectId,
          events.map(({ id }) => id),
        )
      : undefined;
  const ofNamed =
    named.length > 0
      ? sql`exists (select 1 from calendar_events where calendar_events.id = subject_id and calendar_id in ${named.map(({ id }) => id)})`
      : undefined;
  const rings = scope
    .rows(runs)
    .all(and(eq(runs.subject, "event"), subjects, ofNamed), { orderBy: [desc(runs.id)], limit: MOST_SHOWN });
  const troubled = all.filter(
    ({ id, error }) => error && (!typed || events.some((event) => event.calendarId === id)),
  );

  return [
    ...[...new Set([...named, ...troubled])].map((calendar) =>
      lines(
        dotted(rich(`${EVENT_MARK} `, bold(calendarName(calendar))), calendarHealth(scope, calendar)),
        ringsWords(calendar),
      ),
    ),
    ...events.map((event) => lines(datedEventLine(scope, event), standing(scope, event))),
    ...rings.flatMap((run) => ringEntry(scope, run) ?? []),
  ];
}

function standing(scope: Scope, event: EventRow): string | null {
  const timeOf = (at: number): string => formatInstant(at, timeContext(scope));

  if (event.goneAt !== null)
    return t("It was cancelled or removed, as I saw {time}.", { time: timeOf(event.goneAt) });
  if (event.isWholeDay) return t("An event that takes the whole day does not ring.");
  if (event.ringAt !== null) return t("It rings {time}.", { time: timeOf(event.ringAt) });
  if (event.rungAt !== null) return null;

  const calendar = scope.rows(calendars).get(event.calendarId);
  if (calendar?.silentTitles.includes(event.title))
    return t("You silenced it. “unmute {title}” changes that.", { title: eventTitle(event) });

  return calendar?.isSilent
    ? t("Its calendar is silent. /calendars changes that.")
    : t("It had begun before I knew of it, or while its calendar was silent.");
}

function ringEntry(scope: Scope, run: Run): Rich | undefined {
  const event = scope.rows(calendarEvents).get(run.subjectId);
  if (!event) return undefined;

  const { mark, text } = explainRun(scope, run);
  const timeOf = (at: number): string => formatInstant(at, timeContext(scope));

  return lines(
    rich(`${mark} `, bold(eventTitle(event, 60))),
    dotted(
      t("Due {time}", { time: timeOf(run.scheduledAt) }),
      t("for the event at {time}", { time: timeOf(run.aheadOf ?? event.startsAt) }),
      text,
    ),
  );
}
