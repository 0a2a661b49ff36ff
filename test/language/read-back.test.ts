import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editableTiming } from "../../src/language/editable.ts";
import { describeTiming } from "../../src/language/en/describe/index.ts";
import { readTime } from "../../src/language/en/time/index.ts";
import { formatTimeOfDay } from "../../src/language/format.ts";
import { DEFAULT_DAY_PARTS } from "../../src/time/context.ts";
import { instantOf, localDate, localDateTime } from "../../src/time/local.ts";
import { upcoming } from "../../src/time/occurrences.ts";
import { ruleFromText } from "../../src/time/rules.ts";

const zone = "Europe/Berlin";
const on = (time, clock) => ({ now: instantOf(time, zone), zone, clock, dayParts: DEFAULT_DAY_PARTS });
const MADE = on("2027-03-10T12:00");

const timesOf = (timing, { now }, count = 8) => upcoming(timing, zone, now, count);

function read(text, context, base) {
  const reading = readTime(text, context, { base });
  expect(reading.kind, text).toBe("understood");

  return reading.timing;
}

const one = (...values) => fc.constantFrom(...values);
const joined = (separator, ...parts) => fc.tuple(...parts).map((all) => all.filter(Boolean).join(separator));

const cronDays = joined(
  " ",
  one("*", "*", "13", "31", "1,15", "1-7", "L", "*/2"),
  one("*", "*", "3-6", "1,7", "*/3"),
  one("*", "*", "5", "1-5", "0,6", "5L", "1#2"),
);
const ruleDays = one(
  "FREQ=DAILY",
  "FREQ=DAILY;INTERVAL=3",
  "FREQ=WEEKLY;INTERVAL=2;BYDAY=FR",
  "FREQ=WEEKLY;INTERVAL=3;BYDAY=MO,TH",
  "FREQ=WEEKLY;INTERVAL=2",
  "FREQ=MONTHLY;INTERVAL=2;BYMONTHDAY=31",
  "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
  "FREQ=MONTHLY;INTERVAL=3;BYDAY=2TU",
  "FREQ=YEARLY;INTERVAL=2;BYMONTH=5;BYMONTHDAY=1",
);
const ending = one("", "COUNT=20", "UNTIL=20310630");
const later = fc
  .tuple(
    one("2027-03-10T12:00", "2027-03-13T08:00", "2027-03-19T22:00", "2027-03-27T03:00"),
    one(undefined, "12", "24"),
  )
  .map(([time, clock]) => on(time, clock));

describe("what a form shows", () => {
  test("reads back to the same times", () => {
    const source = fc.oneof(
      one("hourly", "every_6h", "daily", "weekly", "FREQ=MINUTELY;INTERVAL=90", "FREQ=HOURLY;INTERVAL=5"),
      joined(" ", one("0", "30", "*/7", "5,35"), one("9", "*", "*/5", "9-17", "8,20"), cronDays),
      joined(";", ruleDays, one("BYHOUR=9", "BYHOUR=7,19;BYMINUTE=15"), ending),
    );

    fc.assert(
      fc.property(source, later, (text, context) => {
        const base = ruleFromText(text, MADE);

        for (const shown of [describeTiming(base, context), editableTiming(base, context)])
          expect(timesOf(read(shown, context, base), context), shown).toEqual(timesOf(base, context));
      }),
      { seed: 7, numRuns: 120 },
    );
  });

  test("with another hour, keeps its days and how many are left", () => {
    const source = fc.oneof(
      joined(" ", one("0 9"), cronDays),
      joined(";", ruleDays, one("BYHOUR=9"), ending),
    );

    fc.assert(
      fc.property(source, later, (text, context) => {
        const base = ruleFromText(text, MADE);
        const [from, to] = ["09:00", "10:30"].map((time) => formatTimeOfDay(time, context));
        const expected = timesOf(base, context, 21).map((at) => `${localDate(at, zone)}T10:30`);

        const edits = [
          "10:30am",
          describeTiming(base, context).replace(from, to),
          text.replace("BYHOUR=9", "BYHOUR=10;BYMINUTE=30").replace(/^0 9/, "30 10"),
        ];
        for (const edit of edits) {
          const times = timesOf(read(edit, context, base), context, 21);
          expect(
            times.map((at) => localDateTime(at, zone).slice(0, 16)),
            edit,
          ).toEqual(expected);
        }
      }),
      { seed: 7, numRuns: 60 },
    );
  });
});

describe("a repeat that is said again on Saturday 13 March at noon", () => {
  test.each([
    ["every other Friday at 9am", "every 2 weeks on friday at 6pm", "03-26 18, 04-09 18, 04-23 18"],
    ["every other Friday at 9am", "every other Friday at 6pm 2 times", "03-26 18, 04-09 18"],
    [
      "every other Friday at 9am",
      "every other Friday at 6pm starting 19 March",
      "03-19 18, 04-02 18, 04-16 18",
    ],
    ["every other Friday at 9am", "every other Thursday at 9am", "03-18 09, 04-01 09, 04-15 09"],
    ["every 3 days at 9am and 9pm", "every 3 days at 8am and 8pm", "03-13 20, 03-16 08, 03-16 20"],
    ["every other Friday at 9am", "at 8am and 8:30pm", "03-26 08, 03-26 20, 04-09 08"],
    ["every other Friday at 9am", "fortnightly at 10am", "03-26 10, 04-09 10, 04-23 10"],
    ["every Friday at 9am", "8am and 8pm", "03-19 08, 03-19 20, 03-26 08"],
    ["every month on the 20th at 9am", "monthly at 6pm", "03-20 18, 04-20 18, 05-20 18"],
    ["every day at 9:15am and 8:30pm 8 times", "10am and 9pm", "03-13 21, 03-14 10"],
    ["every day at 9am 4 times", "3pm", "03-14 15"],
    ["every day at 9am 4 times", "every day at 3pm 4 times", "03-14 15"],
    ["every day at 3pm 5 times", "9am", "03-14 09, 03-15 09"],
    ["every day at 9am 4 times", "every day at 10am 2 times", "03-14 10, 03-15 10"],
    ["every day at 9am 2 times", "every day at 10am 2 times", "03-14 10, 03-15 10"],
  ])("%s, then %s", (first, edit, expected) => {
    const context = on("2027-03-13T12:00");
    const times = timesOf(read(edit, context, read(first, MADE)), context, 3);

    expect(times.map((at) => localDateTime(at, zone).slice(5, 13).replace("T", " ")).join(", ")).toBe(
      expected,
    );
  });
});
