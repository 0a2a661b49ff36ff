import fc from "fast-check";
import ICAL from "ical.js";
import { expect, test } from "vitest";
import { upcoming } from "../../../../src/time/occurrences.ts";
import { DAY, MINUTE } from "../../../../src/time/units.ts";
import { NOW, read } from "./files.ts";
import { alarm, calendar, easternTable, event } from "./plan-files.ts";

const ZONE = "America/New_York";
const COMPARED = 12;

const RULES = [
  "FREQ=DAILY",
  "FREQ=WEEKLY",
  "FREQ=WEEKLY;BYDAY=MO,WE,FR",
  "FREQ=WEEKLY;BYDAY=SU,MO;WKST=SU",
  "FREQ=MONTHLY",
  "FREQ=MONTHLY;BYDAY=-1FR",
  "FREQ=MONTHLY;BYMONTHDAY=1,15",
  "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
  "FREQ=YEARLY",
];

const take = (iterator, count) =>
  Array.from({ length: count }, () => iterator.next()?.clone()).filter(Boolean);

/** By ical.js's own iterator, exceptions and zone table. */
function startsOf(file) {
  const [main, ...exceptions] = new ICAL.Component(ICAL.parse(file)).getAllSubcomponents("vevent");
  const series = new ICAL.Event(main, { exceptions });

  return take(series.iterator(), 45).map(
    (time) => series.getOccurrenceDetails(time).startDate.toUnixTime() * 1000,
  );
}

test("a series rings when ical.js says that it starts, less its alarm", () => {
  const cases = fc.record({
    pattern: fc.constantFrom(...RULES),
    interval: fc.integer({ min: 1, max: 3 }),
    end: fc.constantFrom("", ";COUNT=9", ";UNTIL=20280301T045959Z"),
    day: fc.integer({ min: 3, max: 300 }),
    hour: fc.integer({ min: 5, max: 23 }),
    lead: fc.constantFrom(0, 15, 24 * 60),
    skipped: fc.integer({ min: 1, max: 3 }),
    moved: fc.integer({ min: 4, max: 6 }),
  });

  fc.assert(
    fc.property(cases, ({ pattern, interval, end, day, hour, lead, skipped, moved }) => {
      const from = ICAL.Time.fromDateTimeString(
        `${new Date(NOW + day * DAY).toISOString().slice(0, 11)}12:00:00`,
      );
      from.hour = hour;

      const start = take(ICAL.Recur.fromString(pattern).iterator(from), 2)[1];
      const rule = `${pattern};INTERVAL=${interval}${end}`;
      const own = take(ICAL.Recur.fromString(rule).iterator(start), 7);
      const line = (name, time) => `${name};TZID=${ZONE}:${time.toICALString()}`;
      fc.pre(own.length === 7);

      const file = calendar(
        easternTable(ZONE),
        event(
          "A",
          line("DTSTART", start),
          `RRULE:${rule}`,
          line("EXDATE", own[skipped]),
          alarm(`:-PT${lead}M`),
        ),
        event("B", "UID:A", line("RECURRENCE-ID", own[moved]), "DTSTART:20270312T010000Z"),
      );
      const { plans } = read("a.ics", file);
      const [series] = plans;

      // A day's lead goes by the wall clock, so it is an hour more or less when the clocks change.
      const early = series.remarks.length > 0 ? 0 : lead * MINUTE;
      const slack = early === DAY ? 60 * MINUTE : 0;
      const rings = plans
        .flatMap((plan) =>
          upcoming(plan.timing, ZONE, NOW, COMPARED).map((at) => (plan === series ? at + early : at)),
        )
        .sort((a, b) => a - b)
        .slice(0, COMPARED);
      const starts = startsOf(file)
        .sort((a, b) => a - b)
        .slice(0, COMPARED);

      expect(rings.map((at, index) => (Math.abs(at - starts[index]) === slack ? starts[index] : at))).toEqual(
        starts,
      );
    }),
    { seed: 6, numRuns: 80 },
  );
});
