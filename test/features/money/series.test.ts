import { expect, test } from "vitest";
import { addPeriods } from "../../../src/features/money/periods.ts";
import { anchorOf, findSeries } from "../../../src/features/money/series.ts";
import { DAY } from "../../../src/time/units.ts";

const dayOf = (date) => Date.parse(date.length === 5 ? `2027-${date}` : date) / DAY;
const dateOf = (day) => new Date(day * DAY).toISOString().slice(5, 10);

/** "01-03 02-03=1799": dates, at 1599 unless they say otherwise. */
function seriesIn(text) {
  const charges = text.split(" ").map((entry, id) => {
    const [date, minorUnits = 1599] = entry.split("=");

    return { id, day: dayOf(date), spentAt: dayOf(date) * DAY, minorUnits: Number(minorUnits) };
  });
  const [series] = findSeries(charges);

  return series && `${series.period} ${series.last.minorUnits} from ${dateOf(anchorOf(series).day)}`;
}

test.each([
  ["two monthly charges", "01-03 02-03", "month 1599 from 01-03"],
  ["the second logged late", "01-03 02-06", "month 1599 from 01-03"],
  ["the first logged late", "01-06 02-03", "month 1599 from 02-03"],
  ["a month skipped", "01-03 03-03 04-03", "month 1599 from 01-03"],
  ["one logged twice", "01-03 01-03 02-03", "month 1599 from 01-03"],
  ["a short month first", "02-28 03-31", "month 1599 from 03-31"],
  ["a short month last", "01-31 02-28", "month 1599 from 01-31"],
  ["a new price", "01-03 02-03 03-03=1799", "month 1799 from 01-03"],
  ["a trial before", "01-03=99 02-03 03-03", "month 1599 from 02-03"],
  ["a purchase beside it", "01-03 02-03 02-15=5000", "month 1599 from 01-03"],
  ["a purchase on its day", "01-03 02-03 03-03=2000 03-04", "month 1599 from 01-03"],
  ["a shop's membership", "01-03 01-09=700 02-03 02-20=4100 03-03 04-02=2350", "month 1599 from 01-03"],
  ["four weeks", "03-01 03-08 03-15 03-22", "week 1599 from 03-01"],
  ["three quarters", "01-15 04-15 07-15", "quarter 1599 from 01-15"],
  ["two years", "2026-03-01 2027-03-01", "year 1599 from 03-01"],
])("%s: %s", (_name, charges, expected) => {
  expect(seriesIn(charges)).toBe(expected);
});

test.each([
  ["two coffees a week apart", "03-01 03-08"],
  ["weekly groceries", "03-01=5210 03-08=4790 03-15=6105 03-22=5333 03-29=4980"],
  ["groceries that once cost the same", "03-01=5000 03-08=4790 03-15=6105 03-22=5333 03-29=5000"],
  ["coffee before and after a holiday", "03-01 03-02 03-03 04-03"],
  ["two haircuts", "01-10 03-10"],
  ["a bill that varies", "01-03=8000 02-03=9100 03-03=7400"],
])("%s: none", (_name, charges) => {
  expect(seriesIn(charges)).toBeUndefined();
});

test("month ends clamp and return", () => {
  expect([1, 2, 3].map((count) => dateOf(addPeriods(dayOf("01-31"), "month", count)))).toEqual([
    "02-28",
    "03-31",
    "04-30",
  ]);
  expect([1, 4].map((count) => dateOf(addPeriods(dayOf("2028-02-29"), "year", count)))).toEqual([
    "02-28",
    "02-29",
  ]);
});
