import { expect, test } from "vitest";
import { choicesOf, readRequest } from "../../../../src/language/en/time/index.ts";
import { upcoming } from "../../../../src/time/occurrences.ts";
import { contextAt } from "./summary.ts";

// A Wednesday.
const context = contextAt("2027-03-10T12:00");
const ENDLESS = 40;

const read = (words) => readRequest(`remind me ${words}`, context);
const ringsOf = ({ timing }) => upcoming(timing, context.zone, context.now, ENDLESS).length;

test.each([
  ["to take zopiclone at 9pm for the next 3 nights", 3, "take zopiclone"],
  ["syrup at 7pm for three evenings", 3, "syrup"],
  ["steroid every morning for 5 mornings", 5, "steroid"],
  ["amox every day at 9am and 9pm for 10 doses", 10, "amox"],
  ["physio every monday at 9am for 6 sessions", 6, "physio"],
  ["yoga every monday at 9am for 6 mondays", 6, "yoga"],
  ["pen v every 6 hours for 1 day starting 6pm", 4, "pen v"],
  ["antibiotics every 8 hours for 3 days starting 2pm", 9, "antibiotics"],
  ["antibiotics every 8 hours for 3 days", 9, "antibiotics"],
  ["tomorrow at 9am to book a hotel for 3 nights", 1, "book a hotel for 3 nights"],
  ["every sunday at 6pm to cook for the week", ENDLESS, "cook for the week"],
  ["to take b12 every morning", ENDLESS, "take b12"],
  ["to call gp2 tomorrow", 1, "call gp2"],
])("“%s” rings %i times", (words, rings, title) => {
  const reading = read(words);

  expect(reading).toMatchObject({ kind: "understood", title });
  expect(ringsOf(reading)).toBe(rings);
});

test.each([
  ["gel every day at 9pm for the week", [7, 5, ENDLESS]],
  ["gel every day at 9pm for the month", [31, 22, ENDLESS]],
  ["every monday at 9am to swim for 6 rounds", [6, ENDLESS]],
  ["every day at 10:30 to take my sleeping pill for the weekend", [5, 4, ENDLESS, ENDLESS]],
])("“%s” asks whether it ends", (words, rings) => {
  expect(choicesOf(read(words), context).map(ringsOf)).toEqual(rings);
});

test("evening medicine at 7 is at 19:00", () => {
  expect(choicesOf(read("to give evening meds at 7"), context)).toMatchObject([{ label: "Today 19:00" }]);
});
