import { expect, test } from "vitest";
import { readEvents } from "../../../../src/io/parsing/calendar/index.ts";
import { alarm, calendar, easternTable, event, todo, zoneTable } from "../imports/plan-files.ts";

const SPAN = { from: Date.UTC(2027, 2, 8), to: Date.UTC(2027, 3, 8), zone: "Europe/Berlin" };
const read = (text, more) => readEvents({ bytes: Buffer.from(text), ...SPAN, ...more });
const eventsOf = (...parts) => read(calendar(...parts)).events;
const short = (at) => new Date(at).toISOString().slice(5, 16);
const starts = (events) => events.map(({ day, start }) => day?.slice(5) ?? short(start)).join(" ");

const one = (...lines) => event("A", ...lines);
const NINE = "DTSTART:20270308T090000Z";
const thrice = (...lines) => one(NINE, "RRULE:FREQ=DAILY;COUNT=3", ...lines);
const weekly = (tzid) => one(`DTSTART;TZID=${tzid}:20270308T090000`, "RRULE:FREQ=WEEKLY;COUNT=2");
const days = (...lines) => one("DTSTART;VALUE=DATE:20270308", ...lines);
const EASTERN = "03-08T14:00 03-15T13:00";
const ODD = zoneTable("Odd", ["+0110", "+0210"], ["BYDAY=2SU;BYMONTH=3", "BYDAY=1SU;BYMONTH=11"]);

