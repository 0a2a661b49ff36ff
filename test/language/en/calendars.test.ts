import { expect, test } from "vitest";
import { readCalendarWords, readEventReminder, splitDaysOff } from "../../../src/language/index.ts";
import { DEFAULT_DAY_PARTS } from "../../../src/time/context.ts";

const CONTEXT = { now: Date.UTC(2027, 2, 10, 11), zone: "Europe/Berlin", dayParts: DEFAULT_DAY_PARTS };

test.each([
  ["unfollow my work calendar", "work", "unfollow"],
  ["please remove the Family calendar", "Family", "unfollow"],
  ["rename the work calendar to Office", "work", { name: "Office" }],
  ["turn off reminders for the work calendar", "work", { rings: "off" }],
  ["stop ringing for work events", "work", { rings: "off" }],
  ["don't remind me of calendar events", "", { rings: "off" }],
  ["turn on rings for my work calendar", "work", { rings: "on" }],
  ["remind me 15 minutes before events in my work calendar", "work", { rings: 15 }],
  ["remind me half an hour before every event", "", { rings: 30 }],
  ["make the work calendar ring 1 hour before", "work", { rings: 60 }],
  ["ring work events 5 min early", "work", { rings: 5 }],
  ["use their own alarms for the work calendar", "work", { rings: "own" }],
  ["stop mentioning changes to the work calendar", "work", { tellsChanges: false }],
  ["refresh my calendars", "", "refresh"],
])("%s", (text, name, deed) => {
  expect(readCalendarWords(text)[0]).toMatchObject({ name, deed, isCalled: true });
});

test.each([
  "delete all events",
  "remove work from my calendar",
  "delete work",
  "remind me an hour before work",
])("“%s” changes no calendar", (text) => expect(readCalendarWords(text)).toEqual([]));

const minutes = (amount) => ({ before: { unit: "minutes", amount } });

test.each([
  ["remind me 1h before the board call", { name: "the board call", leads: [minutes(60)] }],
  [
    "remind me to print it 10 min before the call",
    { name: "the call", title: "print it", leads: [minutes(10)] },
  ],
  ["remind me about the call 2 hours before", { name: "the call", leads: [minutes(120)] }],
  ["remind me an hour before the flight to Rome to pack", { name: "the flight to Rome", title: "pack" }],
  [
    "remind me a day and an hour before the call",
    { leads: [{ before: { unit: "days", amount: 1 } }, minutes(60)] },
  ],
  [
    "remind me the morning of the offsite",
    { leads: [{ before: { unit: "days", amount: 0, time: "09:00" } }] },
  ],
  [
    "remind me 10 minutes after each standup",
    { name: "standup", leads: [{ minutesAfter: 10, isEvery: true }] },
  ],
  [
    "remind me when the call ends to send notes",
    { name: "the call", title: "send notes", leads: [{ minutesAfter: 0 }] },
  ],
  ["remind me an hour before tomorrow's call", { name: "call", days: expect.anything() }],
])("%s", (text, way) => {
  expect(readEventReminder(text, CONTEXT)).toContainEqual(expect.objectContaining(way));
});

test("weekdays and public holidays are no calendar's days", () => {
  for (const text of ["daily at 7 except on Friday", "daily at 7 except on holidays", "do not forget lunch"])
    expect(splitDaysOff(text)).toEqual([]);
});
