import type ICAL from "ical.js";
import { UserError } from "../../../base/errors.ts";
import { clip, oneLine } from "../../../base/text/words.ts";
import { DAY } from "../../../time/units.ts";
import { fromWall, midnightOf, toWall, wallToIso } from "../../../time/wall.ts";
import { PARSE_LIMITS } from "../limits.ts";
import { withoutControls } from "../plain-text.ts";
import { alarmsOf } from "./alarms.ts";
import { textOf } from "./components.ts";
import { CALENDAR_LIMITS } from "./limits.ts";
import { dayMeant, durationOf, instantOf, lengthOf, type Moment, momentIn, momentsOf } from "./moments.ts";
import type { CalendarEvent, CalendarRequest } from "./types.ts";
import type { ZoneFinder } from "./zones.ts";

const MOST_DAYS = 36_500;

export interface Reading extends Pick<CalendarRequest, "from" | "to" | "zone"> {
  zones: ZoneFinder;
}

/** Days go by the wall clock, and the rest by elapsed time (RFC 5545, 3.3.6). */
interface Length {
  days: number;
  rest: number;
  roughly: number;
}

/** What a component says of its occurrence at `start`. */
export type Describer = (start: Moment, end?: number) => Omit<CalendarEvent, "id" | "uid">;

export function describer(component: ICAL.Component, reading: Reading): Describer {
  const text = (name: string): string => withoutControls(textOf(component, name)).trim();
  const { days, rest } = lengthOfEvent(component, reading);
  const { zone } = reading;

  const fields = {
    title: clip(text("summary"), PARSE_LIMITS.titleLength),
    place: oneLine(text("location"), CALENDAR_LIMITS.placeLength) || null,
    isBusy: !/^transparent$/i.test(text("transp")) && !/^free$/i.test(text("x-microsoft-cdo-busystatus")),
  };

  const later = (start: Moment, by: number): number => instantOf({ ...start, wall: start.wall + by }, zone);
  const endOf = (start: Moment): number => later(start, days * DAY) + rest;
  let offsets: number[] | undefined;

  return (start, end = endOf(start)) => {
    const at = instantOf(start, zone);
    offsets ??= alarmOffsets(component, startOf(component, reading) ?? start, days * DAY + rest, reading);

    return {
      ...fields,
      start: at,
      end: Math.max(at, end),
      day: start.dateOnly ? wallToIso(start.wall).slice(0, 10) : null,
      alarms: offsets.map((offset) =>
        start.dateOnly
          ? fromWall(toWall(at, zone) + offset, zone)
          : later(start, offset - (offset % DAY)) + (offset % DAY),
      ),
    };
  };
}

function startOf(component: ICAL.Component, { zones }: Reading): Moment | undefined {
  return momentsOf(component, "dtstart", zones)[0] ?? momentsOf(component, "recurrence-id", zones)[0];
}

export function lengthOfEvent(component: ICAL.Component, reading: Reading): Length {
  const { zones, zone } = reading;
  const start = startOf(component, reading);
  const [end] = unlessDamaged(() => momentsOf(component, "dtend", zones), []);
  const duration = Math.max(
    0,
    unlessDamaged(() => durationOf(component), 0),
  );
  const length = (days: number, rest: number): Length => ({ days, rest, roughly: days * DAY + rest });

  if (start?.dateOnly) {
    const span = end ? dayMeant(end, zone) - midnightOf(start.wall) : duration;
    return length(Math.min(MOST_DAYS, Math.max(1, Math.ceil(span / DAY))), 0);
  }
  if (start && end)
    return length(0, Math.max(0, instantOf(end, start.zone ?? zone) - instantOf(start, zone)));

  const days = /[DW]/i.test(textOf(component, "duration")) ? Math.floor(duration / DAY) : 0;
  return duration > MOST_DAYS * DAY ? length(MOST_DAYS, 0) : length(days, duration - days * DAY);
}

/** The RDATEs that have an end of their own. */
export function periodsOf(event: ICAL.Component, { zones, zone }: Reading): { start: Moment; end: number }[] {
  return event.getAllProperties("rdate").flatMap((property) =>
    property.jCal.slice(3).flatMap((value: unknown) => {
      const [from = "", to = ""] = Array.isArray(value) ? value.map(String) : [];
      const start = momentIn(property, from, zones);
      if (!start) return [];
      if (/^\+?P/.test(to)) return { start, end: instantOf(start, zone) + lengthOf(to) };

      const end = momentIn(property, to, zones);
      return end ? { start, end: instantOf(end, zone) } : [];
    }),
  );
}

/** From the start. An alarm at a fixed time keeps its distance in each occurrence. */
function alarmOffsets(event: ICAL.Component, first: Moment, length: number, reading: Reading): number[] {
  const start = instantOf(first, reading.zone);
  const alarms = unlessDamaged(
    () => alarmsOf(event, { start, end: start + length }, reading.zones, reading.zone),
    [],
  );

  return [...new Set(alarms.map((at) => at - start))]
    .filter((offset) => Math.abs(offset) <= 366 * DAY)
    .sort((one, other) => one - other)
    .slice(-CALENDAR_LIMITS.alarms);
}

/** An event is worth showing without its end or its alarms. */
function unlessDamaged<Value>(read: () => Value, without: Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return without;
    throw error;
  }
}
