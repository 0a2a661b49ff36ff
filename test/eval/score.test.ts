import { expect, test } from "vitest";
import { rule, startAssistant } from "../support/assistant.ts";
import { NOTHING, passes, storedIn } from "./score.ts";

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

test("tasks, rules and charges are read from the stored rows", async () => {
  const { world, ana, ask } = await startAssistant();
  await ana.say("/task Export the reel due Friday");
  await ana.say("/spent 12 EUR Spotify");
  await ask(
    "Eine Regel, bitte",
    rule({ trigger: "task.overdue", condition: { priority: "high" }, action: { type: "notify" } }),
  );

  const wanted = {
    tasks: [{ title: /reel/, due: "03-12 23:59", client: null }],
    rules: [{ condition: /priority is high/, action: { type: "notify" } }],
    charges: [{ merchant: /Spotify/, minorUnits: 1200 }],
  };
  expect(passes(wanted, storedIn(world))).toBe(true);
});
