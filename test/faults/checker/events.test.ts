import { expect, test } from "vitest";
import { checkEvent } from "./events.ts";

const moment = (seconds) => ({ at: seconds * 1000, tick: seconds * 1000 });
const sent = (seconds, start) => ({
  id: seconds,
  chatId: 1,
  text: `${start} Meet calbbbb`,
  ...moment(seconds),
});

const KEPT = { kind: "kept", ringsAt: 10_000 };
const MOVED = { kind: "moved", ringsAt: 10_000, changed: moment(1) };

test.each([
  ["a ring on time", KEPT, [sent(10, "📆")], []],
  ["no ring", KEPT, [], ["lost"]],
  ["an early ring", KEPT, [sent(9, "📆")], ["early"]],
  ["two rings", KEPT, [sent(10, "📆"), sent(20, "📆")], ["repeated"]],
  ["a cut-off file taken for a cancellation", KEPT, [sent(10, "📆"), sent(11, "• Cancelled:")], ["unwanted"]],
  ["a move that is told", MOVED, [sent(2, "• Moved:"), sent(10, "📆")], []],
  ["a move that is not", MOVED, [sent(10, "📆")], ["lost"]],
  [
    "a cancelled event that stays",
    { kind: "cancelled", changed: moment(1) },
    [sent(2, "• Cancelled:")],
    ["unwanted"],
  ],
])("%s", (_name, event, messages, expected) => {
  const verdicts = [];
  const log = { messages, steps: [], stored: { events: [{ title: "Meet calbbbb", ringAt: null }] } };

  checkEvent(
    { tag: "calbbbb", chatId: 1, startsAt: 9e6, ...moment(0), ...event },
    { log, inFlight: new Set(), figures: {}, report: (verdict) => verdicts.push(verdict) },
  );
  expect(verdicts).toEqual(expected);
});
