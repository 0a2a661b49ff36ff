import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { LIMITS } from "../../../src/base/limits.ts";
import { MINUTE } from "../../../src/time/units.ts";
import { alarm, calendar, event, todo, todoist } from "../../io/parsing/imports/plan-files.ts";
import { settingsAt, written } from "../../support/data.ts";
import { startWorld } from "../../support/world.ts";

async function byFile(world, name, bytes, person = world.ana) {
  await person.sendMedia("document", { name, bytes });

  return person.last.text.replace("📥 ", "");
}

async function byCommand(world, name, bytes) {
  await world.ana.say("/help");
  const report = await runImport(settingsAt(world.dataDir), written(bytes, name), world.clock);

  world.clock.skip(MINUTE);
  await world.settle();

  return report;
}

const open = (world) =>
  world.sql("select title from tasks where status = 'open' and deleted_at is null").map(({ title }) => title);

async function heardUntil(world, time) {
  const count = world.ana.messages.length;
  await world.passUntil(time);

  return world.ana.texts.slice(count);
}

const STANDUP = event("Standup", "DTSTART:20270301T100000", "RRULE:FREQ=DAILY", alarm(":-PT10M"));
const MOVED = event(
  "Late standup",
  "UID:Standup",
  "RECURRENCE-ID:20270311T100000",
  "DTSTART:20270311T150000",
);

describe.each([
  ["sending the file", byFile],
  ["the command", byCommand],
])("by %s", (_way, bring) => {
  test("a calendar rings for what is ahead, and counts the rest", async () => {
    const world = await startWorld();
    const file = calendar(
      STANDUP,
      MOVED,
      event("Party", "DTSTART:20270309T200000"),
      event("Call", "DTSTART;TZID=Mars:20270311T090000"),
      todo("Tax"),
      todo("Paint", "STATUS:COMPLETED"),
    );

    expect((await bring(world, "work.ics", file)).split("\n")).toEqual([
      "Calendar: added 2 reminders and 1 task.",
      "See /reminders and /tasks.",
      "Left out: 3",
      "• 1 event: already over",
      "• 1 task: already completed",
      "• Call: its time zone, “Mars”, is not one that I know",
    ]);
    expect(await bring(world, "work.ics", file)).toMatch(/added nothing.*Already here: 3/s);

    expect(await heardUntil(world, "2027-03-11T14:59")).toEqual([]);
    expect(await heardUntil(world, "2027-03-12T09:49")).toEqual([expect.stringContaining("Late standup")]);
    expect(await heardUntil(world, "2027-03-12T09:50")).toEqual([
      expect.stringContaining("Standup · starts at 10:00"),
    ]);
  });

  test("a Todoist project becomes tasks, and names the dates that were not read", async () => {
    const world = await startWorld();
    const file = todoist(
      { content: "Reel @video", priority: 1, date: "2027-03-01" },
      { content: "Export", indent: 2 },
      { content: "Miete", date: "jeden Monat" },
    );

    expect((await bring(world, "GB.csv", file)).split("\n")).toEqual([
      "Todoist: added 2 tasks, with 1 checklist step.",
      "Overdue: 1.",
      "See /tasks.",
      "To check: 1",
      "• Miete: I can't read the date “jeden Monat”, so it is kept in the details",
    ]);
    expect(await bring(world, "GB (1).csv", file)).toMatch(/added nothing.*Already here: 2/s);

    expect(world.sql("select title, client, priority, tags, due_at from tasks")).toEqual([
      {
        title: "Reel",
        client: "GB",
        priority: "high",
        tags: '["video"]',
        due_at: Date.parse("2027-03-01T22:59:59Z"),
      },
      { title: "Miete", client: "GB", priority: "normal", tags: "[]", due_at: null },
    ]);
    expect(world.sql("select * from events")).toEqual([]);
  });
});

describe("a newer export", () => {
  test("moves one time of a series, and moves it back", async () => {
    const world = await startWorld();
    await byFile(world, "a.ics", calendar(STANDUP));

    expect(await byFile(world, "a.ics", calendar(STANDUP, MOVED))).toMatch(/added 1 reminder.*Updated: 1/s);
    await byFile(world, "a.ics", calendar(STANDUP));

    expect(await heardUntil(world, "2027-03-11T20:00")).toEqual([expect.stringContaining("starts at 10:00")]);
  });

  test("ends what was cancelled or completed since", async () => {
    const world = await startWorld();
    const file = (...status) =>
      calendar(
        event("Gig", "DTSTART:20270311T100000", ...status.slice(0, 1)),
        todo("Tax", ...status.slice(1)),
      );
    await byFile(world, "a.ics", file());

    expect(await byFile(world, "a.ics", file("STATUS:CANCELLED", "STATUS:COMPLETED"))).toContain(
      "Updated: 2",
    );
    expect(open(world)).toEqual([]);
    expect(await heardUntil(world, "2027-03-12T12:00")).toEqual([]);
  });

  test("under another name changes a deadline, and adds only what is new", async () => {
    const world = await startWorld();
    await byFile(world, "GB.csv", todoist("Cut", "Grade", { content: "Send", date: "2027-04-01" }));

    const newer = todoist("Bill", "Cut", "Grade", { content: "Send", date: "2027-04-05 10:00" });

    expect(await byFile(world, "GB March.csv", newer)).toMatch(/added 1 task.*Updated: 1.*Already here: 2/s);
    expect(world.sql("select due_at from tasks where title = 'Send'")).toEqual([
      { due_at: Date.parse("2027-04-05T08:00Z") },
    ]);
  });

  test("with new ids for the same events doubles nothing", async () => {
    const world = await startWorld();
    await byFile(world, "a.ics", calendar(STANDUP));

    expect(await byFile(world, "a.ics", calendar(STANDUP.replace("UID:", "UID:2")))).toContain(
      "added nothing",
    );
  });
});

test("two projects may each have a task of one name", async () => {
  const world = await startWorld();
  await byFile(world, "GB.csv", todoist("Review", "Cut"));

  expect(await byFile(world, "Acme.csv", todoist("Review", "Bill"))).toContain("added 2 tasks");
});

test("Tickler's own calendar adds nothing to the chat that it came from", async () => {
  const world = await startWorld();
  const { ana, bo } = world;
  await ana.say("remind me every Monday at 9am to file receipts");
  await byFile(world, "a.ics", calendar(STANDUP, todo("Tax")));
  await ana.say("/export");

  const calendars = Object.entries(unzipSync(ana.last.media.bytes)).filter(([name]) => name.endsWith(".ics"));
  const zip = Buffer.from(zipSync(Object.fromEntries(calendars)));

  expect(await byFile(world, "mine.zip", zip)).toMatch(/added nothing.*Already here: 3/s);
  expect(await byFile(world, "hers.zip", zip, bo)).toMatch(/added 3 tasks/);
});

test("what passes the limit on open tasks is counted", async () => {
  const world = await startWorld();
  const titles = Array.from({ length: LIMITS.openTasks + 2 }, (_, index) => `Task ${index}`);

  expect(await byFile(world, "GB.csv", todoist(...titles))).toMatch(
    /added 5000 tasks.*Left out: 2.*at most 5000/s,
  );
});

test("the alarm of a whole-day to-do keeps its hour", async () => {
  const world = await startWorld();
  await byFile(
    world,
    "plan.ics",
    calendar(todo("Tax", "DUE;VALUE=DATE:20270312", alarm(";VALUE=DATE-TIME:20270312T090000Z"))),
  );
  await world.ana.say("/tasks Tax");

  expect(world.ana.last.text).toContain("🔔 Fri 12 Mar 10:00");
});
