import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readRequest, readScheduleRequest, readTime } from "../../../../src/language/en/time/index.ts";
import { checkTiming } from "../../../../src/time/rules.ts";
import { nagSchema, timingSchema } from "../../../../src/time/timing.ts";
import { contextAt } from "./summary.ts";

const FRAGMENTS =
  `at|on|in|to|and|the|of|for|from|until|except|starting|every|every other|next|last|,|.|-|"|0|1|2|7|
  31|999999|1st|31st|5th|9am|12pm|23:59|24:00|7:30|1.5|4/5|2030-02-30|9999-12-31|seconds|minutes|hours|days|weeks|
  months|years|today|tomorrow|tonight|monday|fri|weekends|february|june 12|morning|midnight|eod|UTC|IST|daily|
  every day|every month|every year|every 2 hours|every 7 minutes|from 9 to 5|from 10pm to 2am|3 times|twice a day|
  last friday|of the month|next week|until friday|except sunday|for 2 weeks|nag me|until it's done|
  3 days after I do it|digest|tea|firday|15.06|by|2-4pm|all week|at lunch|an hour before|central|constructor|__proto__|🙂`.split(
    /\|\s*/,
  );

const phrases = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 6 }).map((words) => words.join(" "));
const contexts = fc.constantFrom(
  contextAt(),
  contextAt("2030-03-31T00:30"),
  contextAt("2030-12-31T23:59", { clock: "24" }),
  contextAt("2030-10-05T16:10", { zone: "Australia/Lord_Howe", dateOrder: "dayFirst" }),
);

describe("any input", () => {
  it("never throws, and every time that it gives can be stored and rings", () => {
    const property = fc.property(
      fc.oneof(phrases, phrases, fc.string({ unit: "binary" })),
      contexts,
      (text, context) => {
        const readings = [
          readRequest(`remind me ${text} to go`, context),
          readRequest(`remind me to go ${text}`, context),
          readTime(text, context, { base: { kind: "preset", preset: "weekly" } }),
          readScheduleRequest(`digest ${text}`, context, { digest: ["digest"] }),
        ];

        for (const reading of readings) {
          const given =
            reading?.kind === "question" ? reading.choices : reading?.kind === "understood" ? [reading] : [];

          for (const { timing, zone = context.zone, nag } of given) {
            checkTiming(timingSchema.parse(timing), zone, context.now);
            nagSchema.optional().parse(nag);
          }
        }
      },
    );

    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  it.each([
    "1 ",
    "1,",
    "at 5 and ",
    "mon ",
    "every ",
    "a.",
    "a",
    "1:",
    '" ',
    "please ",
    ", remind me",
    "1st, ",
    "9am tea ",
  ])("reads a full message of %j without hanging", (unit) => {
    const text = unit.repeat(4096).slice(0, 4086);
    const readings = [
      readRequest(`remind me ${text}`, contextAt()),
      readRequest(text, contextAt()),
      readTime(text, contextAt()),
    ];

    // A reader that took exponential time would never get here.
    expect(readings).toEqual(Array(3).fill(expect.objectContaining({ kind: expect.any(String) })));
  });
});
