import ICAL from "ical.js";
import { Temporal } from "temporal-polyfill";
import { DAY, SECOND } from "../../../time/units.ts";
import { offsetAt, wallToIso } from "../../../time/wall.ts";

const YEARS_AHEAD = 20;

/** The VTIMEZONE that RFC 5545 requires for each TZID, from `first` until well after `last`. */
export function zoneTable(zone: string, first: number, last: number): ICAL.Component {
  const table = new ICAL.Component("vtimezone");
  const observances = new Map<string, ICAL.Component>();
  table.addPropertyWithValue("tzid", zone);

  for (const at of [first - DAY, ...transitions(zone, first - DAY, last + YEARS_AHEAD * 366 * DAY)]) {
    const [from, to] = [offsetAt(at - SECOND, zone), offsetAt(at, zone)];
    const onset = ICAL.Time.fromDateTimeString(wallToIso(at + from));

    let observance = observances.get(`${from} ${to}`);
    if (!observance) {
      observance = new ICAL.Component(to > from ? "daylight" : "standard");
      observance.addPropertyWithValue("dtstart", onset);
      observance.addPropertyWithValue("tzoffsetfrom", ICAL.UtcOffset.fromSeconds(from / SECOND));
      observance.addPropertyWithValue("tzoffsetto", ICAL.UtcOffset.fromSeconds(to / SECOND));
      observances.set(`${from} ${to}`, table.addSubcomponent(observance));
    }

    // Some readers pass over DTSTART once there are RDATEs, so the first onset is listed too.
    observance.addPropertyWithValue("rdate", onset);
  }

  return table;
}

function* transitions(zone: string, after: number, through: number): Generator<number> {
  let next = Temporal.Instant.fromEpochMilliseconds(after)
    .toZonedDateTimeISO(zone)
    .getTimeZoneTransition("next");

  while (next && next.epochMilliseconds <= through) {
    yield next.epochMilliseconds;
    next = next.getTimeZoneTransition("next");
  }
}
