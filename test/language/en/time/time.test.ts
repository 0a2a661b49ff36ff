import { describe, expect, it } from "vitest";
import { readScheduleRequest, readTime } from "../../../../src/language/en/time/index.ts";
import type { Timing } from "../../../../src/time/timing.ts";
import { contextAt, summary } from "./summary.ts";

const context = contextAt();

describe("text that is only a time", () => {
  it.each([
    ["20 min", "06-04 14:40"],
    ["snooze for an hour", "06-04 15:20"],
    ["for 2 weeks", "06-18 14:20"],
    ["until monday", "06-10 09:00"],
    ["until 6pm", "06-04 18:00"],
    ["move to friday 3pm", "06-07 15:00"],
    ["9", "06-04 21:00"],
    ["evening", "06-04 19:00"],
    ["daily", "06-05 08:00, 06-06 08:00, 06-07 08:00"],
    ["30 7 * * 1", "06-10 07:30, 06-17 07:30, 06-24 07:30"],
    ["FREQ=WEEKLY;BYDAY=FR", "06-07 09:00, 06-14 09:00, 06-21 09:00"],
    ["first Monday of the month", "07-01 09:00, 08-05 09:00, 09-02 09:00"],
    ["0 9 31 2 *", "ask"],
    ["5pm buy milk", "unclear"],
    ["later", "unclear"],
    ["", "unclear"],
  ])("reads %j", (text, expected) => {
    expect(summary(readTime(text, context), context)).toBe(expected);
  });
});

describe("editing", () => {
  const friday: Timing = { kind: "once", at: contextAt("2030-06-07T09:00").now };
  const fridayNight: Timing = { kind: "once", at: contextAt("2030-06-07T21:00").now };
  const mondays: Timing = { kind: "cron", cron: "0 9 * * 1" };

  it.each([
    ["4pm", friday, "06-07 16:00"],
    ["make that 7", friday, "06-07 07:00"],
    ["make that 4", friday, "06-07 16:00"],
    ["make that 7", fridayNight, "06-07 19:00"],
    ["10:30", fridayNight, "06-07 22:30"],
    ["07:30", fridayNight, "06-07 07:30"],
    ["saturday at 8", fridayNight, "06-08 20:00"],
    ["tomorrow 4pm", friday, "06-05 16:00"],
    ["18:15", mondays, "06-10 18:15, 06-17 18:15, 06-24 18:15"],
    ["4pm", { kind: "preset", preset: "hourly" } as const, "ask"],
  ])("keeps the days unless %j names others", (text, base, expected) => {
    expect(summary(readTime(text, context, { base }), context)).toBe(expected);
  });
});

describe("schedule requests", () => {
  const jobWords = { digest: ["digest", "summary"], resurface: ["resurface", "old notes"] };

  it.each([
    ["digest every weekday at 8am", "digest", "06-05 08:00, 06-06 08:00, 06-07 08:00"],
    ["send me a daily summary at 7pm", "digest", "06-04 19:00, 06-05 19:00, 06-06 19:00"],
    ["every Sunday at 6pm resurface my notes", "resurface", "06-09 18:00, 06-16 18:00, 06-23 18:00"],
    ["create a weekly digest", "digest", "06-10 08:00, 06-17 08:00, 06-24 08:00"],
    ["digest every day at 7", "digest", "ask 06-05 07:00 | 06-04 19:00"],
  ])("reads %s", (text, jobType, expected) => {
    const reading = readScheduleRequest(text, context, jobWords);

    expect(reading?.jobType).toBe(jobType);
    expect(reading && summary(reading, context)).toBe(expected);
  });

  it.each([
    "create a daily digest at 8am that looks back 3 days",
    "delete my daily digest",
    "send me my daily digest",
    "remind me to read the digest every day",
    "digest at 8am",
  ])("passes on %s", (text) => {
    expect(readScheduleRequest(text, context, jobWords)).toBeNull();
  });
});
