import { expect, test } from "vitest";
import { localDateTime } from "../../../../src/time/local.ts";
import { upcoming } from "../../../../src/time/occurrences.ts";
import { NOW, read, readZip, zipOf } from "./files.ts";
import { todoist } from "./plan-files.ts";

const BERLIN = "Europe/Berlin";
const plans = (...rows) => read("Garden [6aB3].csv", todoist(...rows)).plans;

function dueOf(cells) {
  const [{ timing, timezone }] = plans({ content: "A", timezone: BERLIN, ...cells });
  const times = "at" in timing ? [timing.at] : upcoming(timing, timezone ?? BERLIN, NOW, 2);

  return times.map((at) => localDateTime(at, BERLIN).slice(2, 16)).join(" ");
}

test.each([
  ["2027-04-02", "27-04-02T23:59"],
  ["2027-04-02T10:00:00Z", "27-04-02T12:00"],
  ["Oct 20 2027 9:00 AM", "27-10-20T09:00"],
  ["4 Jan 2020 10:00", "20-01-04T10:00"],
  ["4 Jan", "28-01-04T23:59"],
  ["5 Mar", "27-03-05T23:59"],
  ["today at 09:30", "27-03-10T09:30"],
  ["tomorrow", "27-03-11T23:59"],
  ["in 2 days", "27-03-12T23:59"],
  ["3 days ago", "27-03-07T23:59"],
  ["daily", "27-03-10T23:59 27-03-11T23:59"],
  ["ev mon, fri @ 10:00", "27-03-12T10:00 27-03-15T10:00"],
  ["every 2, 15", "27-03-15T23:59 27-04-02T23:59"],
  ["every 15 days", "27-03-10T23:59 27-03-25T23:59"],
  ["every 3rd friday 8pm", "27-03-19T20:00 27-04-16T20:00"],
  ["every last day", "27-03-31T23:59 27-04-30T23:59"],
  ["every 2 weeks starting 4 Jan 2020", "27-03-20T23:59 27-04-03T23:59"],
  ["every! monday", "27-03-15T23:59 27-03-22T23:59"],
])("“%s” is due %s", (date, expected) => {
  expect(dueOf({ date })).toBe(expected);
});

test.each(["every! 3 weeks", "after 3 weeks"])("“%s” counts from completion", (date) => {
  expect(plans({ content: "A", date })[0].timing).toMatchObject({
    kind: "afterDone",
    amount: 3,
    unit: "weeks",
  });
});

test("a time of day is in the file's zone, and a day in the chat's", () => {
  const timezone = "America/New_York";

  expect(dueOf({ date: "every thu at 9am", timezone })).toBe("27-03-11T15:00 27-03-18T14:00");
  expect(dueOf({ date: "2027-04-02", timezone })).toBe("27-04-02T23:59");
});

test.each(["todo dia 5", "04/05/2027", "next friday", "2027-02-30", "1 2 3 4 5"])(
  "“%s” is not guessed",
  (date) => {
    expect(plans({ content: "A", date })).toMatchObject([
      {
        timing: { kind: "none" },
        details: `Date in Todoist: ${date}`,
        remarks: [expect.stringContaining(date)],
      },
    ]);
  },
);

test.each([
  ["4 Jan", [expect.stringContaining("4 Jan 2028")]],
  ["every month", [expect.stringContaining("counts from today")]],
  ["4 Jun", []],
  ["every month on the 1st", []],
])("what “%s” leaves open is reported", (date, remarks) => {
  expect(plans({ content: "A", date })[0].remarks).toEqual(remarks);
});

test("a deadline outranks a date, but not a repeat", () => {
  expect(dueOf({ date: "tomorrow", deadline: "2027-04-02" })).toBe("27-04-02T23:59");
  expect(plans({ content: "A", date: "every day", deadline: "2027-04-02" })).toMatchObject([
    { timing: { kind: "rrule" }, details: "Deadline in Todoist: 2027-04-02" },
  ]);
});

test("1 is the highest priority, and 4 is the usual one", () => {
  const rows = [1, 2, 3, 4, ""].map((priority) => ({ content: "A", priority }));

  expect(plans(...rows).map(({ priority }) => priority)).toEqual([
    "high",
    "high",
    "normal",
    "normal",
    "normal",
  ]);
});

