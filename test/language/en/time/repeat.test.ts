import { describe, expect, it } from "vitest";
import { readRequest } from "../../../../src/language/en/time/index.ts";
import { MINUTE } from "../../../../src/time/units.ts";
import { contextAt, summary } from "./summary.ts";

const context = contextAt();

describe("a repeat before or after the title, on Tuesday 4 June at 14:20", () => {
  it.each([
    ["daily at 9pm", "06-04 21:00, 06-05 21:00, 06-06 21:00"],
    ["every morning and evening", "06-04 19:00, 06-05 09:00, 06-05 19:00"],
    ["every day at 7:45am and 5:10pm", "06-04 17:10, 06-05 07:45, 06-05 17:10"],
    ["every morning at 8 and every evening at 6", "06-04 18:00, 06-05 08:00, 06-05 18:00"],
    ["twice a day at 9am and 9pm", "06-04 21:00, 06-05 09:00, 06-05 21:00"],
    ["thu-sat at 8am", "06-06 08:00, 06-07 08:00, 06-08 08:00"],
    ["every mon wed fri at 6pm", "06-05 18:00, 06-07 18:00, 06-10 18:00"],
    ["on tuesdays and thursdays", "06-06 09:00, 06-11 09:00, 06-13 09:00"],
    ["every friday night at 1am", "06-08 01:00, 06-15 01:00, 06-22 01:00"],
    ["every 3 days starting friday at 8am", "06-07 08:00, 06-10 08:00, 06-13 08:00"],
    ["every 2 weeks on monday", "06-10 09:00, 06-24 09:00, 07-08 09:00"],
    ["every month", "07-04 09:00, 08-04 09:00, 09-04 09:00"],
    ["every month on the 31st", "06-30 09:00, 07-31 09:00, 08-31 09:00"],
    ["monthly starting Jan 31", "2031-01-31 09:00, 2031-02-28 09:00, 2031-03-31 09:00"],
    ["every month on the 30th at 9am and 5pm", "06-30 09:00, 06-30 17:00, 07-30 09:00"],
    ["on the last weekday of each month", "06-28 09:00, 07-31 09:00, 08-30 09:00"],
    ["on the second and fourth tuesday of each month", "06-11 09:00, 06-25 09:00, 07-09 09:00"],
    ["on the last day of every quarter", "06-30 09:00, 09-30 09:00, 12-31 09:00"],
    ["every year on feb 29", "2031-02-28 09:00, 2032-02-29 09:00, 2033-02-28 09:00"],
    ["every year on the 1st of march, july and november", "07-01 09:00, 11-01 09:00, 2031-03-01 09:00"],
    ["every saturday in august", "08-03 09:00, 08-10 09:00, 08-17 09:00"],
    ["every day until thursday at 8am", "06-05 08:00, 06-06 08:00"],
    ["every day from June 15 to June 16 at 7pm", "06-15 19:00, 06-16 19:00"],
    ["every day from july to august at 7pm", "07-01 19:00, 07-02 19:00, 07-03 19:00"],
    ["every day next week", "06-10 09:00, 06-11 09:00, 06-12 09:00"],
    ["every day at 8am for 2 days", "06-05 08:00, 06-06 08:00"],
    ["every monday, 2 times", "06-10 09:00, 06-17 09:00"],
    ["every weekday except thursday", "06-05 09:00, 06-07 09:00, 06-10 09:00"],
    ["every day except June 6", "06-05 09:00, 06-07 09:00, 06-08 09:00"],
    ["every half hour", "06-04 14:50, 06-04 15:20, 06-04 15:50"],
    ["every hour on the hour", "06-04 15:00, 06-04 16:00, 06-04 17:00"],
    ["every 15 minutes for half an hour", "06-04 14:35, 06-04 14:50"],
    ["every 8 hours until tomorrow at 9am", "06-04 22:20, 06-05 06:20"],
    ["every 4 hours starting at 8am", "06-05 08:00, 06-05 12:00, 06-05 16:00"],
    ["every 2 hours from 9 to 5", "06-04 15:00, 06-04 17:00, 06-05 09:00"],
    ["every 45 minutes between 2pm and 4pm", "06-04 14:45, 06-04 15:30, 06-05 14:00"],
    ["every 2 hours from 10pm to 2am", "06-04 22:00, 06-05 00:00, 06-05 02:00"],
    ["every day at 9am UTC", "06-05 10:00, 06-06 10:00, 06-07 10:00"],
    ["every day at 7", "ask 06-05 07:00 | 06-04 19:00"],
    ["every 2nd friday", "ask 06-14 09:00 | 06-07 09:00"],
    ["on monday and thursday", "ask 06-06 09:00 | 06-06 09:00"],
    ["3 times a week", "ask"],
    ["every 30 seconds", "ask"],
    ["every february 30", "ask"],
  ])("reads %s", (phrase, expected) => {
    for (const text of [`remind me ${phrase} to oil the gate`, `remind me to oil the gate ${phrase}`]) {
      const reading = readRequest(text, context);

      expect(summary(reading, context)).toBe(expected);
      expect(reading).toMatchObject({ title: "oil the gate" });
    }
  });

  it("stores minutes as elapsed time, and a named zone beside a floating start", () => {
    expect(readRequest("remind me every 90 minutes", context)).toMatchObject({
      timing: { rrule: "DTSTART:20300604T145000Z\nRRULE:FREQ=MINUTELY;INTERVAL=90" },
    });
    expect(readRequest("remind me every day at 9am Tokyo time", context)).toMatchObject({
      timing: { rrule: "DTSTART:20300605T090000\nRRULE:FREQ=DAILY;BYHOUR=9;BYMINUTE=0" },
      zone: "Asia/Tokyo",
    });
  });

  it("counts a repeat from completion", () => {
    const reading = readRequest("remind me to descale 3 weeks after I do it at 6pm", context);

    expect(summary(reading, context)).toBe("06-25 18:00");
    expect(reading).toMatchObject({ timing: { kind: "afterDone", amount: 3, unit: "weeks", time: "18:00" } });
  });
});

describe("nags", () => {
  it.each([
    ["nag me every 15 minutes to pay until it’s done", "06-04 14:35", 15, 180],
    ["remind me to pay every 10 minutes until I do it", "06-04 14:30", 10, 120],
    ["nag me at 5pm to pay every 10 minutes", "06-04 17:00", 10, 120],
    ["nag me every 20 min until 6pm to pay", "06-04 14:40", 20, 200],
    ["nag me every hour until tomorrow 9am to pay", "06-04 15:20", 60, 1060],
    ["remind me at 8am to pay, nag me every 10 minutes for an hour", "06-05 08:00", 10, 60],
    ["remind me on sundays to pay and nag me every 10 minutes 5 times", "06-09 09:00", 10, 50],
  ])("reads %s", (text, first, everyMinutes, forMinutes) => {
    const reading = readRequest(text, context);

    expect(summary(reading, context).split(", ")[0]).toBe(first);
    expect(reading).toMatchObject({
      title: "pay",
      nag: { everyMs: everyMinutes * MINUTE, forMs: forMinutes * MINUTE },
    });
  });
});
