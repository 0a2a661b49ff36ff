import { describe, expect, it } from "vitest";
import {
  afterCompletion,
  followsZone,
  nextOccurrence,
  occurrencesUpTo,
  repeats,
  rezone,
  upcoming,
  withTimeOfDay,
} from "../../src/time/occurrences.ts";
import type { Timing } from "../../src/time/timing.ts";
import { MINUTE } from "../../src/time/units.ts";

const NEW_YORK = "America/New_York";
const BERLIN = "Europe/Berlin";

const at = Date.parse;
const cron = (line: string): Timing => ({ kind: "cron", cron: line });
const rrule = (...lines: string[]): Timing => ({ kind: "rrule", rrule: lines.join("\n") });

function expectRings(timing: Timing | null, zone: string, after: string, expected: (string | null)[]): void {
  if (!timing) throw new Error("expected a timing");

  const found = upcoming(timing, zone, at(after), expected.length);
  const wanted = expected.filter((text) => text !== null);
  expect(found.map((instant) => new Date(instant))).toEqual(wanted.map((text) => new Date(text)));
}

describe.each([
  ["cron", (hour: number, minute: number) => cron(`${minute} ${hour} * * *`)],
  [
    "an RRULE",
    (hour: number, minute: number) =>
      rrule("DTSTART:20200101T000000", `RRULE:FREQ=DAILY;BYHOUR=${hour};BYMINUTE=${minute}`),
  ],
])("a daily time as %s", (_, daily) => {
  it("stays at 09:00 across a clock change", () => {
    expectRings(daily(9, 0), NEW_YORK, "2027-03-13T00:00Z", [
      "2027-03-13T09:00-05:00",
      "2027-03-14T09:00-04:00",
    ]);
  });

  it.each(["2027-03-14T00:00-05:00", "2027-03-14T03:10-04:00"])(
    "rings a skipped 02:30 at 03:30, from %s",
    (from) => {
      expectRings(daily(2, 30), NEW_YORK, from, ["2027-03-14T03:30-04:00", "2027-03-15T02:30-04:00"]);
    },
  );

  it("rings a repeated 01:30 the first time only", () => {
    expectRings(daily(1, 30), NEW_YORK, "2027-11-07T00:00-04:00", [
      "2027-11-07T01:30-04:00",
      "2027-11-08T01:30-05:00",
    ]);
  });

  it("does not ring again after a restart in the repeated hour", () => {
    expectRings(daily(1, 30), NEW_YORK, "2027-11-07T01:10-05:00", ["2027-11-08T01:30-05:00"]);
  });

  it("keeps the user's zone, not the server's", () => {
    expectRings(daily(13, 0), "Pacific/Auckland", "2027-06-01T00:00Z", ["2027-06-01T13:00+12:00"]);
  });
});

