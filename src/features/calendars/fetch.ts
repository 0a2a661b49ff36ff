// The slow half of a check: fetching a calendar, and reading it in a thread.

import { and, inArray, ne } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import type { Wording } from "../../base/text/t.ts";
import { phrase } from "../../base/text/t.ts";
import type { Calendar } from "../../db/tables.ts";
import { calendarEvents, calendars } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { zoneOf } from "../../engine/scope.ts";
import { badStatus } from "../../io/net/failures.ts";
import { siteOf } from "../../io/net/links.ts";
import { askedToWaitUntil, validatorsOf } from "../../io/net/polling.ts";
import type { Page, Web } from "../../io/net/web.ts";
import { WebError } from "../../io/net/web.ts";
import type { CalendarPieces } from "../../io/parsing/calendar/pieces.ts";
import { parseOffThread } from "../../io/parsing/pool.ts";
import type { Span } from "../../language/query.ts";
import { startOfDay } from "../../time/local.ts";
import { DAY } from "../../time/units.ts";
import { FOLLOWED } from "./events.ts";

const DAYS_BACK = 14;
const DAYS_AHEAD = 366;

export interface CalendarReading extends CalendarPieces {
  window: Span;
  zone: string;
  validators: Pick<Calendar, "etag" | "lastModified">;
}

export type Fetched =
  | { is: "read"; reading: CalendarReading }
  | { is: "unchanged" }
  | { is: "failed"; error: Wording; retryAt?: number | undefined };

export const NO_ADDRESS = phrase("An export leaves out its address. Send me the address again.");

export async function fetchCalendar(
  scope: Scope,
  web: Web,
  calendar: Calendar,
  signal: AbortSignal,
): Promise<Fetched> {
  const { url, etag, lastModified, readAt, readIn, digest } = calendar;
  if (url === null) return { is: "failed", error: NO_ADDRESS };

  const zone = zoneOf(scope);
  // The file is not kept, so once a day it is asked for whole, and the stored year moves on even if nothing changed.
  const isConditional = digest !== null && readIn === zone && Math.abs(scope.now - (readAt ?? 0)) < DAY;
  const headers = {
    accept: "text/calendar, */*",
    ...(isConditional && etag && { "if-none-match": etag }),
    ...(isConditional && lastModified && { "if-modified-since": lastModified }),
  };

  const page = await web.request(url, { headers });
  if (page.status === 304 && readAt !== null) return { is: "unchanged" };
  if (page.status !== 200)
    return { is: "failed", error: whyRefused(page), retryAt: askedToWaitUntil(page, scope.now) };

  const window = {
    from: startOfDay(scope.now, zone, -DAYS_BACK),
    to: startOfDay(scope.now, zone, DAYS_AHEAD + 1),
  };
  const file = {
    bytes: page.bytes,
    contentType: page.headers["content-type"],
    secretKey: calendar.addressKey,
  };
  const pieces = await parseOffThread("calendarInPieces", { ...file, ...window, zone }, { signal });
  checkRoomFor(scope, calendar, pieces.count);

  return { is: "read", reading: { ...pieces, window, zone, validators: validatorsOf(page) } };
}

function whyRefused({ url, status }: Page): Wording {
  return [401, 403, 404, 410].includes(status)
    ? phrase(
        "{site} does not give a calendar at that address ({status}). It may be mistyped, reset, or no longer shared.",
        {
          site: siteOf(url),
          status,
        },
      )
    : badStatus(url, status).wording;
}

function checkRoomFor(scope: Scope, { id }: Calendar, count: number): void {
  const others = scope.rows(calendars).ids(and(FOLLOWED, ne(calendars.id, id)));

  if (
    count + scope.rows(calendarEvents).count(inArray(calendarEvents.calendarId, others)) >
    LIMITS.calendarEvents
  )
    throw new WebError(
      phrase("With it, this chat's calendars would have over {limit, number} events, which is the limit.", {
        limit: LIMITS.calendarEvents,
      }),
    );
}
