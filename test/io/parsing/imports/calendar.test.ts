import { describe, expect, test } from "vitest";
import { WINDOWS_ZONES } from "../../../../src/io/parsing/calendar/windows-zones.ts";
import { canonicalZone } from "../../../../src/time/zones/canonical.ts";
import { read } from "./files.ts";
import { alarm, calendar, easternTable, event, zoneTable } from "./plan-files.ts";
import { library, times } from "./read-calendar.ts";

describe("zones", () => {
  const weekly = (tzid) => event("Call", `DTSTART;TZID=${tzid}:20270311T090000`, "RRULE:FREQ=WEEKLY;COUNT=2");

  test.each([
    ["America/New_York", ""],
    ["US/Eastern", ""],
    ["/mozilla.org/20050126_1/America/New_York", ""],
    ["Eastern Standard Time", ""],
    ['"(UTC-05:00) Eastern Time (US & Canada)"', easternTable("(UTC-05:00) Eastern Time (US & Canada)")],
    ['"(UTC-05:00) Eastern Time (US & Canada)"', ""],
    ["(GMT-05:00) Eastern Time (US & Canada)", ""],
    ["Eastern Daylight Time", ""],
    ["Customized Time Zone", easternTable("Customized Time Zone")],
  ])("%s changes its clocks before Berlin does", (tzid, table) => {
    expect(times(weekly(tzid), table)).toBe("03-11T15:00 03-18T14:00");
  });

  test.each([
    ['"(UTC+01:00) Amsterdam, Berlin, Bern, Rom, Stockholm, Wien"', "09:00"],
    ["(GMT+01.00) Sarajevo/Warsaw/Zagreb", "09:00"],
    ['"(UTC) Dublin, Edinburgh, Lisbon, London"', "10:00"],
    ['"(UTC+00:00) Monrovia, Reykjavik"', "11:00"],
    ['"(UTC-07:00) Arizona"', "18:00"],
    ['"(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi"', "05:30"],
    ['"(UTC) Coordinated Universal Time"', "11:00"],
    ["GMT+0200", "09:00"],
    ["GMT+05:30", "05:30"],
    ["UTC-4", "15:00"],
  ])("09:00 in June in %s is %s in Berlin", (tzid, time) => {
    expect(times(event("Call", `DTSTART;TZID=${tzid}:20270614T090000`))).toBe(`06-14T${time}`);
  });

  test.each([
    [["DTSTART:20270614T090000"], "06-14T15:00"],
    [["DTSTART:20270614T090000Z"], "06-14T11:00"],
    [["DTSTART;VALUE=DATE:20270614"], "06-14T09:00"],
    [
      ["DTSTART:20270311T140000Z", "RRULE:FREQ=WEEKLY;COUNT=3", "EXDATE:20270318T130000Z"],
      "03-11T15:00 03-25T14:00",
    ],
    [["DTSTART:20270602T010000Z", "RRULE:FREQ=WEEKLY;BYDAY=TU;COUNT=2"], "06-02T03:00 06-09T03:00"],
    [["DTSTART:20270602T010000Z", "RRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=2"], "06-02T03:00 06-09T03:00"],
  ])("%j in a calendar from New York", (lines, expected) => {
    expect(times("X-WR-TIMEZONE:America/New_York", event("Call", ...lines))).toBe(expected);
  });

  test("an offset beside an unknown place is not guessed", () => {
    expect(library(weekly('"(UTC+01:00) Atlantis"')).plans).toEqual([]);
  });

  test("every Windows name stands for a real zone", () => {
    expect([...WINDOWS_ZONES.values()].filter((zone) => !canonicalZone(zone))).toEqual([]);
  });

  test("an unknown zone is not guessed, and costs only its own entry", () => {
    const { plans, leftOut } = library(weekly("Mars"), event("Lunch", "DTSTART:20270311T120000"));

    expect(plans.map(({ title }) => title)).toEqual(["Lunch"]);
    expect(leftOut).toEqual([{ what: "Call", why: expect.stringContaining("“Mars”") }]);
  });

  test("rules that no real zone keeps give a single time, but no repeat", () => {
    const table = zoneTable("Ship", ["+0310", "+0410"], ["BYDAY=1SU;BYMONTH=5", "BYDAY=1SU;BYMONTH=8"]);

    expect(times(table, event("Dock", "DTSTART;TZID=Ship:20270601T120000"))).toBe("06-01T09:50");
    expect(library(table, weekly("Ship")).leftOut[0].why).toContain("no real one");
  });
});