test("the project, section, labels, length and comments are kept", () => {
  expect(
    plans(
      { type: "meta", content: "view_style=list" },
      { type: "section", content: "Beds" },
      {
        content: "* Mail bo@a.example @calls",
        description: "About bulbs",
        duration: 45,
        duration_unit: "minute",
      },
      { type: "note", content: 'See [[file {"file_name":"a.png","file_url":"https:\\/\\/a.example\\/a"}]]' },
    ),
  ).toMatchObject([
    {
      title: "Mail bo@a.example",
      client: "Garden",
      tags: ["calls", "Beds"],
      estimateMinutes: 45,
      details: "About bulbs\n\nSee 📎 a.png https://a.example/a",
    },
  ]);
});

test("a subtask is a step, unless a step would lose some of it", () => {
  const found = plans(
    "Trip",
    { content: "Pack", indent: 2 },
    { content: "Book", indent: 2, date: "tomorrow" },
    { content: "Visa", indent: 2 },
    { content: "Photo", indent: 3 },
    { content: "Lock up", indent: 2 },
  );

  expect(
    found.map(({ title, details, checklist }) => [title, details, checklist.map(({ text }) => text)]),
  ).toEqual([
    ["Trip", "", ["Pack", "Lock up"]],
    ["Book", "Part of: Trip", []],
    ["Visa", "Part of: Trip", ["Photo"]],
  ]);
});

test("steps past a checklist's limit become tasks", () => {
  const steps = Array.from({ length: 52 }, (_, index) => ({ content: `Step ${index}`, indent: 2 }));

  expect(plans("Trip", ...steps).map(({ checklist }) => checklist.length)).toEqual([50, 0, 0]);
});

test("a backup holds projects, in the old columns or the new", async () => {
  const old = "TYPE,CONTENT,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE\ntask,Call,1,1,,,,en,";
  const backup = await readZip(
    "backup.zip",
    zipOf({ "Inbox [1].csv": old, "Work [2].csv": todoist("Call") }),
  );

  expect(backup.plans.map(({ client, priority }) => [client, priority])).toEqual([
    [null, "high"],
    ["Work", "normal"],
  ]);
});

test.each([
  [
    { duration: "1,500", duration_unit: "minute", priority: "1.0" },
    { estimateMinutes: 1500, priority: "high" },
  ],
  [
    { duration: 2, duration_unit: "day" },
    { estimateMinutes: 960, remarks: [] },
  ],
  [{ duration_unit: "None" }, { estimateMinutes: null, remarks: [] }],
  [{ duration: "long" }, { estimateMinutes: null, remarks: [expect.stringContaining("duration “long”")] }],
  [{ priority: "top" }, { priority: "normal", remarks: [expect.stringContaining("priority “top”")] }],
])("the numbers in %j are read or reported", (cells, expected) => {
  expect(plans({ content: "A", ...cells })).toMatchObject([expected]);
});

test.each([
  ["May 5 at 9:30", "27-05-05T09:30"],
  ["May 5 at 3:30", "27-05-05T15:30"],
  ["every monday at 7", "27-03-15T07:00 27-03-22T07:00"],
])("“%s” is due %s, with a remark", (date, expected) => {
  expect(dueOf({ date })).toBe(expected);
  expect(plans({ content: "A", date })[0].remarks).toEqual([expect.stringContaining("no am or pm")]);
});

const BEFORE = { type: "reminder", reminder_type: "relative", reminder_offset: 30 };
const AT_NOON = { type: "reminder", reminder_type: "absolute", reminder_date: "2027-05-20 12:00" };
const AT_NOON_ALONE = { kind: "event", title: "Vet", timing: { at: Date.parse("2027-05-20T10:00Z") } };

test.each([
  ["2027-05-20 15:00", [BEFORE, AT_NOON], [{ policy: { minutesBefore: [30, 180] } }]],
  ["2027-05-20 15:00", [{ ...BEFORE, reminder_offset: "1,440.0" }], [{ policy: { minutesBefore: [1440] } }]],
  ["every day at 8am", [BEFORE, AT_NOON], [{ policy: { minutesBefore: [30] } }, AT_NOON_ALONE]],
  ["", [AT_NOON], [{ kind: "task" }, AT_NOON_ALONE]],
  ["2027-05-19 15:00", [AT_NOON], [{ kind: "task" }, AT_NOON_ALONE]],
  ["", [{ type: "reminder", reminder_type: "location" }], [{ details: "Reminder in Todoist: location" }]],
])("a task due “%s” keeps its reminder rows (%#)", (date, rows, expected) => {
  expect(plans({ content: "Vet", date }, ...rows)).toMatchObject(expected);
});
