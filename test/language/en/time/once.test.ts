import { describe, expect, it } from "vitest";
import { readRequest } from "../../../../src/language/en/time/index.ts";
import { contextAt, rings, summary } from "./summary.ts";

function read(phrase: string, context = contextAt()): string {
  return summary(readRequest(`remind me ${phrase} to oil the gate`, context), context);
}

describe("a time before or after the title, on Tuesday 4 June at 14:20", () => {
  it.each([
    ["in 10 seconds", "06-04 14:20:10"],
    ["in 1h30", "06-04 15:50"],
    ["in two and a half hours", "06-04 16:50"],
    ["in three quarters of an hour", "06-04 15:05"],
    ["in forty-five minutes", "06-04 15:05"],
    ["in a couple of hours", "06-04 16:20"],
    ["in 1 day, 2 hours and 5 minutes", "06-05 16:25"],
    ["25 minutes from now", "06-04 14:45"],
    ["in 3 days", "06-07 14:20"],
    ["in a fortnight at 10am", "06-18 10:00"],
    ["in 2 days in the evening", "06-06 19:00"],
    ["in 6 months", "12-04 14:20"],
    ["at 5", "06-04 17:00"],
    ["at 2", "06-05 14:00"],
    ["at 07:30", "06-05 07:30"],
    ["at 10:00", "06-05 10:00"],
    ["at 18h30", "06-04 18:30"],
    ["at 0730", "06-05 07:30"],
    ["at 7\u00a0p.m.", "06-04 19:00"],
    ["at ten to six pm", "06-04 17:50"],
    ["at half past seven in the morning", "06-05 07:30"],
    ["at nine oh five pm", "06-04 21:05"],
    ["at midnight", "06-05 00:00"],
    ["today at 8", "06-04 20:00"],
    ["this evening", "06-04 19:00"],
    ["tonight at 1", "06-05 01:00"],
    ["friday night at 1am", "06-08 01:00"],
    ["eod", "06-04 23:59:59"],
    ["tomorrow at 3", "06-05 15:00"],
    ["first thing tomorrow", "06-05 09:00"],
    ["tomorrow at this time", "06-05 14:20"],
    ["on tuesday at 6pm", "06-04 18:00"],
    ["on tuesday", "06-11 09:00"],
    ["next monday", "06-10 09:00"],
    ["thursday next week", "06-13 09:00"],
    ["a week on friday", "06-14 09:00"],
    ["2 days before August 1", "07-30 09:00"],
    ["on Fri 21 Jun at 5pm", "06-21 17:00"],
    ["on the twenty-first of July", "07-21 09:00"],
    ["on March 15th, 2032", "2032-03-15 09:00"],
    ["on Feb 29", "2032-02-29 09:00"],
    ["on 22.07.2030", "07-22 09:00"],
    ["on 22/7", "07-22 09:00"],
    ["monday 17 at six pm", "06-17 18:00"],
    ["at mid-night", "06-05 00:00"],
    ["on the 2nd", "07-02 09:00"],
    ["at the end of the month", "06-30 09:00"],
    ["on the first monday of august", "08-05 09:00"],
    ["2030-12-16T12:23:59Z", "12-16 12:23:59"],
    ["at 3pm EST", "06-04 20:00"],
    ["at 9am Tokyo time", "06-05 01:00"],
    ["at 9pm Europe/Athens", "06-04 19:00"],
    ["at 6pm UTC+2", "06-04 17:00"],
    ["tomorrow at 9am and 5pm", "06-05 09:00, 06-05 17:00"],
  ])("reads %s", (phrase, expected) => {
    const context = contextAt();

    for (const text of [`remind me ${phrase} to oil the gate`, `Remind me to oil the gate ${phrase}.`]) {
      const reading = readRequest(text, context);

      expect(summary(reading, context)).toBe(expected);
      expect(reading).toMatchObject({ title: "oil the gate", cued: true });
    }
  });
});

describe("questions", () => {
  it.each([
    ["tomorrow at 7", "ask 06-05 07:00 | 06-05 19:00"],
    ["next friday", "ask 06-07 09:00 | 06-14 09:00"],
    ["on 07/08 at 7", "ask 08-07 07:00 | 07-08 07:00 | 08-07 19:00 | 07-08 19:00"],
    ["on Monday June 11", "ask 06-10 09:00 | 06-11 09:00"],
    ["friday at midnight", "ask 06-07 00:00 | 06-08 00:00"],
    ["this weekend", "ask 06-08 09:00 | 06-09 09:00"],
    ["on the 31st", "ask 06-30 09:00 | 07-31 09:00"],
    ["today", "ask 06-04 15:00 | 06-04 19:00 | 06-04 21:00"],
    ["today at 9am", "ask 06-05 09:00"],
    ["at 9pm IST", "ask 06-04 16:30 | 06-04 21:00 | 06-04 19:00"],
  ])("offers ready answers for %s", (phrase, expected) => {
    expect(read(phrase)).toBe(expected);
  });

  it.each([
    ["on April 31", "no 31st in Apr"],
    ["at 9:75", "no such time"],
    ["on 2029-01-01", "has passed"],
    ["2 hours ago", "has passed"],
    ["tomorrow morning at 8pm", "not in the morning"],
    ["when the post comes", "can't watch"],
    ["at 6pm unless it rains", "can't watch"],
    ["in 999999 years", "too far"],
  ])("names the cause for %s", (phrase, cause) => {
    const reading = readRequest(`remind me ${phrase} to oil the gate`, contextAt());

    expect(reading).toMatchObject({ kind: "question", question: expect.stringContaining(cause) });
  });

  it("asks about tomorrow before 04:00, and not from then on", () => {
    expect(read("tomorrow", contextAt("2030-06-04T03:59"))).toBe("ask 06-04 09:00 | 06-05 09:00");
    expect(read("tomorrow", contextAt("2030-06-04T04:00"))).toBe("06-05 09:00");
  });

  it("says which date order each answer settles, and then stops asking", () => {
    expect(readRequest("remind me on 07/08 to pay", contextAt())).toMatchObject({
      choices: [{ dateOrder: "dayFirst" }, { dateOrder: "monthFirst" }],
    });
    expect(read("on 07/08", contextAt(undefined, { dateOrder: "dayFirst" }))).toBe("08-07 09:00");
  });
});

describe("the clock", () => {
  it("offers the other reading of an hour with no am or pm", () => {
    const context = contextAt();
    const reading = readRequest("remind me at 5 to go", context);

    expect(reading.kind === "understood" && reading.alternative && rings(reading.alternative, context)).toBe(
      "06-05 05:00",
    );
  });

  it("takes every hour as it stands for a user of the 24-hour clock", () => {
    expect(read("tomorrow at 3", contextAt(undefined, { clock: "24" }))).toBe("06-05 03:00");
    expect(read("tonight at 8", contextAt(undefined, { clock: "24" }))).toBe("06-04 20:00");
  });

  it("keeps the time of day for days, and counts hours as elapsed, across a clock change", () => {
    const beforeChange = contextAt("2030-03-30T12:00");

    expect(read("in 1 day", beforeChange)).toBe("03-31 12:00");
    expect(read("in 24 hours", beforeChange)).toBe("03-31 13:00");
  });

  it("takes tonight at 2, said after midnight, as the night under way", () => {
    expect(read("tonight at 2", contextAt("2030-06-04T00:30"))).toBe("06-04 02:00");
  });
});