describe("nextOccurrence", () => {
  it("rings once when a skipped time lands on another of the rule's times", () => {
    expectRings(cron("30 2,3 * * *"), NEW_YORK, "2027-03-14T00:00Z", [
      "2027-03-14T03:30-04:00",
      "2027-03-15T02:30-04:00",
    ]);
  });

  it("puts a real 03:00 before a skipped 02:30", () => {
    const timing = rrule(
      "DTSTART:20270101T023000",
      "RRULE:FREQ=DAILY",
      "RRULE:FREQ=DAILY;BYHOUR=3;BYMINUTE=0",
    );
    expectRings(timing, NEW_YORK, "2027-03-14T00:00Z", ["2027-03-14T03:00-04:00", "2027-03-14T03:30-04:00"]);
  });

  it("takes the first Monday as one day a month", () => {
    const timing = rrule("DTSTART:20270101T090000", "RRULE:FREQ=MONTHLY;BYDAY=1MO");
    expectRings(timing, "UTC", "2027-03-01T00:00Z", ["2027-03-01T09:00Z", "2027-04-05T09:00Z"]);
  });

  it("takes cron's day of month or its weekday", () => {
    expectRings(cron("0 9 1-7 * 1"), "UTC", "2027-03-07T00:00Z", [
      "2027-03-07T09:00Z",
      "2027-03-08T09:00Z",
      "2027-03-15T09:00Z",
    ]);
  });

  it("returns to the 31st after a short month when clamped, and skips it when not", () => {
    const start = "DTSTART:20270131T090000";
    const clamped = rrule(start, "RRULE:FREQ=MONTHLY;BYMONTHDAY=28,29,30,31;BYSETPOS=-1");

    expectRings(clamped, "UTC", "2027-02-01T00:00Z", [
      "2027-02-28T09:00Z",
      "2027-03-31T09:00Z",
      "2027-04-30T09:00Z",
    ]);
    expectRings(rrule(start, "RRULE:FREQ=MONTHLY"), "UTC", "2027-02-01T00:00Z", ["2027-03-31T09:00Z"]);
  });

  it("counts elapsed time from a start in UTC, however long ago", () => {
    const timing = rrule("DTSTART:20100101T000000Z", "RRULE:FREQ=MINUTELY;INTERVAL=90");
    expectRings(timing, NEW_YORK, "2027-11-07T04:00Z", [
      "2027-11-07T04:30Z",
      "2027-11-07T06:00Z",
      "2027-11-07T07:30Z",
    ]);
  });

  it("gives each rule of a union its own count", () => {
    const timing = rrule(
      "DTSTART:20270301T080000",
      "RRULE:FREQ=DAILY;COUNT=2",
      "RRULE:FREQ=DAILY;BYHOUR=18;COUNT=1",
    );
    expectRings(timing, "UTC", "2027-01-01T00:00Z", [
      "2027-03-01T08:00Z",
      "2027-03-01T18:00Z",
      "2027-03-02T08:00Z",
      null,
    ]);
  });

  it.each(["20270302", "20270302T090000", "20270302T080000Z"])("includes UNTIL=%s", (until) => {
    const timing = rrule("DTSTART:20270301T090000", `RRULE:FREQ=DAILY;UNTIL=${until}`);
    expectRings(timing, BERLIN, "2027-03-01T12:00Z", ["2027-03-02T09:00+01:00", null]);
  });

  it.each([
    "EXDATE;VALUE=DATE:20270302",
    "EXDATE:20270302T090000",
    "EXDATE:20270302T080000Z",
    "EXDATE;TZID=Asia/Tokyo:20270302T170000",
  ])("leaves out %s", (line) => {
    const timing = rrule("DTSTART:20270301T090000", "RRULE:FREQ=DAILY", line);
    expectRings(timing, BERLIN, "2027-03-01T12:00Z", ["2027-03-03T09:00+01:00"]);
  });

  it("reads an excepted date as the user's day when the start is in UTC", () => {
    const timing = rrule("DTSTART:20270301T000000Z", "RRULE:FREQ=HOURLY", "EXDATE;VALUE=DATE:20270302");
    expectRings(timing, BERLIN, "2027-03-01T23:00+01:00", ["2027-03-03T00:00+01:00"]);
  });

  it("gives a one-off time only while it is ahead", () => {
    expect(nextOccurrence({ kind: "once", at: 5000 }, "UTC", 4999)).toBe(5000);
    expect(nextOccurrence({ kind: "once", at: 5000 }, "UTC", 5000)).toBeNull();
  });
});

