import { expect, test } from "vitest";
import { describeTiming, namesOccasion, readRequest, readRinging } from "../../../../src/language/index.ts";
import { warningsOf } from "../../../../src/language/time/resolve/warnings.ts";
import { DEFAULT_DAY_PARTS } from "../../../../src/time/context.ts";
import { instantOf, localDateTime } from "../../../../src/time/local.ts";
import { keyOf, nextWarning, warningWithKey } from "../../../../src/time/warnings.ts";

const zone = "Europe/Berlin";
const context = { now: instantOf("2027-03-10T12:00", zone), zone, dayParts: DEFAULT_DAY_PARTS };
const keys = (warnings = []) => warnings.map(keyOf).join(", ");

function read(text) {
  const { kind, title, timing, question, warnings } = readRequest(text, context);

  return [title, timing ? describeTiming(timing, context) : (question ?? kind), keys(warnings)]
    .filter(Boolean)
    .join(" | ");
}

const FRIDAY = "Fri 12 Mar 15:00";

test.each([
  [
    "dad's birthday 2 April every year, and a week before",
    "dad's birthday | Yearly on 2 Apr at 09:00 | 7 days",
  ],
  ["insurance 1 june every year and a month before", "insurance | Yearly on 1 Jun at 09:00 | 1 months"],
  ["dentist friday 3pm, warn me a day and an hour before", `dentist | ${FRIDAY} | 1 days, 60 minutes`],
  ["dentist friday 3pm, warn him an hour before", `dentist | ${FRIDAY} | 60 minutes`],
  ["dentist friday 3pm remind me 10 min b4", `dentist | ${FRIDAY} | 10 minutes`],
  ["dentist friday 3pm, can you remind me 1 hour and 30 minutes before?", `dentist | ${FRIDAY} | 90 minutes`],
  ["dentist friday at 3pm with a 30 min warning", `dentist | ${FRIDAY} | 30 minutes`],
  ["dentist friday 3pm (remind me half an hour before it starts)", `dentist | ${FRIDAY} | 30 minutes`],
  ["dentist friday 3pm, remind me an hour before the dentist", `dentist | ${FRIDAY} | 60 minutes`],
  ["set a reminder for friday 3pm dentist, warn me an hour before", `dentist | ${FRIDAY} | 60 minutes`],
  ["remind me friday 3pm dentist and also an hour before", `dentist | ${FRIDAY} | 60 minutes`],
  ["dentist friday 3pm. remind me a day before at 6pm", `dentist | ${FRIDAY} | 1 days 18:00`],
  [
    "flight friday 3pm, remind me the night before at 8 and the morning of",
    `flight | ${FRIDAY} | 1 days 20:00, 0 days 09:00`,
  ],
  [
    "rent is due on the 1st, remind me 7, 3 and 1 days before",
    "rent is due | Thu 1 Apr 09:00 | 7 days, 3 days, 1 days",
  ],
  ["the party is friday, remind me a day before and on the day", "the party | Fri 12 Mar 09:00 | 1 days"],
  ["bins every monday, remind me the night before", "bins | Every Monday at 09:00 | 1 days 21:00"],
  ["remind me an hour before my meeting at 5pm", "my meeting | Today 17:00 | 60 minutes"],

  ["party saturday, remind me 2 hours before", "party | At what time is it? | 120 minutes"],
  ["remind me 2 days before my birthday at 8pm", "my birthday | On what day is it? | 2 days"],
  ["dentist friday at 8, warn me an hour before", "dentist | Is that 08:00 or 20:00? | 60 minutes"],
  [
    "dentist friday 3pm, remind me a day before at 8",
    "dentist | Is the warning in the morning or the evening?",
  ],

  ["remind me 2 days before August 1 to pay", "pay | Fri 30 Jul 09:00"],
  ["remind me friday 9am to take it 30 min before lunch", "take it 30 min before lunch | unclear"],
  ["remind me friday 9am to be there, 2 hours early", "be there, 2 hours early | unclear"],
  ["remind me friday 9am to ask Bo to warn me a day before", "ask Bo to warn me a day before | unclear"],
  ["I saw him on friday and the day before", "notRequest"],
  ["they always remind me a day before", "notRequest"],
  ["songs that remind me every day", "notRequest"],
])("%s", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  ["also an hour before", "warn | 60 minutes"],
  ["and a day before too", "warn | 1 days"],
  ["2 hours before instead", "warn | 120 minutes | instead"],
  ["warn me a day before the dentist", "warn | 1 days | the dentist"],
  ["warn me about rent a week and a day before", "warn | 7 days, 1 days | rent"],
  ["add a warning", "warn"],
  ["remove the 1 hour warning", "unwarn | 60 minutes"],
  ["no more warnings for the dentist", "unwarn | the dentist"],
  ["keep nagging me", "nag"],
  ["nag me about rent every 10 min", "nag | 600000 | rent"],
  ["remind me every 5 min until I do it", "nag | 300000"],
  ["stop nagging me about the morning pills", "unnag | the morning pills"],
  ["an hour earlier", null],
  ["remind me every 10 min", null],
  ["remind me an hour before the meeting at 3pm", null],
  ["nag me to call Bo", null],
  ["nag me about rent tomorrow", null],
  ["warn me if it rains", null],
])("said later: %s", (text, expected) => {
  const { edit, name } = readRinging(text) ?? {};
  const parts = edit && [
    edit.kind,
    keys(warningsOf(edit.leads ?? [], context)[0]),
    edit.nag?.everyMs,
    edit.instead && "instead",
    name,
  ];

  expect(parts?.filter(Boolean).join(" | ") ?? null).toBe(expected);
});

