import { expect, it } from "vitest";
import { UserError } from "../../src/base/errors.ts";
import {
  addDuration,
  atTimeOfDay,
  instantOf,
  localDate,
  localTime,
  quietUntil,
  startOfDay,
} from "../../src/time/local.ts";

const NEW_YORK = "America/New_York";
const at = Date.parse;

it("gives the local date late in the evening", () => {
  const instant = at("2027-03-06T23:30-05:00");
  expect([localDate(instant, NEW_YORK), localTime(instant, NEW_YORK)]).toEqual(["2027-03-06", "23:30"]);
});

it("moves a skipped time on, and takes a repeated one the first time", () => {
  expect(instantOf("2027-03-14T02:30", NEW_YORK)).toBe(at("2027-03-14T03:30-04:00"));
  expect(instantOf("2027-11-07T01:30:00", NEW_YORK)).toBe(at("2027-11-07T01:30-04:00"));
});

it.each(["2027-02-30T09:00", "2027-03-01T24:00", "2027-03-01T09:00Z", "2027-03-01T09:00:00+01:00", "soon"])(
  "refuses %s",
  (text) => {
    expect(() => instantOf(text, NEW_YORK)).toThrow(UserError);
  },
);

it("counts days on the wall clock, also where midnight is skipped", () => {
  expect(startOfDay(at("2024-09-07T12:00-04:00"), "America/Santiago", 1)).toBe(at("2024-09-08T01:00-03:00"));
  expect(atTimeOfDay(at("2027-03-13T23:30-05:00"), NEW_YORK, "09:00", 1)).toBe(at("2027-03-14T09:00-04:00"));
});

it.each([
  ["2027-03-13T09:00-05:00", "P1D", "2027-03-14T09:00-04:00"],
  ["2027-03-13T09:00-05:00", "PT24H", "2027-03-14T10:00-04:00"],
  ["2027-01-31T09:00-05:00", "P1MT1.5H", "2027-02-28T10:30-05:00"],
  ["2027-11-07T01:10-05:00", "PT10M", "2027-11-07T01:20-05:00"],
])("adds to %s the duration %s", (from, duration, expected) => {
  expect(addDuration(at(from), NEW_YORK, duration)).toBe(at(expected));
});

it.each(["", "3 days", "P", "P999999999Y"])("refuses the duration %j", (duration) => {
  expect(() => addDuration(0, NEW_YORK, duration)).toThrow(UserError);
});

it.each([
  ["2027-03-13T21:59-05:00", "22:00", "08:00", null],
  ["2027-03-13T22:00-05:00", "22:00", "08:00", "2027-03-14T08:00-04:00"],
  ["2027-03-14T07:59-04:00", "22:00", "08:00", "2027-03-14T08:00-04:00"],
  ["2027-03-14T08:00-04:00", "22:00", "08:00", null],
  ["2027-03-14T13:30-04:00", "13:00", "15:00", "2027-03-14T15:00-04:00"],
  ["2027-03-14T13:00-04:00", "13:00", "13:00", null],
])("at %s, quiet hours from %s to %s end at %s", (now, from, to, end) => {
  expect(quietUntil(at(now), NEW_YORK, { from, to })).toBe(end && at(end));
});