describe("events", () => {
  const START = "DTSTART;TZID=Europe/Berlin:20270315T100000";
  const ALL_DAY = "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE";
  const WEEKLY = [START, "RRULE:FREQ=WEEKLY;COUNT=3"];
  const changed = (day, ...lines) => event("Moved", "UID:A", `RECURRENCE-ID:202703${day}T090000Z`, ...lines);

  test.each([
    ["a floating time", ["DTSTART:20270315T100000"], "03-15T10:00"],
    ["a time with stray marks", ["DTSTART: 2027-03-15T10:00:00 "], "03-15T10:00"],
    ["a whole day", ["DTSTART;VALUE=DATE:20270315"], "03-15T09:00"],
    ["a day without VALUE=DATE", ["DTSTART:20270315"], "03-15T09:00"],
    ["a repeat in UTC", ["DTSTART:20270322T090000Z", "RRULE:FREQ=WEEKLY;COUNT=2"], "03-22T10:00 03-29T11:00"],
    ["an exception in UTC", [...WEEKLY, "EXDATE:20270322T090000Z"], "03-15T10:00 03-29T10:00"],
    ["an exception by day", [...WEEKLY, "EXDATE;VALUE=DATE:20270315,20270322"], "03-29T10:00"],
    ["an end by day", [START, "RRULE:FREQ=DAILY;UNTIL=20270316;"], "03-15T10:00 03-16T10:00"],
    [
      "whole days that end",
      ["DTSTART;VALUE=DATE:20270315", "RRULE:FREQ=DAILY;UNTIL=20270315T230000Z"],
      "03-15T09:00 03-16T09:00",
    ],
    [
      "added times",
      [START, "RDATE;VALUE=PERIOD:20270317T120000Z/PT1H", "RDATE:20270315T090000Z"],
      "03-15T10:00 03-17T13:00",
    ],
    ["a start off its rule", [START, "RRULE:FREQ=WEEKLY;BYDAY=TU, WE;COUNT=2"], "03-15T10:00 03-16T10:00"],
    [
      "each of its alarms",
      [START, alarm(":-P1D"), alarm(":-PT10M"), alarm(":-PT600S")],
      "03-14T10:00 03-15T09:50",
    ],
    [
      "several alarms that repeat",
      [START, "RRULE:FREQ=WEEKLY;COUNT=2", alarm(":-P1D"), alarm(":-PT10M")],
      "03-14T10:00 03-15T09:50 03-21T10:00 03-22T09:50",
    ],
    ["Outlook's whole day", ["DTSTART;TZID=Tokyo Standard Time:20270315T000000", ALL_DAY], "03-15T09:00"],
    ["a whole day in UTC", ["DTSTART:20270314T230000Z", "DTEND:20270316T230000Z"], "03-15T09:00"],
    ["a day until 23:59", ["DTSTART:20270315T000000", "DTEND:20270315T235900"], "03-15T09:00"],
    ["an hour from midnight", ["DTSTART:20270315T000000", "DURATION:PT1H"], "03-15T00:00"],
    ["a moment at midnight", ["DTSTART:20270315T000000"], "03-15T00:00"],
    [
      "24 hours that are no whole day",
      ["DTSTART:20270315T000000", "DURATION:P1D", ALL_DAY.replace("TRUE", "FALSE")],
      "03-15T00:00",
    ],
    [
      "Outlook's whole days, repeated",
      [
        "DTSTART;TZID=Asia/Tokyo:20270315T000000",
        "RRULE:FREQ=DAILY;UNTIL=20270316T150000Z",
        "EXDATE:20270315T150000Z",
        ALL_DAY,
      ],
      "03-15T09:00 03-17T09:00",
    ],
    ["an alarm from its end", [START, "DURATION:PT1H", alarm(";RELATED=END:-PT90M")], "03-15T09:30"],
    ["an alarm at a set time", [START, alarm(";VALUE=DATE-TIME:20270314T170000Z")], "03-14T18:00"],
    ["an alarm that has passed", [START, alarm(":-P1W")], "03-15T10:00"],
    ["a whole day's alarm", ["DTSTART;VALUE=DATE:20270315", alarm(":-PT7H")], "03-14T17:00"],
    ["a whole day's alarm at night", ["DTSTART;VALUE=DATE:20270315", alarm(":-PT30M")], "03-15T09:00"],
    [
      "an alarm before the 1st",
      ["DTSTART:20270101T100000", "RRULE:FREQ=MONTHLY", alarm(":-P1D")],
      "03-31T10:00 04-30T10:00 05-31T10:00",
    ],
    [
      "a repeat whose first alarm has passed",
      [START, "RRULE:FREQ=WEEKLY;COUNT=2", alarm(":-P6D")],
      "03-15T10:00 03-16T10:00",
    ],
  ])("%s", (_name, lines, expected) => {
    expect(times(event("A", ...lines))).toBe(expected);
  });

  test.each([
    ["moved", changed(22, "DTSTART:20270323T150000"), "03-15T10:00 03-23T15:00 03-29T10:00"],
    ["cancelled", changed(22, "STATUS:CANCELLED"), "03-15T10:00 03-29T10:00"],
    [
      "moved with all later ones",
      changed(22, "DTSTART:20270323T150000").replace("-ID", "-ID;RANGE=THISANDFUTURE"),
      "03-15T10:00 03-23T15:00 03-30T15:00",
    ],
  ])("one time of a series is %s", (_name, change, expected) => {
    expect(times(change, event("A", ...WEEKLY))).toBe(expected);
  });

  test("a changed time that was deleted later stays deleted", () => {
    const series = event("A", ...WEEKLY, "EXDATE:20270322T090000Z", "SEQUENCE:2");
    const moved = (sequence) => changed(22, "DTSTART:20270323T150000", `SEQUENCE:${sequence}`);

    expect(times(series, moved(1))).toBe("03-15T10:00 03-29T10:00");
    expect(times(series, moved(3))).toBe("03-15T10:00 03-23T15:00 03-29T10:00");
  });

  test("an early ring names the start and the place", () => {
    const { plans } = library(
      event("A", START, "LOCATION:Room 4\\, left", alarm(":-P1D")),
      event("B", ...WEEKLY, alarm(":-PT15M")),
    );

    expect(plans.map(({ aside }) => aside)).toEqual([
      "starts on 15 Mar at 10:00 · Room 4, left",
      "starts at 10:00",
    ]);
  });

  test("an alarm that no rule can repeat is reported", () => {
    const monthly = event("A", "DTSTART:20270301T100000", "RRULE:FREQ=MONTHLY;BYDAY=1MO", alarm(":-P1D"));

    expect(times(monthly)).toBe("04-05T10:00 05-03T10:00 06-07T10:00");
    expect(library(monthly).plans[0].remarks).toEqual([expect.stringContaining("rings when it starts")]);
  });

  test("years of past exceptions are dropped, and too many ahead are refused", () => {
    const daily = (year) => {
      const days = Array.from({ length: 400 }, (_, day) =>
        new Date(Date.UTC(year, 0, day + 1)).toISOString(),
      );
      const dates = days.map((day) => `EXDATE:${day.slice(0, 10).replaceAll("-", "")}T100000`);

      return event("A", "DTSTART:20200101T100000", "RRULE:FREQ=DAILY", ...dates);
    };

    expect(times(daily(2021))).toBe("03-11T10:00 03-12T10:00 03-13T10:00");
    expect(library(daily(2028)).leftOut[0].why).toContain("400 exceptions");
  });

  test("the newest version counts, and a reused UID is two events", () => {
    expect(times(event("A", START, "SEQUENCE:2"), event("A", "DTSTART:20270401T100000"))).toBe("03-15T10:00");
    expect(times(event("A", START), event("A", "DTSTART:20270401T100000"))).toBe("03-15T10:00 04-01T10:00");
  });

  test.each([
    [["DTSTART:20270230T100000"], "real date"],
    [[], "no start"],
    [[START, "RRULE:FREQ=SOMETIMES"], "needs FREQ"],
    [[START, "RRULE:FREQ=SECONDLY"], "once a minute"],
    [[START, "BEGIN:VALARM"], "damaged"],
  ])("%j is left out with the reason", (lines, reason) => {
    expect(library(event("A", ...lines))).toMatchObject({
      plans: [],
      leftOut: [{ what: "A", why: expect.stringContaining(reason) }],
    });
  });

  test("a file that is cut short keeps its whole entries", () => {
    const { plans, leftOut } = read("a.ics", calendar(event("A", START), event("B", START)).slice(0, -35));

    expect(plans.map(({ title }) => title)).toEqual(["A"]);
    expect(leftOut.map(({ what }) => what)).toEqual(["B", "Anything after the last entry"]);
  });

  test("a line may be folded inside a character, or not folded at all", () => {
    const file = calendar(event("Caf\xc3\n \xa9", START, "DESCRIPTION:One\nand two"));

    expect(read("a.ics", Buffer.from(file, "latin1")).plans).toMatchObject([
      { title: "Café", details: "One\nand two" },
    ]);
  });
});
