import { expect, it } from "vitest";
import { describeTiming } from "../../../src/language/en/describe/index.ts";
import { DEFAULT_DAY_PARTS, type TimeContext } from "../../../src/time/context.ts";
import { ruleFromText } from "../../../src/time/rules.ts";

const context: TimeContext = {
  now: Date.parse("2027-03-06T14:00+01:00"),
  zone: "Europe/Berlin",
  dayParts: DEFAULT_DAY_PARTS,
};

function words(text: string, clock?: "12"): string | null {
  const timing = ruleFromText(text, context);
  return timing && describeTiming(timing, { ...context, clock });
}

it.each([
  ["Every day at 08:00", "daily", "FREQ=DAILY;BYHOUR=8"],
  ["Every weekday at 09:15", "15 9 * * 1-5", "FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR;BYMINUTE=15"],
  ["Every Mon, Wed and Fri at 06:30", "30 6 * * 1,3,5", "FREQ=WEEKLY;BYDAY=FR,MO,WE;BYHOUR=6;BYMINUTE=30"],
  ["Every Sunday at 09:00", "0 9 * * 7", "FREQ=WEEKLY;BYDAY=SU"],
  ["Monthly on the 1st at 09:00", "0 9 1 * *", "FREQ=MONTHLY;BYMONTHDAY=1"],
  ["Monthly on the first Monday at 09:00", "0 9 * * 1#1", "FREQ=MONTHLY;BYDAY=MO;BYSETPOS=1"],
  ["Monthly on the last Friday at 09:00", "0 9 * * 5L", "FREQ=MONTHLY;BYDAY=-1FR"],
  ["Monthly on the last day at 09:00", "0 9 L * *", "FREQ=MONTHLY;BYMONTHDAY=-1"],
  ["Yearly on 12 Jun at 09:00", "0 9 12 6 *", "FREQ=YEARLY;BYMONTH=6;BYMONTHDAY=12"],
  [
    "Every 2 hours from 09:00 to 17:00 on weekdays",
    "0 9-17/2 * * 1-5",
    "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;BYHOUR=9,11,13,15,17",
  ],
  ["Every 15 minutes", "*/15 * * * *", "FREQ=MINUTELY;INTERVAL=15"],
  ["Every hour at :30", "30 * * * *", "FREQ=HOURLY;BYMINUTE=30"],
])("says %j for both cron and RRULE", (expected, cron, rrule) => {
  expect([words(cron), words(rrule)]).toEqual([expected, expected]);
});

it.each([
  ["FREQ=WEEKLY;INTERVAL=2;BYDAY=FR;BYHOUR=16", "Every other Friday at 16:00"],
  ["FREQ=MINUTELY;INTERVAL=90", "Every 90 minutes"],
  ["FREQ=MONTHLY;BYMONTHDAY=28,29,30,31;BYSETPOS=-1", "Monthly on the 31st (or the last day) at 09:00"],
  ["FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=28,29;BYSETPOS=-1", "Yearly on 29 Feb (or the last day) at 09:00"],
  ["FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "Monthly on the last weekday at 09:00"],
  ["FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13", "Monthly on the 13th when it is a Friday at 09:00"],
  ["FREQ=YEARLY;BYMONTH=11;BYDAY=4TH", "Yearly on the fourth Thursday of Nov at 09:00"],
  ["FREQ=DAILY;UNTIL=20270312", "Every day at 09:00 until Fri 12 Mar"],
  ["FREQ=HOURLY;UNTIL=20270306T180000", "Every hour until today 18:00"],
  ["FREQ=DAILY;COUNT=5", "Every day at 09:00, 5 times"],
  ["FREQ=DAILY EXDATE;VALUE=DATE:20271225", "Every day at 09:00 except 25 Dec"],
  ["FREQ=DAILY EXDATE:20270801,20270802,20270803,20270804", "Every day at 09:00 except 1 Aug to 4 Aug"],
  [
    "DTSTART:20270601T090000 RRULE:FREQ=DAILY;UNTIL=20270630",
    "Every day at 09:00 starting Tue 1 Jun until Wed 30 Jun",
  ],
  ["DTSTART;TZID=Asia/Tokyo:20270101T090000 RRULE:FREQ=DAILY", "Every day at 09:00 Asia/Tokyo time"],
  [
    "RRULE:FREQ=DAILY;BYHOUR=8;COUNT=2 RRULE:FREQ=DAILY;BYHOUR=18;BYMINUTE=15;COUNT=3",
    "Every day at 08:00 and 18:15, 5 times",
  ],
  [
    "RRULE:FREQ=DAILY;BYHOUR=8;COUNT=9 RRULE:FREQ=DAILY;BYHOUR=18;COUNT=1",
    "Every day at 08:00, 9 times, and every day at 18:00, once",
  ],
  [
    "RRULE:FREQ=DAILY;BYHOUR=9,12,15 RRULE:FREQ=DAILY;BYHOUR=10,13;BYMINUTE=30",
    "Every 90 minutes from 09:00 to 15:00",
  ],
  ["0 9 1-7 * 1", "Monthly on the 1st to 7th, and also every Monday, at 09:00"],
  ["*/25 * * * *", "Every hour at minutes 0, 25 and 50"],
  ["5,10,40 9-17 * * 1", "At 5, 10, and 40 minutes past the hour, between 09:00 and 17:59 on Mondays"],
])("describes %j", (text, expected) => {
  expect(words(text)).toBe(expected);
});

it("honours the 12-hour clock", () => {
  expect(words("30 0,12 * * *", "12")).toBe("Every day at 12:30 am and 12:30 pm");
  expect(words("5,10,40 9-17 * * *", "12")).toContain("between 9:00 am and 5:59 pm");
});

it("describes one-off times and repeats counted from completion", () => {
  const at = Date.parse("2027-03-07T09:00+01:00");

  expect(describeTiming({ kind: "once", at }, context)).toBe("Tomorrow 09:00");
  expect(describeTiming({ kind: "afterDone", at, amount: 3, unit: "days" }, context)).toBe(
    "3 days after it is done",
  );
  expect(describeTiming({ kind: "afterDone", at, amount: 1, unit: "weeks", time: "18:00" }, context)).toBe(
    "1 week after it is done at 18:00",
  );
});