test.each([
  "remind me every monday at 9am to run until it's done",
  "remind me every day at 9am to run, nag me every 10 min until friday",
  "remind me at 6pm to run, nag me every 10 seconds",
  "remind me at 6pm to run, nag me every 2 hours for an hour",
])("the question about “%s” has buttons", (text) => {
  expect(readRequest(text, context).choices[0].nag).toBeDefined();
});

test("a birthday is told from something to do for one", () => {
  const occasions = [
    "Dad's birthday",
    "Birthday: Anna",
    "Birthday Anna",
    "Anna (birthday)",
    "Bo’s 40th bday 🎉",
    "our wedding anniversary",
    "🎂 Anna (1980)",
    "Bo's birthday · starts the next day",
  ];
  const errands = [
    "buy a gift for Bo's birthday",
    "birthday cake",
    "Maya's birthday party",
    "wish Bo a happy birthday",
    "anniversary dinner",
    "birthday card for Bo",
    "🎂 order the cake",
    "rent",
  ];

  expect([...occasions, ...errands].filter(namesOccasion)).toEqual(occasions);
});

test.each([
  // Clocks go forward on 28 March.
  ["1 days", "0 9 28 3 *", "2027-03-27T09:00"],
  ["1440 minutes", "0 9 28 3 *", "2027-03-27T08:00"],
  ["1 months", "0 9 31 5 *", "2027-04-30T09:00"],
  ["7 days", "0 9 12 3 *", "2028-03-05T09:00"],
  ["1 days 21:00", "* * * * *", "2027-03-10T21:00"],
  ["0 days 09:00", "0 7 * * *", null],
])("%s before “%s” is next at %s", (key, cron, expected) => {
  const series = { timing: { kind: "cron", cron }, zone, first: context.now };
  const next = nextWarning(warningWithKey(key), series, context.now);

  expect(next && localDateTime(next.at, zone).slice(0, 16)).toBe(expected);
});

test.each([
  ["remind me at 5pm to call Dana and nag him every 10 minutes", "call Dana", 10],
  ["remind me at 6pm to eat, keep reminding her until she does", "eat", 15],
  ["remind me at 6pm to eat, nag us every 5 minutes until we do it", "eat", 5],
])("“%s” nags", (text, title, minutes) => {
  expect(readRequest(text, context)).toMatchObject({ title, nag: { everyMs: minutes * 60_000 } });
});

test("what others do, with an object, ends no nag", () => {
  expect(readRequest("remind me at 6pm to wait until they do the delivery", context).nag).toBeUndefined();
});
