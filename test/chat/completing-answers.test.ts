import fc from "fast-check";
import { expect, test } from "vitest";
import {
  choicesOf,
  describeTiming,
  readCompletion,
  readNewTime,
  readRequest,
} from "../../src/language/index.ts";
import { DEFAULT_DAY_PARTS } from "../../src/time/context.ts";
import { instantOf } from "../../src/time/local.ts";
import { upcoming } from "../../src/time/occurrences.ts";
import { ringTexts, ringTimes } from "../support/rings.ts";
import { startWorld } from "../support/world.ts";

const MONDAY = "2027-03-22T12:00";
const zone = "Europe/Berlin";
const context = { now: instantOf(MONDAY, zone), zone, dayParts: DEFAULT_DAY_PARTS };

const request = (text) => readRequest(`remind me ${text}`, context);
const labels = (reading) => choicesOf(reading, context).map(({ label }) => label);
const answered = (text, ...answers) =>
  answers.reduce((asked, answer) => readCompletion(answer, asked.known, context), request(text));

test.each([
  ["on payday to save", ["9am", "friday"], "Fri 26 Mar 09:00"],
  ["on bin days to put them out", ["7pm", "every tuesday"], "Every Tuesday at 19:00"],
  ["biweekly to water the fern", ["9am", "every other friday"], "Every other Friday at 09:00"],
  ["after work to call Bo", ["tomorrow", "6pm"], "Tomorrow 18:00"],
  ["every day after breakfast to take it", ["9am"], "Every day at 09:00"],
  ["every day at 8am to take pills at 9am", ["8am and 9am"], "Every day at 08:00 and 09:00"],
])("“%s” is completed by %j", (text, answers, expected) => {
  const reading = answered(text, ...answers);

  expect(reading.kind).toBe("understood");
  expect(describeTiming(reading.timing, context)).toBe(expected);
});

test.each([
  ["every payday to save", ["9am", "25th"], "Monthly on the 25th at 09:00", "Only once: Thu 25 Mar 09:00"],
  [
    "every day after breakfast to take it",
    ["tomorrow 9am"],
    "Every day at 09:00",
    "Only once: Tomorrow 09:00",
  ],
])("“%s”, answered with one day, asks whether it still repeats", (text, answers, ...choices) => {
  expect(labels(answered(text, ...answers))).toEqual(choices);
});

