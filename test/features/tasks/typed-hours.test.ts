import { expect, test } from "vitest";
import { workingHoursIn } from "../../../src/language/index.ts";

const STORED = { from: "10:00", to: "16:00", days: [2, 3] };

test.each([
  [
    "09:00 17:00",
    ["9-5", "9 to 5", "9–17", "9am-5pm", "9-5pm", "9am to 5", "from 9 a.m. until 5 p.m.", "9h-17h"],
  ],
  ["09:30 17:30", ["9:30-5:30", "09:30 - 17:30", "9.30-17.30", "9h30-17h30", "0930-1730"]],
  ["13:00 18:00", ["1-6", "1-6pm", "13-18", "1pm to 6"]],
  ["08:00 12:00", ["8-12", "8 to noon"]],
  ["08:00 20:00", ["eight to eight", "8-8", "8-20"]],
  ["16:00 00:00", ["16-24", "4pm to midnight"]],
  ["22:00 06:00", ["22-6", "10pm-6am", "22:00 to 06:00"]],
])("the hours %s", (span, texts) => {
  const [from, to] = span.split(" ");

  for (const text of texts) expect(workingHoursIn(text, STORED), text).toEqual({ ...STORED, from, to });
});

test.each([
  ["12345", ["Mon to Fri", "monday–friday", "weekdays", "M-F", "Mon. - Fri.", "every day except weekends"]],
  ["12346", ["Mon-Thu, Sat", "Mon through Thurs & Sat"]],
  ["135", ["Mon Wed Fri", "Mon/Wed/Fri", "I work Mondays, Wednesdays and Fridays"]],
  ["01234", ["Sun-Thu"]],
  ["0156", ["Fri to Mon"]],
  ["06", ["weekends"]],
  ["123456", ["daily except Sunday"]],
])("the days %s", (digits, texts) => {
  const days = [...digits].map(Number);

  for (const text of texts) {
    expect(workingHoursIn(text, STORED), text).toEqual({ ...STORED, days });
    for (const both of [`${text}: 9-5`, `9:00 to 17:00 on ${text}`])
      expect(workingHoursIn(both, STORED), both).toEqual({ from: "09:00", to: "17:00", days });
  }
});

test.each(["", "whenever", "9", "9-25", "9:75-17", "13am-5pm", "except Tue and Wed"])(
  "“%s” is refused",
  (text) => {
    expect(() => workingHoursIn(text, STORED)).toThrow("like “Mon to Fri 9:00 to 17:00”");
  },
);

test("hours that differ by day are refused, not half taken", () => {
  expect(() => workingHoursIn("Mon-Thu 9-5, Fri 9-1", STORED)).toThrow("one span of hours");
});
