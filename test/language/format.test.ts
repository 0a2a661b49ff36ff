import { expect, it } from "vitest";
import {
  formatDay,
  formatDuration,
  formatInstant,
  formatTime,
  formatTimeOfDay,
  formatUpcoming,
} from "../../src/language/format.ts";
import { DEFAULT_DAY_PARTS, type TimeContext } from "../../src/time/context.ts";

const at = Date.parse;
const context: TimeContext = {
  now: at("2027-03-06T00:30+01:00"),
  zone: "Europe/Berlin",
  dayParts: DEFAULT_DAY_PARTS,
};

it("shows times on either clock", () => {
  expect(formatTime(context.now, context)).toBe("00:30");
  expect(formatTime(context.now, { ...context, clock: "12" }, true)).toBe("12:30:00 am");
  expect(formatTimeOfDay("21:05", { ...context, clock: "12" })).toBe("9:05 pm");
});

it.each([
  ["2027-03-05T23:59+01:00", "yesterday"],
  ["2027-03-06T23:59+01:00", "today"],
  ["2027-03-07T00:00+01:00", "tomorrow"],
  ["2027-04-01T09:00+02:00", "Thu 1 Apr"],
  ["2028-01-01T00:10+01:00", "Sat 1 Jan 2028"],
])("names the local day of %s", (instant, expected) => {
  expect(formatDay(at(instant), context)).toBe(expected);
});

it("shows seconds only close to now", () => {
  expect(formatInstant(context.now + 45_000, context)).toBe("today 00:30:45");
  expect(formatUpcoming([context.now + 60_000, context.now + 645_000], context)).toBe(
    "today 00:31 · today 00:40",
  );
});

it.each([
  [400, "0.4 s"],
  [45_000, "45 s"],
  [59_900, "1 min"],
  [900_000, "15 min"],
  [7_500_000, "2 h 5 min"],
  [86_399_000, "1 day"],
  [259_200_000, "3 days"],
])("shows %i ms as %s", (ms, expected) => {
  expect(formatDuration(ms)).toBe(expected);
});
