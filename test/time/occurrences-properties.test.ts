import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { expect, it } from "vitest";
import { nextOccurrence, occurrencesUpTo, upcoming } from "../../src/time/occurrences.ts";
import type { Timing } from "../../src/time/timing.ts";
import { DAY, HOUR } from "../../src/time/units.ts";

const SETTINGS = { seed: 20270314, numRuns: 120 };
const ZONES = [
  "America/New_York",
  "Europe/Berlin",
  "Australia/Lord_Howe",
  "America/Santiago",
  "Pacific/Chatham",
  "Africa/Casablanca",
];

/** A zone, and an instant within hours of one of its clock changes. */
const nearChange = fc
  .tuple(
    fc.constantFrom(...ZONES),
    fc.integer({ min: 0, max: 1000 }),
    fc.integer({ min: -4 * HOUR, max: 2 * HOUR }),
  )
  .map(([zone, days, shift]) => {
    const from = Temporal.Instant.fromEpochMilliseconds(Date.UTC(2022, 0, 1) + days * DAY);
    const change = from.toZonedDateTimeISO(zone).getTimeZoneTransition("next") ?? from;
    return { zone, start: change.epochMilliseconds + shift };
  });

const hours = fc.subarray([0, 1, 2, 3, 4, 23], { minLength: 1 });
const minutes = fc.subarray([0, 10, 30, 45, 59], { minLength: 1 });

function dailyForms(hourList: number[], minuteList: number[]): Timing[] {
  return [
    { kind: "cron", cron: `${minuteList} ${hourList} * * *` },
    {
      kind: "rrule",
      rrule: `DTSTART:20150101T000000\nRRULE:FREQ=DAILY;BYHOUR=${hourList};BYMINUTE=${minuteList}`,
    },
  ];
}

const timings = fc.oneof(
  fc
    .tuple(hours, minutes)
    .chain(([hourList, minuteList]) => fc.constantFrom(...dailyForms(hourList, minuteList))),
  fc.tuple(fc.constantFrom("", "Z"), fc.integer({ min: 1, max: 200 })).map(
    ([utc, interval]): Timing => ({
      kind: "rrule",
      rrule: `DTSTART:20150101T000000${utc}\nRRULE:FREQ=MINUTELY;INTERVAL=${interval}`,
    }),
  ),
);

it("gives occurrences that strictly increase, whatever instant a restart falls on", () => {
  const property = fc.property(nearChange, timings, fc.nat(), ({ zone, start }, timing, jitter) => {
    const found = upcoming(timing, zone, start, 15);
    expect(found).toHaveLength(15);

    for (const [index, next] of found.entries()) {
      const previous = found[index - 1] ?? start;

      expect(next).toBeGreaterThan(previous);
      expect(nextOccurrence(timing, zone, previous + (jitter % (next - previous)))).toBe(next);
      expect(nextOccurrence(timing, zone, next - 1)).toBe(next);
    }
  });

  fc.assert(property, SETTINGS);
});

it("rings each wall-clock time once, where Temporal places it", () => {
  const property = fc.property(nearChange, hours, minutes, ({ zone, start }, hourList, minuteList) => {
    const today = Temporal.Instant.fromEpochMilliseconds(start).toZonedDateTimeISO(zone).toPlainDate();
    const slots = [-1, 0, 1, 2].flatMap((days) =>
      hourList.flatMap((hour) =>
        minuteList.map(
          (minute) =>
            today.add({ days }).toPlainDateTime({ hour, minute }).toZonedDateTime(zone).epochMilliseconds,
        ),
      ),
    );
    const expected = [...new Set(slots)]
      .filter((slot) => slot > start && slot < start + DAY)
      .sort((a, b) => a - b);

    for (const timing of dailyForms(hourList, minuteList)) {
      expect(upcoming(timing, zone, start, expected.length)).toEqual(expected);
    }
  });

  fc.assert(property, SETTINGS);
});

it("finds after downtime what stepping through it would have found", () => {
  const property = fc.property(nearChange, timings, fc.nat(130), ({ zone, start }, timing, missed) => {
    const all = upcoming(timing, zone, start, missed + 1);
    const latest = all.at(-1) ?? 0;

    expect(occurrencesUpTo(timing, zone, all[0] ?? 0, latest + 999)).toEqual({
      latest,
      earlier: all.slice(-21, -1),
      earlierCount: Math.min(missed, 100),
    });
  });

  fc.assert(property, { ...SETTINGS, numRuns: 40 });
});