test("an hour alone keeps the days that were read, and is asked about again when they were not", () => {
  const days = [
    "every day",
    "on weekdays",
    "every other friday",
    "on 3 may",
    "monthly on the 5th",
    "every day until friday",
  ];
  const unread = ["on payday", "mid april", "on bin days", "every payday", "at half term", "on diwali"];
  const hours = fc
    .tuple(fc.integer({ min: 1, max: 11 }), fc.constantFrom("am", "pm", ":30pm"))
    .map((hour) => hour.join(""));
  const vague = fc.constantFrom("after work", "at lunch", "before bed");
  const rings = ({ timing }) => upcoming(timing, zone, context.now, 8);

  fc.assert(
    fc.property(
      fc.constantFrom(...days),
      fc.constantFrom(...unread),
      vague,
      hours,
      (day, odd, when, hour) => {
        expect(rings(answered(`${day} ${when} to stretch`, hour))).toEqual(
          rings(request(`${day} at ${hour} to stretch`)),
        );
        expect(answered(`${odd} to stretch`, hour).kind).toBe("question");
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  ["every day at 8pm until friday", "every day at 9pm", "Every day at 21:00 until Fri 26 Mar"],
  ["every day at 8pm until friday", "every day at 9pm forever", "Every day at 21:00"],
  ["every day at 8pm until friday", "no end", "Every day at 20:00"],
  ["every day at 8pm until friday", "every day at 9pm until sunday", "Every day at 21:00 until Sun 28 Mar"],
  [
    "weekdays at 3pm except 29 march to 9 april",
    "every weekday at 3:15pm",
    "Every weekday at 15:15 except 29 Mar to 9 Apr",
  ],
  ["every day at 8pm 10 times", "every day at 8am and 8pm", "Every day at 08:00 and 20:00, 10 times"],
  ["every day at 8pm starting 1 april", "weekdays at 9pm", "Every weekday at 21:00 starting Thu 1 Apr"],
  ["every 8 hours until friday", "every 6 hours", "Every 6 hours until Fri 26 Mar"],
  ["today at 2pm and 8pm", "every day at 9pm", "Every day at 21:00"],
  ["every day at 8pm", "until friday", "Every day at 20:00 until Fri 26 Mar"],
  ["every day at 8pm", "stop after friday", "Every day at 20:00 until Fri 26 Mar"],
  ["every day at 8pm", "9pm until friday", "Every day at 21:00 until Fri 26 Mar"],
  ["every day at 8pm until friday", "extend to 2 april", "Every day at 20:00 until Fri 2 Apr"],
  ["every day at 8pm", "3 more times", "Every day at 20:00, 3 times"],
  ["every day at 8pm", "except weekends", "Every weekday at 20:00"],
  ["every day at 8pm until friday", "except 24 march", "Every day at 20:00 until Fri 26 Mar except 24 Mar"],
  ["every other friday at 8pm", "until 1 june", "Every other Friday at 20:00 until Tue 1 Jun"],
  [
    "every day at 8pm",
    "not friday",
    "Every day at 20:00 except 26 Mar",
    "Every Mon, Tue, Wed, Thu, Sat and Sun at 20:00",
  ],
  [
    "every day at 8pm until friday",
    "2 more days",
    "Every day at 20:00 until tomorrow",
    "Every day at 20:00 until Sun 28 Mar",
  ],
  ["every friday at 8pm", "not on fridays"],
])("“%s” is changed by “%s”", (before, words, ...expected) => {
  expect(labels(readNewTime(words, request(`${before} to stretch`).timing, context))).toEqual(expected);
});

test.each(["another 10 minutes", "for 2 hours", "to friday"])(
  "“%s” does not end a repeat unasked",
  (words) => {
    expect(readNewTime(words, request("every day at 8pm to stretch").timing, context).kind).not.toBe(
      "understood",
    );
  },
);

test("a cron line can be given an end", () => {
  const reading = readNewTime("until friday", { kind: "cron", cron: "0 8 * * *" }, context);

  expect(labels(reading)).toEqual(["Every day at 08:00 until Fri 26 Mar"]);
});

test("words that turn out to be the time leave the title", async () => {
  const { ana } = await startWorld({ now: MONDAY });

  await ana.say("remind me tomorrow dentist 14:30 bring forms");
  if (ana.buttons.includes("Tomorrow 14:30")) await ana.press("Tomorrow 14:30");

  expect(ana.last.text).toBe("✅ dentist bring forms\nTomorrow 14:30");
});

test("an hour does not stand in for a deadline's day that was not read", async () => {
  const { ana } = await startWorld({ now: MONDAY });

  await ana.say("/task send sweets due after diwali");
  await ana.say("5pm");
  expect(ana.last.text).toContain("I still can't tell what “after diwali” means");

  await ana.say("1 november");
  expect(ana.last.text).toContain("Due Mon 1 Nov 17:00");
});

test("a bare number corrects the minutes, the date or the hour, and is asked about when it could be two", async () => {
  const { ana } = await startWorld({ now: MONDAY });

  await ana.say("remind me in 10 min pasta");
  await ana.say("no 15");
  expect(ana.buttons).toEqual(["Today 12:15", "Today 15:00", "Cancel"]);

  await ana.say("remind me in 10 min rice");
  await ana.say("actually 45");
  expect(ana.last.text).toContain("rice\nToday 12:45");

  await ana.say("remind me on 14 april at 4pm dentist");
  await ana.say("no 15");
  expect(ana.buttons).toEqual(["Thu 15 Apr 16:00", "Wed 14 Apr 15:00", "Cancel"]);

  await ana.say("remind me tomorrow at 4pm to buy 2 loaves");
  await ana.say("no 5");
  expect(ana.last.text).toContain("buy 2 loaves\nTomorrow 17:00");
});

test("a pause may be a range of days, and silences only those", async () => {
  const world = await startWorld({ now: MONDAY });
  const { ana } = world;

  await ana.say("remind me every day at 8pm to stretch");
  for (const range of ["friday to sunday", "26-28 march", "from friday for 3 days"]) {
    await ana.say(`/pause ${range}`);
    expect(ana.last.text).toContain("Pause from Fri 26 Mar 00:00 until Sun 28 Mar 23:59");
  }
  await ana.say("/pause friday 6pm to sunday 7pm");
  expect(ana.last.text).toContain("Pause from Fri 26 Mar 18:00 until Sun 28 Mar 19:00");

  await ana.say("/pause 23 march to 24 march");
  expect(ana.last.text).toContain("stretch · tomorrow 20:00");
  await ana.say("remind me on 24 march at 10am to check in");
  expect(ana.last.text).toContain("⏸ Pause from tomorrow 00:00 until Wed 24 Mar 23:59");
  await ana.say("/pause 2h");
  expect(ana.last.text).toContain("There is a pause already");

  await world.passUntil("2027-03-25T21:00");
  expect(ringTimes(world)).toEqual(["03-22 20:00", "03-25 08:00", "03-25 20:00"]);
});

test.each([
  ["the button", (ana, receipt) => ana.press("Undo", receipt)],
  ["/undo", (ana) => ana.say("/undo")],
  ["naming the old zone", (ana) => ana.say("/timezone berlin")],
])("undoing a move east by %s brings back tonight's ring", async (_, undo) => {
  const world = await startWorld({ now: "2027-03-22T15:00" });
  const { ana } = world;

  await ana.say("remind me every day at 9pm sertraline");
  await ana.say("/timezone tokyo");
  await undo(
    ana,
    ana.raw.messages.findLast(({ text }) => text.startsWith("🌍")),
  );
  await world.passUntil("2027-03-22T22:00");

  expect(ringTimes(world)).toEqual(["03-22 15:00", "03-22 21:00"]);
  expect(ringTexts(world)[1]).toBe("⏰ sertraline");
});
