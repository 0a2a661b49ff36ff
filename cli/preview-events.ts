import { UserError } from "../src/base/errors.ts";
import { word } from "../src/base/text/t.ts";
import type { Page } from "../src/io/net/web.ts";
import type { Remark } from "../src/io/parsing/imports/library.ts";
import { parseOffThread } from "../src/io/parsing/pool.ts";
import type { TimeContext } from "../src/time/context.ts";
import { DAY } from "../src/time/units.ts";
import { fromWall, wallFromIso } from "../src/time/wall.ts";

const DAYS = { usual: 30, most: 3660 };
const INSTANT = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(:\d\d)?(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

export interface SpanOptions {
  from?: string | undefined;
  days?: string | undefined;
}

export interface EventsPreview {
  /** `start` is a UTC instant, or a date for a whole day. */
  events: { title: string; start: string }[];
  /** What following it would not show, or shows with a doubt. */
  unread?: Remark[];
}

/** What starts in the span. A whole day counts as midnight UTC, so that this machine's zone does not matter. */
export async function previewEvents(
  { bytes, headers }: Page,
  options: SpanOptions,
  { now, zone }: TimeContext,
): Promise<EventsPreview> {
  const from = options.from === undefined ? now : instantIn(options.from, zone);
  const to = from + daysIn(options.days ?? String(DAYS.usual)) * DAY;
  const request = { bytes, contentType: headers["content-type"], from: from - DAY, to: to + DAY, zone };
  const calendar = await parseOffThread("calendar", request);

  const events = calendar.events
    .map(({ title, start, day }) => ({ title, start: day ?? new Date(start).toISOString() }))
    .filter(({ start }) => Date.parse(start) >= from && Date.parse(start) < to)
    .sort(
      (one, other) =>
        Date.parse(one.start) - Date.parse(other.start) ||
        Number(one.title > other.title) - Number(one.title < other.title),
    );
  const unread = [
    ...calendar.unread.map(({ what, why }) => ({ what: word(what), why: word(why) })),
    ...calendar.unknownZones.map((what) => ({
      what,
      why: "an unknown time zone, so its times are read as local ones",
    })),
  ];

  return { events, ...(unread.length > 0 && { unread }) };
}

function instantIn(text: string, zone: string): number {
  const [, day, time = "00:00", seconds = ":00", offset] = INSTANT.exec(text) ?? [];
  const wall = wallFromIso(`${day}T${time}${seconds}`);
  const at = wall === null ? Number.NaN : offset ? Date.parse(text) : fromWall(wall, zone);
  if (Number.isNaN(at)) throw new UserError("--from takes an instant, such as 2030-01-31T00:00:00Z.");

  return at;
}

function daysIn(text: string): number {
  const days = /^\d+$/.test(text) ? Number(text) : 0;
  if (days < 1 || days > DAYS.most)
    throw new UserError(`--days takes a whole number from 1 to ${DAYS.most}.`);

  return days;
}