test.each([
  ["an IANA zone", EASTERN, weekly("America/New_York")],
  ["a quoted Windows zone", EASTERN, weekly('"Eastern Standard Time"')],
  ["a prefixed zone", EASTERN, weekly("/mozilla.org/20050126_1/America/New_York")],
  ["Outlook's display name", EASTERN, weekly("(UTC-05:00) Eastern Time (US & Canada)")],
  ["a custom zone, defined last", EASTERN, weekly("Custom"), easternTable("Custom")],
  ["a zone spelt two ways", EASTERN, weekly('"my, zone"'), easternTable("My\\, Zone")],
  ["a country's zone", "03-08T00:00 03-15T00:00", weekly("Japan")],
  ["a zone like no real one", "03-08T07:50 03-15T06:50", ODD, weekly("Odd")],
  [
    "that zone with UNTIL and EXDATE in UTC",
    "03-08T07:50 03-22T06:50",
    ODD,
    one(
      "DTSTART;TZID=Odd:20270308T090000",
      "RRULE:FREQ=WEEKLY;UNTIL=20270322T065000Z",
      "EXDATE:20270315T065000Z",
    ),
  ],
  [
    "a zone before its first change",
    EASTERN,
    easternTable("X").replaceAll("16010101", "20270314").replace("20270314", "20271107"),
    weekly("X"),
  ],
  ["a floating time", "03-08T08:00", one("DTSTART:20270308T090000")],
  [
    "a floating time with X-WR-TIMEZONE",
    "03-08T14:00",
    "X-WR-TIMEZONE:America/New_York",
    one("DTSTART:20270308T090000"),
  ],
  [
    "a repeat in UTC with X-WR-TIMEZONE",
    EASTERN,
    "X-WR-TIMEZONE:America/New_York",
    one("DTSTART:20270308T140000Z", "RRULE:FREQ=WEEKLY;COUNT=2"),
  ],
  ["a skipped hour", "03-27T01:30 03-28T01:30", one("DTSTART:20270327T023000", "RRULE:FREQ=DAILY;COUNT=2")],
  [
    "a skipped hour that is excluded in UTC",
    "03-27T01:30",
    one("DTSTART:20270327T023000", "RRULE:FREQ=DAILY;COUNT=2", "EXDATE:20270328T013000Z"),
  ],

  ["a date without VALUE=DATE, and an empty rule", "03-09", one("DTSTART:20270309", "RRULE:")],
  ["a time without seconds", "03-08T09:00", one("DTSTART:20270308T0900Z")],
  ["a date with a zone", "03-09", one("DTSTART;TZID=Asia/Tokyo;VALUE=DATE:20270309")],
  [
    "Outlook's whole day",
    "03-09",
    one("DTSTART;TZID=Asia/Tokyo:20270309T000000", "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"),
  ],
  [
    "a shift from midnight to midnight",
    "03-09T00:00",
    one("DTSTART:20270309T000000Z", "DTEND:20270310T000000Z"),
  ],
  ["a birthday from 1604", "03-20", one("DTSTART;VALUE=DATE:16040320", "RRULE:FREQ=YEARLY")],
  [
    "what is still going on",
    "03-01",
    one("DTSTART;VALUE=DATE:20260301", "DTEND;VALUE=DATE:20260310", "RRULE:FREQ=YEARLY"),
  ],
  [
    "what ends as the span starts, or starts as it ends",
    "",
    one("DTSTART:20270307T230000Z", "DURATION:PT1H"),
    event("B", "DTSTART:20270408T000000Z"),
  ],
  ["a to-do", "", todo("A", NINE)],

  ["UNTIL as a date", "03-08T09:00 03-09T09:00", one(NINE, "RRULE:FREQ=DAILY;UNTIL=20270309")],
  ["UNTIL at a local midnight in UTC", "03-08 03-09", days("RRULE:FREQ=DAILY;UNTIL=20270308T150000Z")],
  ["UNTIL at the end of a UTC day", "03-08 03-09", days("RRULE:FREQ=DAILY;UNTIL=20270309T235959Z")],
  ["UNTIL before the start", "", one(NINE, "RRULE:FREQ=DAILY;UNTIL=20270307T225959Z")],
  [
    "a sloppy rule",
    "03-08T09:00 03-09T09:00",
    one(NINE, "RRULE:freq=weekly;BYDAY=MO, TU;COUNT=-1;BYMONTH=;UNTIL=2027-03-10;"),
  ],
  ["a start off its rule", "03-08T09:00 03-10T09:00", one(NINE, "RRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=2")],
  [
    "Outlook's last weekday",
    "03-31T09:00",
    one("DTSTART:20200131T090000Z", "RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"),
  ],
  ["two rules", "03-08T09:00 03-09T09:00 03-10T09:00 03-15T09:00", thrice("RRULE:FREQ=WEEKLY;COUNT=2")],
  ["an EXRULE", "03-08T09:00 03-10T09:00", thrice("EXRULE:FREQ=WEEKLY;BYDAY=TU")],
  [
    "EXDATE in another zone, and as a date",
    "03-10T09:00",
    thrice("EXDATE;TZID=Asia/Tokyo:20270308T180000", "EXDATE;VALUE=DATE:20270309"),
  ],
  [
    "EXDATE of a whole day as a time",
    "03-08",
    days("RRULE:FREQ=DAILY;COUNT=3", "EXDATE:20270308T230000Z", "EXDATE;TZID=Asia/Tokyo:20270310T000000"),
  ],
  [
    "RDATE as a list, a date and twice",
    "03-08T09:00 03-11T10:00 03-12T09:00",
    one(NINE, "RDATE:20270308T090000Z,20270311T100000Z", "RDATE;VALUE=DATE:20270312"),
  ],
  ["RDATE as a period", "03-08T09:00 03-11T10:00", one(NINE, "RDATE;VALUE=PERIOD:20270311T100000Z/PT2H")],

  [
    "a move before its repeat",
    "03-08T09:00 03-09T12:00 03-10T09:00",
    one("RECURRENCE-ID;TZID=Europe/Berlin:20270309T100000", "DTSTART:20270309T120000Z"),
    thrice(),
  ],
  ["a move with no repeat", "03-09T12:00", one("RECURRENCE-ID:20270309T090000Z", "DTSTART:20270309T120000Z")],
  [
    "a move into the span",
    "03-09T12:00",
    one("DTSTART:20260101T090000Z", "RRULE:FREQ=YEARLY"),
    one("RECURRENCE-ID:20280101T090000Z", "DTSTART:20270309T120000Z"),
  ],
  [
    "a move out of it",
    "03-08T09:00 03-10T09:00",
    thrice(),
    one("RECURRENCE-ID:20270309T090000Z", "DTSTART:20280309T120000Z"),
  ],
  [
    "a move that was then deleted",
    "03-08T09:00 03-10T09:00",
    thrice("EXDATE:20270309T090000Z"),
    one("RECURRENCE-ID:20270309T090000Z", "DTSTART:20270309T120000Z"),
  ],
  [
    "a move to a whole day",
    "03-08T09:00 03-09 03-10T09:00",
    thrice(),
    one("RECURRENCE-ID:20270309T090000Z", "DTSTART;VALUE=DATE:20270309"),
  ],
  [
    "two versions of a move",
    "03-08T09:00 03-09T13:00 03-10T09:00",
    thrice(),
    one("RECURRENCE-ID:20270309T090000Z", "DTSTART:20270309T130000Z", "SEQUENCE:2"),
    one("RECURRENCE-ID;TZID=Europe/Berlin:20270309T100000", "DTSTART:20270309T120000Z", "SEQUENCE:1"),
  ],
  [
    "this and later ones, with one moved again",
    "03-08T09:00 03-19T12:00 03-20T12:00 03-25T07:00",
    one(NINE, "RRULE:FREQ=DAILY;COUNT=4"),
    one("RECURRENCE-ID;RANGE=THISANDFUTURE:20270309T090000Z", "DTSTART:20270319T120000Z"),
    one("RECURRENCE-ID:20270311T090000Z", "DTSTART:20270325T070000Z"),
  ],
  [
    "this and later ones cancelled",
    "03-08T09:00",
    thrice(),
    one("RECURRENCE-ID;RANGE=THISANDFUTURE:20270309T090000Z", "STATUS:CANCELLED"),
  ],
  [
    "a cancelled time",
    "03-08T09:00 03-10T09:00",
    thrice(),
    one("RECURRENCE-ID:20270309T090000Z", "STATUS:CANCELLED"),
  ],
  ["a cancelled repeat", "", thrice("STATUS:CANCELLED")],
  ["the higher SEQUENCE", "03-09T09:00", one("DTSTART:20270309T090000Z", "SEQUENCE:1"), one(NINE)],
  [
    "two events with one UID",
    "03-08T09:00 03-09T09:00",
    one(NINE),
    event("B", "UID:A", "DTSTART:20270309T090000Z"),
  ],

  ["a description that is not folded", "03-08T09:00", one("DESCRIPTION:one\ntwo words", NINE)],
  ["a damaged line that does not matter", "03-08T09:00", one('ATTENDEE;CN="Bo:mailto:bo@example.com', NINE)],
  ["a damaged end and alarm", "03-08T09:00", one(NINE, "DTEND:20270231T090000Z", alarm(":-P1X"))],
])("%s", (_, expected, ...parts) => {
  const { events, unread, unknownZones } = read(calendar(...parts));

  expect([starts(events), unread, unknownZones]).toEqual([expected, [], []]);
  expect(new Set(events.map(({ id }) => id)).size).toBe(events.length);
});

