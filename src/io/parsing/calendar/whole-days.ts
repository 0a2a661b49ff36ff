import type ICAL from "ical.js";
import { parseStamp, stampValue } from "../../../time/recurrence/stamp.ts";
import { DAY, MINUTE } from "../../../time/units.ts";
import { midnightOf, sinceMidnight, wallToIso } from "../../../time/wall.ts";
import { textOf, textsOf, valuesOf } from "./components.ts";
import { type Moment, momentIn, momentsOf, wallIn, wallLength } from "./moments.ts";
import type { ZoneFinder } from "./zones.ts";

const FLAGS = ["x-microsoft-cdo-alldayevent", "x-microsoft-msncalendar-alldayevent", "x-funambol-allday"];

/** Outlook and others write a whole day as midnight to midnight. This rewrites such times as plain dates. */
export function markWholeDays(
  main: ICAL.Component | undefined,
  changes: ICAL.Component[],
  zones: ZoneFinder,
  chatZone: string,
  mayBeOne: (event: ICAL.Component) => boolean = () => true,
): void {
  for (const event of main ? [main, ...changes] : changes) {
    const zone = mayBeOne(event) && wholeDayZone(event, zones, chatZone);
    if (!zone) continue;

    const dayOf = (moment: Moment): number => midnightOf(wallIn(moment, zone));

    for (const name of ["dtstart", "dtend", "exdate", "rdate"]) toDates(event, name, zones, dayOf);
    if (event === main) for (const change of changes) toDates(change, "recurrence-id", zones, dayOf);

    for (const rule of event.getAllProperties("x-rrule")) {
      rule.setValue(
        String(valuesOf(rule)[0]).replace(/(?<=UNTIL=)\d{8}T\d{6}Z/i, (until) =>
          stampValue({ wall: dayOf(parseStamp(until.toUpperCase(), "UNTIL")), dateOnly: true }),
        ),
      );
    }
  }
}

/** The zone in which it fills whole days, if it does. */
function wholeDayZone(event: ICAL.Component, zones: ZoneFinder, chatZone: string): string | undefined {
  const [start] = momentsOf(event, "dtstart", zones);
  const flag = FLAGS.map((name) => textOf(event, name)).find(Boolean) ?? "";
  const hasHours = textsOf(event, "x-rrule").some((rule) => /HOUR|MINUTE/i.test(rule));
  if (event.name !== "vevent" || !start || start.dateOnly || hasHours || /^(?:false|0)$/i.test(flag))
    return undefined;

  // A time in UTC may stand for the midnight of the calendar's own place.
  const places = start.zone === "UTC" ? ["UTC", zones.home ?? chatZone] : [start.zone ?? chatZone];
  const zone = places.find((place) => sinceMidnight(wallIn(start, place)) === 0);
  if (!zone || flag) return zone;

  const length = wallLength(event, start, zones, zone);

  // Some apps end the day at 23:59.
  return length > 0 && (length + MINUTE) % DAY <= MINUTE ? zone : undefined;
}

/** Whether its app says that it is a whole day. */
export function isFlagged(event: ICAL.Component): boolean {
  return FLAGS.some((name) => /^(?:true|1)$/i.test(textOf(event, name)));
}

function toDates(
  event: ICAL.Component,
  name: string,
  zones: ZoneFinder,
  dayOf: (moment: Moment) => number,
): void {
  for (const property of event.getAllProperties(name)) {
    const days = valuesOf(property).flatMap((value) => momentIn(property, value, zones) ?? []);

    property.jCal.splice(1, Infinity, {}, "date", ...days.map((day) => wallToIso(dayOf(day)).slice(0, 10)));
  }
}
