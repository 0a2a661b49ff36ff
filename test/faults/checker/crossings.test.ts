import { expect, test } from "vitest";
import { checkCrossing } from "./crossings.ts";

const TAG = "hombbbb";
const moment = (seconds) => ({ at: seconds * 1000, tick: seconds * 1000 });
const sent = (seconds, chatId, text) => ({ id: seconds, chatId, text: `${text} ${TAG}`, ...moment(seconds) });

const ASKED = { tag: TAG, chatId: 1, ringsIn: 1, otherId: 2, delay: 10_000, wait: 60_000, ...moment(0) };
const RUNG = [sent(1, 1, "✅"), sent(10, 1, "⏰")];

test.each([
  ["an alert after the wait", "unanswered", [sent(70, 2, "🚨")], []],
  ["no alert", "unanswered", [], ["lost"]],
  ["an early alert", "unanswered", [sent(69, 2, "🚨")], ["early"]],
  ["two alerts", "unanswered", [sent(70, 2, "🚨"), sent(80, 2, "🚨")], ["repeated"]],
  ["no all-clear", "unanswered", [sent(70, 2, "🚨"), sent(75, 1, "✔️")], ["lost"]],
  ["a third chat", "answered", [sent(70, 3, "🚨")], ["unwanted"]],
  [
    "a false alarm",
    "answered",
    [sent(12, 1, "✔️"), sent(70, 2, "🚨"), sent(71, 2, "✅ All clear")],
    ["unwanted"],
  ],
])("%s", (_name, kind, later, expected) => {
  const verdicts = [];
  const log = { messages: [...RUNG, ...later], steps: [] };

  checkCrossing(
    { ...ASKED, kind, answer: moment(11) },
    { log, inFlight: new Set(), figures: {}, report: (verdict) => verdicts.push(verdict) },
  );
  expect(verdicts).toEqual(expected);
});
