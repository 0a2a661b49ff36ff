import { expect, test } from "vitest";
import { customPolicy, estimateIn } from "../../../src/features/tasks/typed.ts";
import { scopeWith } from "./scope.ts";

test.each([
  [120, ["2h", "2 H", "2 hrs", "~2 hours.", "two hours", "about 2 hours", "1-2h", "1 to 2 hours", "120min"]],
  [90, ["1.5h", "1,5 h", "1h30", "1h 30m", "1 hour and 30 minutes", "1 hour, 30 min", "1:30"]],
  [30, ["half an hour", ".5h", "0.5h", "30 mins"]],
  [60, ["an hour", "one hour"]],
  [240, ["half a day", "half day"]],
  [630, ["10,5h"]],
  [1440, ["3 days", "3d"]],
  [2400, ["a week"]],
  [null, ["", "2", "0h", "-2h", "soon", "2 months", "2 hours of footage", "1e9h"]],
])("an estimate of %s minutes", (minutes, texts) => {
  expect(texts.map((text) => [text, estimateIn(scopeWith(), text)])).toEqual(
    texts.map((text) => [text, minutes]),
  );
});

test("a day and a week are the chat's working ones", () => {
  const scope = scopeWith({ workingHours: { from: "22:00", to: "04:00", days: [1, 2, 3] } });

  expect([estimateIn(scope, "1 day"), estimateIn(scope, "1 week")]).toEqual([360, 1080]);
});

test.each([
  ["3 days, 2 hours, the morning of", [3, 0], [120]],
  ["7, 3 and 1 days before", [7, 3, 1], []],
  ["7,3,1 days", [7, 3, 1], []],
  ["3d 1d 2h", [3, 1], [120]],
  ["A week before and the day before.", [7, 1], []],
  ["two days ahead; one hour ahead", [2], [60]],
  ["1 day\n1 day\non the day", [1, 0], []],
  ["1h 30m", [], [90]],
  ["2h 1h", [], [120, 60]],
  ["1,5h", [], [90]],
  ["24 hours", [], [1440]],
  ["half an hour before and at the deadline", [], [30, 0]],
])("the policy “%s”", (text, daysBefore, minutesBefore) => {
  expect(customPolicy(text)).toEqual({ kind: "custom", daysBefore, minutesBefore });
});

test.each([
  ["3 days, whenever", "I can't read “whenever”"],
  ["3", "I can't read “3”"],
  ["before", "I can't read “before”"],
  ["2 days after", "I can't read “2 days after”"],
  ["400 days", "at most a year"],
  ["1,2,3,4,5,6,7,8,9,10,11 days", "over 10 notices"],
  ["x".repeat(4000), /^.{1,150}$/],
])("a policy that cannot be kept is refused with its cause, case %#", (text, cause) => {
  expect(() => customPolicy(text)).toThrow(cause);
});
