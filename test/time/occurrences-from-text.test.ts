import { describe, expect, it } from "vitest";
import { UserError } from "../../src/base/errors.ts";
import { DEFAULT_DAY_PARTS } from "../../src/time/context.ts";
import { localDateTime } from "../../src/time/local.ts";
import { upcoming } from "../../src/time/occurrences.ts";
import { checkTiming, ruleFromText } from "../../src/time/rules.ts";

// A Saturday.
const context = {
  now: Date.parse("2027-03-06T14:00:20+01:00"),
  zone: "Europe/Berlin",
  dayParts: DEFAULT_DAY_PARTS,
};

function firstTwo(text: string): string {
  const timing = ruleFromText(text, context);
  const found = timing ? upcoming(timing, context.zone, context.now, 2) : [];

  return found.map((at) => localDateTime(at, context.zone).slice(5)).join(" ");
}

describe("ruleFromText", () => {
  it.each([
    ["Weekly", "03-08T08:00:00 03-15T08:00:00"],
    ["@daily", "03-07T00:00:00 03-08T00:00:00"],
    [" 15  9 * * thu-fri ", "03-11T09:15:00 03-12T09:15:00"],
    ["FREQ=DAILY;COUNT=2", "03-07T09:00:00 03-08T09:00:00"],
    ["rrule:freq=daily;byhour=18", "03-06T18:00:00 03-07T18:00:00"],
    ["FREQ=WEEKLY;INTERVAL=2;BYDAY=FR", "03-12T09:00:00 03-26T09:00:00"],
    ["FREQ=MONTHLY;INTERVAL=3;BYMONTHDAY=1", "04-01T09:00:00 07-01T09:00:00"],
    ["FREQ=MINUTELY;INTERVAL=90;COUNT=2", "03-06T15:30:20 03-06T17:00:20"],
    ["FREQ=HOURLY;BYMINUTE=30", "03-06T14:30:00 03-06T15:30:00"],
    ["FREQ=HOURLY;INTERVAL=2;BYHOUR=9,11", "03-07T09:00:00 03-07T11:00:00"],
    ["RRULE:FREQ=DAILY;BYHOUR=8 RRULE:FREQ=DAILY;BYHOUR=18;BYMINUTE=15", "03-06T18:15:00 03-07T08:00:00"],
    ["DTSTART;VALUE=DATE:20270401\nRRULE:FREQ=DAILY", "04-01T09:00:00 04-02T09:00:00"],
  ])("starts %j at the next natural time", (text, expected) => {
    expect(firstTwo(text)).toBe(expected);
  });

  it.each(["\n", "\r\n", " ", "\\n", "\n  "])("reads lines separated by %j", (separator) => {
    const lines = [
      "dtstart;tzid=europe/london:20270401T090000",
      "RRULE:FREQ=DAILY",
      "EXDATE;VALUE=DATE:20270402",
    ];
    expect(firstTwo(lines.join(separator))).toBe("04-01T10:00:00 04-03T10:00:00");
  });

  it("unfolds a long line", () => {
    expect(firstTwo("RRULE:FREQ=WEEKLY;BY\r\n DAY=MO")).toBe("03-08T09:00:00 03-15T09:00:00");
  });

  it.each(["", "every day at 8", "mon tue wed thu fri", "12 30", "constructor", "@ana"])(
    "passes over %j",
    (text) => {
      expect(ruleFromText(text, context)).toBeNull();
    },
  );

  it.each([
    ["* * * * * *", /five fields/],
    ["0 8 * *", /five fields/],
    ["61 8 * * *", /not valid/],
    ["H 8 * * *", /in place of H/],
    ["0 0 30 2 *", /never rings/],
    ["FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", /never rings/],
    ["DTSTART:20270101T090000 RRULE:FREQ=MINUTELY;BYMONTH=2;BYMONTHDAY=30", /never rings/],
    ["DTSTART:20200101T090000 RRULE:FREQ=DAILY;COUNT=3", /ended/],
    ["FREQ=SECONDLY", /once a minute/],
    ["FREQ=DAILY;BYSECOND=0,30", /once a minute/],
    ["RRULE:FREQ=DAILY RRULE:FREQ=DAILY;BYSECOND=30", /once a minute/],
    ["FREQ=DAILY;INTERVAL=0", /INTERVAL/],
    ["FREQ=DAILY;BYHOURS=9", /BYHOURS/],
    ["FREQ=WEEKLY;BYDAY=1MO", /MONTHLY/],
    ["FREQ=DAILY;COUNT=99999999", /COUNT/],
    ["DTSTART:20270230T090000 RRULE:FREQ=DAILY", /real date/],
    ["DTSTART;TZID=Mars/Base:20270401T090000 RRULE:FREQ=DAILY", /IANA/],
    ["RRULE:FREQ=DAILY RDATE:20270401T090000", /RDATE/],
    ["DTSTART:20270401T090000", /Add a line/],
  ])("refuses %j and names the fix", (text, message) => {
    expect(() => ruleFromText(text, context)).toThrow(UserError);
    expect(() => ruleFromText(text, context)).toThrow(message);
  });
});

it("refuses a one-off time that has passed", () => {
  expect(() => checkTiming({ kind: "once", at: context.now - 1 }, context.zone, context.now)).toThrow(
    /passed/,
  );
});
