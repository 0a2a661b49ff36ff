import { expect, test } from "vitest";
import { NOTHING, passes } from "./score.ts";

const dentist = { title: "See the dentist", priority: "normal", next: ["03-12 15:00"] };
const expected = { reminders: [{ title: /dentist/, next: ["03-12 15:00"] }] };

test("the expected row passes", () => {
  expect(passes(expected, { ...NOTHING, reminders: [dentist] })).toBe(true);
});

test.each([
  ["a missing row", {}],
  ["a second row", { reminders: [dentist, dentist] }],
  ["another time", { reminders: [{ ...dentist, next: ["03-12 14:00"] }] }],
  ["a task in its place", { tasks: [dentist] }],
  ["a stray rule", { reminders: [dentist], rules: [{ trigger: "cron" }] }],
  ["a stray note", { reminders: [dentist], notes: [{ text: "dentist" }] }],
])("%s fails", (_name, stored) => {
  expect(passes(expected, { ...NOTHING, ...stored })).toBe(false);
});
