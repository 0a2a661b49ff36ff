import { expect, test } from "vitest";
import { agreementSentenceIn, alertSentenceIn, splitAlert, splitClock } from "../../../src/language/index.ts";

const REQUEST = "remind me at 8pm to take my pills";

test.each([
  [" and tell Bo if I haven't after 30 minutes", "Bo", 30],
  [", tell bo if i havent within an hour.", "bo", 60],
  [" tell Bo if I don’t answer in 15 min", "Bo", 15],
  [". If I haven't taken them after half an hour, let Bo Berg know", "Bo Berg", 30],
  [" and alert @bo_k after 2 hours if nobody answers", "@bo_k", 120],
  [" and tell me if he hasn't after 45 minutes", null, 45],
  [" and tell Bo if I forget", "Bo", undefined],
  [" and notify Bo if it's not done", "Bo", undefined],
  [" and tell Bo if I haven't by 9pm", "Bo", 0],
])("a request's clause: …%s", (clause, name, minutes) => {
  expect(splitAlert(REQUEST + clause)).toEqual({ text: REQUEST, alert: { name, minutes } });
});

test.each([
  "remind me at 5pm to tell Bo if I haven't finished",
  "remind me at 5pm to tell Bo if I haven't heard back after 2 hours",
  "remind me at 5pm to call the bank and tell Bo if I haven't got the money",
  "remind me at 5pm to check the oven and tell Bo if it is hot",
])("words of the title stay in it: %s", (text) => {
  expect(splitAlert(text)).toEqual({ text });
});

test("nagging after the clause stays in the request", () => {
  expect(splitAlert(`${REQUEST}, tell Bo if I haven't after 30 min and nag me every 10 min`).text).toBe(
    `${REQUEST} and nag me every 10 min`,
  );
});

test.each([
  ["tell Bo if I haven't after 30 minutes", { wish: { name: "Bo", minutes: 30 }, about: "" }],
  ["and tell Bo if I haven't taken my pills in 1h", { wish: { name: "Bo", minutes: 60 }, about: "my pills" }],
  ["for the insulin, tell Bo if I don't answer", { wish: { name: "Bo" }, about: "the insulin" }],
  ["stop telling Bo", { wish: null, name: "Bo", about: "" }],
  ["don't tell Bo about the pills any more", { wish: null, name: "Bo", about: "the pills" }],
  ["dont tell anyone if I haven't", { wish: null, about: "" }],
  ["remove the alert from the pills", { wish: null, about: "the pills" }],
  ["tell me if it rains", null],
  ["tell Bo the parcel came", null],
])("a sentence by itself: %s", (text, meaning) => {
  expect(alertSentenceIn(text)).toEqual(meaning);
});

test.each([
  ["stop reminders from Ana", "reminders", false],
  ["no more alerts from Ana.", "alerts", false],
  ["stop Ana’s reminders", "reminders", false],
  ["don't let Ana remind me", "reminders", false],
  ["stop Ana from reminding me", "reminders", false],
  ["let Ana remind me again", "reminders", true],
  ["allow alerts from Ana again", "alerts", true],
])("an agreement: %s", (text, covers, agrees) => {
  expect(agreementSentenceIn(text)).toEqual({ name: "Ana", covers, agrees });
});

test.each([
  ["at 2pm his time to call", "at 2pm to call", true],
  ["at 14:00 Bo's time to call", "at 14:00 to call", true],
  ["at 2pm my time to call", "at 2pm to call", false],
  ["at 2pm to log his time", "at 2pm to log his time", false],
])("whose clock: %s", (typed, text, isTheirs) => {
  expect(splitClock(typed, "Bo")).toEqual({ text, isTheirs });
});