test("an event's fields", () => {
  const { name, events } = read(
    calendar(
      "X-WR-CALNAME:Work\\, mostly",
      event(
        "Plan\\, then  act\u0007",
        NINE,
        "DTEND:20270308T100000Z",
        "LOCATION:Room\\n4",
        alarm(":-PT10M"),
        alarm(";RELATED=END:-PT5M"),
      ),
      event("Off", "DTSTART;VALUE=DATE:20270328", "TRANSP:TRANSPARENT", alarm(":PT9H")),
    ),
  );

  expect(name).toBe("Work, mostly");
  expect(
    events.map((each) => [
      each.title,
      short(each.start),
      short(each.end),
      each.day,
      each.place,
      each.isBusy,
      each.alarms.map(short),
    ]),
  ).toEqual([
    ["Plan, then  act", "03-08T09:00", "03-08T10:00", null, "Room 4", true, ["03-08T08:50", "03-08T09:55"]],
    ["Off", "03-27T23:00", "03-28T22:00", "2027-03-28", null, false, ["03-28T07:00"]],
  ]);
});

test.each([
  ["no end", "03-27T11:00"],
  ["DTEND:20270327T100000", "03-27T11:00"],
  ["DURATION:P1D", "03-28T10:00"],
  ["DURATION:PT24H", "03-28T11:00"],
  ["RDATE;VALUE=PERIOD:20270329T100000Z/20270329T150000Z", "03-29T15:00"],
])("the end with %s", (line, end) => {
  expect(
    short(eventsOf(one("DTSTART:20270327T120000", ...(line.includes(":") ? [line] : []))).at(-1).end),
  ).toBe(end);
});