describe("occurrencesUpTo", () => {
  it("counts the first instant even when the rule does not have it", () => {
    const first = at("2027-03-01T08:20Z");

    expect(occurrencesUpTo(cron("0 8 * * *"), "UTC", first, at("2027-03-03T08:00Z"))).toEqual({
      latest: at("2027-03-03T08:00Z"),
      earlier: [first, at("2027-03-02T08:00Z")],
      earlierCount: 2,
    });
  });

  it("finds the latest of a per-minute rule after a year", () => {
    const latest = at("2028-03-01T10:00Z");

    expect(occurrencesUpTo(cron("* * * * *"), BERLIN, at("2027-03-01T00:00Z"), latest + 30_000)).toEqual({
      latest,
      earlier: Array.from({ length: 20 }, (_, index) => latest - (20 - index) * MINUTE),
      earlierCount: 100,
    });
  });

  it("finds the latest when a dense stretch ended months ago", () => {
    const due = occurrencesUpTo(cron("* * * 1 *"), "UTC", at("2027-01-01T00:00Z"), at("2027-11-01T00:00Z"));
    expect(due.latest).toBe(at("2027-01-31T23:59Z"));
  });
});

describe("a change of zone", () => {
  it("moves only floating repeats", () => {
    const starts = [
      "DTSTART:20270301T090000",
      "DTSTART:20270301T090000Z",
      "DTSTART;TZID=Asia/Tokyo:20270301T090000",
    ];

    expect(starts.map((start) => followsZone(rrule(start, "RRULE:FREQ=DAILY")))).toEqual([
      true,
      false,
      false,
    ]);
    expect(rezone({ kind: "once", at: 5000 }, BERLIN, NEW_YORK, 5000)).toBe(5000);
    expect(repeats({ kind: "once", at: 5000 })).toBe(false);
  });

  it("keeps the pending slot", () => {
    const moved = rezone(
      { kind: "preset", preset: "daily" },
      BERLIN,
      "Asia/Tokyo",
      at("2027-03-02T08:00+01:00"),
    );
    expect(moved).toBe(at("2027-03-02T08:00+09:00"));
  });

  it("restores a slot that only the old zone skips", () => {
    const moved = rezone(cron("30 2 * * *"), NEW_YORK, BERLIN, at("2027-03-14T03:30-04:00"));
    expect(moved).toBe(at("2027-03-14T02:30+01:00"));
  });
});

describe("afterCompletion", () => {
  const base = { kind: "afterDone", at: at("2027-01-01T09:00-05:00") } as const;

  it.each([
    [{ amount: 24, unit: "hours" }, "2027-03-13T12:00-05:00", "2027-03-14T13:00-04:00"],
    [{ amount: 1, unit: "days" }, "2027-03-13T23:00-05:00", "2027-03-14T09:00-04:00"],
    [{ amount: 1, unit: "months", time: "18:30" }, "2027-01-31T12:00-05:00", "2027-02-28T18:30-05:00"],
  ] as const)("adds %o", (interval, doneAt, expected) => {
    expect(afterCompletion({ ...base, ...interval }, NEW_YORK, at(doneAt))).toBe(at(expected));
  });
});

describe("withTimeOfDay", () => {
  it("moves a preset", () => {
    expect(withTimeOfDay({ kind: "preset", preset: "weekly" }, BERLIN, "09:30")).toEqual(cron("30 9 * * 1"));
  });

  it.each(["07:00", "20:00"])("keeps the first, last and excepted days at %s", (time) => {
    const timing = rrule(
      "DTSTART:20270301T120000",
      "RRULE:FREQ=DAILY;BYHOUR=9;UNTIL=20270304T090000",
      "EXDATE:20270303T090000",
    );
    const expected = [`2027-03-02T${time}+01:00`, `2027-03-04T${time}+01:00`, null];

    expectRings(withTimeOfDay(timing, BERLIN, time), BERLIN, "2027-01-01T00:00Z", expected);
  });

  it.each([
    cron("0 8,20 * * *"),
    rrule("DTSTART:20270301T090000", "RRULE:FREQ=HOURLY"),
    rrule("DTSTART:20270301T090000", "RRULE:FREQ=DAILY", "RRULE:FREQ=DAILY;BYHOUR=18"),
    rrule("DTSTART;TZID=Asia/Tokyo:20270301T090000", "RRULE:FREQ=DAILY"),
  ])("leaves alone %o", (timing) => {
    expect(withTimeOfDay(timing, BERLIN, "10:00")).toBeNull();
  });
});