test("an id outlasts a move, a new title and another hour for the whole repeat", () => {
  const ids = (...parts) => eventsOf(...parts).map(({ id }) => id);
  const moved = event("B", "UID:A", "RECURRENCE-ID:20270310T090000Z", "DTSTART:20270320T120000Z");

  expect(ids(one("DTSTART;VALUE=DATE:20270320"))).toEqual(ids(one(NINE)));
  expect(ids(thrice(), moved)).toEqual(ids(thrice()));
  expect(ids(one("DTSTART:20270308T150000Z", "RRULE:FREQ=DAILY;COUNT=3"))).toEqual(ids(thrice()));
  expect(ids(event("B", "UID:A", NINE), one("DTSTART:20270309T090000Z"))).toEqual(
    ids(one("DTSTART:20270309T090000Z"), event("B", "UID:A", NINE)),
  );
});

test("letters survive a BOM, UTF-16, a named charset and a fold inside one", () => {
  const text = calendar(event("Fête", NINE));
  const folded = Buffer.from(Buffer.from(text).toString("latin1").replace("Ã", "Ã\r\n "), "latin1");

  const titles = [
    read(`\ufeff${text}`),
    read(Buffer.from(`\ufeff${text}`, "utf16le")),
    read(Buffer.from(text, "latin1"), { contentType: "text/calendar; charset=ISO-8859-1" }),
    read(folded),
    read(text.replaceAll("\r\n", "\n")),
  ].map(({ events }) => events[0].title);

  expect(titles).toEqual(Array(5).fill("Fête"));
});

const upTo = (count) => Array.from({ length: count }, (_, index) => index).join();

test.each([
  ["DTSTART:20270231T090000Z"],
  ["LOCATION:no start"],
  [`${NINE}\nRRULE:FREQ=DAILY;UNTL=20270310`],
  [`${NINE}\nRRULE:FREQ=SECONDLY`],
  [`${NINE}\nRRULE:FREQ=YEARLY;BYDAY=MO;BYHOUR=${upTo(24)};BYMINUTE=${upTo(60)};BYSETPOS=1`],
  [`${NINE}${"\nRRULE:FREQ=DAILY".repeat(31)}`],
])("a bad event is named, and the rest are read: %#", (lines) => {
  const { events, unread } = read(calendar(event("Bad", lines), event("Good", NINE)));

  expect(events.map(({ title }) => title)).toEqual(["Good"]);
  expect(unread).toMatchObject([{ uid: "Bad", what: "Bad" }]);
});

test("a zone that is not explained, or whose clocks never rest, is named", () => {
  const restless = easternTable("Mars").replaceAll("YEARLY", "SECONDLY");

  for (const text of [calendar(weekly("Mars")), calendar(restless, weekly("Mars"))]) {
    expect(read(text).unknownZones).toEqual(["Mars"]);
    expect(starts(read(text).events)).toBe("03-08T08:00 03-15T08:00");
  }
});

test("anything but a whole calendar is refused as what it is", () => {
  const text = calendar(one(NINE), event("B", NINE));

  for (const end of [30, text.indexOf("END:VEVENT") + 12, text.length - 20, text.length - 5])
    expect(() => read(text.slice(0, end))).toThrow(/cut off/);
  expect(() => read(`${text}BEGIN:VCALENDAR\r\nVERSION:2.0\r\n`)).toThrow(/cut off/);
  expect(() => read("\n<!doctype html><title>Sign in</title>")).toThrow(/web page.*sign-in/);
  expect(() => read("")).toThrow(/not a calendar/);
  expect(() => read(calendar("BEGIN:VEVENT\nEND:VEVENT\n".repeat(50_001)))).toThrow(/over 50,000 events/);
  expect(read(calendar()).events).toEqual([]);
});
