import { expect, test } from "vitest";
import { stories, tasks } from "../../../src/db/tables.ts";
import { inWorkspace } from "../../../src/engine/scope.ts";
import { alarm, calendar, event, todo, todoist } from "../../io/parsing/imports/plan-files.ts";
import { zipOf } from "../../support/libraries.ts";
import { startWorld } from "../../support/world.ts";

async function send({ ana }, name, bytes) {
  await ana.sendMedia("document", { name, bytes });

  return ana.last.text;
}

/** Each as its title and its next time in UTC. */
const open = (world) =>
  world
    .sql("select title, due_at from tasks where status = 'open' and deleted_at is null order by id")
    .map(({ title, due_at }) => (due_at ? `${title} ${new Date(due_at).toISOString().slice(5, 16)}` : title));

const on = (day, title, uid, ...lines) =>
  event(title, `UID:${uid}`, `DTSTART:202706${day}T100000Z`, ...lines);

test("a second calendar with the same UIDs changes nothing of the first, and each still updates", async () => {
  const world = await startWorld();
  const home = (day) => calendar(on(day, "Dentist", 0), on("02", "Vet", 1));
  const club = (...more) =>
    calendar(on("11", "Pottery", 0, ...more), on("12", "Fair", 1, "STATUS:CANCELLED"));

  await send(world, "calendar.ics", home("01"));
  await send(world, "calendar.ics", club());
  expect(open(world)).toEqual(["Dentist 06-01T10:00", "Vet 06-02T10:00", "Pottery 06-11T10:00"]);

  await send(world, "calendar.ics", home("05"));
  await send(world, "calendar.ics", club("STATUS:CANCELLED"));
  expect(open(world)).toEqual(["Dentist 06-05T10:00", "Vet 06-02T10:00"]);
});

test("a zip's calendars may share UIDs, and whole events", async () => {
  const world = await startWorld();
  const party = on("20", "Party", "party");
  const zip = zipOf({
    "a.ics": calendar(on("01", "Dentist", 0), party),
    "b.ics": calendar(on("11", "Pottery", 0), party),
  });

  expect(await send(world, "all.zip", zip)).toMatch(/added 3 reminders.*Already here: 1/s);
  expect(await send(world, "all.zip", zip)).toMatch(/added nothing.\nAlready here: 4/);
});

test("a further alarm moves, and goes, with its event", async () => {
  const world = await startWorld();
  const alarms = [alarm(":PT0S"), alarm(":-P1D")];

  await send(world, "a.ics", calendar(on("10", "Exam", 0, ...alarms)));
  await send(world, "a.ics", calendar(on("20", "Exam", 0, ...alarms)));
  expect(open(world)).toEqual(["Exam 06-20T10:00", "Exam · starts on 20 Jun at 12:00 06-19T10:00"]);

  await send(world, "a.ics", calendar(on("20", "Exam", 0, "STATUS:CANCELLED")));
  expect(open(world)).toEqual([]);
});

test("a to-do's alarm in the evening of its day keeps its hour", async () => {
  const world = await startWorld();
  await send(
    world,
    "a.ics",
    calendar(todo("Bins", "DUE;VALUE=DATE:20270312", alarm(";VALUE=DATE-TIME:20270312T200000Z"))),
  );

  expect(open(world)).toEqual(["Bins 03-12T22:59", "Bins 03-12T20:00"]);
});

test("two projects from one template are two", async () => {
  const world = await startWorld();
  await send(world, "Acme.csv", todoist("Brief", "Cut", "Bill"));

  expect(await send(world, "Globex.csv", todoist("Brief", "Cut", "Bill"))).toContain("added 3 tasks");
});

test("a link in two folders gets both tags, and a fragment makes another link", async () => {
  const world = await startWorld();
  const folder = (name, url) => `<DT><H3>${name}</H3><DL><DT><A HREF="https://a.example/${url}">A</A></DL>`;
  const page = `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>${folder("Bread", "#inbox/A")}${folder("Gifts", "#inbox/A")}${folder("Tax", "#inbox/B")}</DL>`;

  expect(await send(world, "bookmarks.html", page)).toBe("📥 Browser bookmarks: added 2 notes.");
  expect(world.sql("select tags from notes")).toEqual([{ tags: '["bread","gifts"]' }, { tags: '["tax"]' }]);
});

// As version 0.1.0 stored the files below.
const RELEASED_ROWS = [
  {
    title: "Dentist · starts at 12:00",
    timing: { kind: "once", at: 1812448200000 },
    importKey: ".GMa7WKgRjlzpU_Go.GMa7WKgRjlzpU_Go.77qyOtvrGN-bVmwE.LaDj4rZtszmRiQZz",
  },
  {
    title: "Choir",
    timing: {
      kind: "rrule",
      rrule:
        "DTSTART;TZID=Europe/Berlin:20270301T190000\nRRULE:FREQ=WEEKLY\nEXDATE;TZID=Europe/Berlin:20270315T190000",
    },
    importKey: ".nUgPhyB5DICa2Ca-.nUgPhyB5DICa2Ca-.3SxcFtOIjgPy-nPr.Idc4hPWycLul3lwP",
  },
  {
    title: "Late choir",
    timing: { kind: "once", at: 1805140800000 },
    importKey: ".nUgPhyB5DICa2Ca-.OCBKS41C4zXj1WyU.NPo7OW6XjgPY1Ulm._lDawnEokhWsz3fg",
  },
  {
    title: "Closed",
    timing: { kind: "once", at: 1812924000000 },
    importKey: ".8pZrnvzAUQTJhDN_.8pZrnvzAUQTJhDN_.PDdTnw9KR85oxTd6.eSVJoS56-Iu8EUNm",
  },
  {
    title: "Move",
    timing: { kind: "none" },
    policy: { kind: "automatic" },
    importKey: ".vQLGFEVPvStjLwX7.vQLGFEVPvStjLwX7.gFZ7WtAxATmk3NdF.SPk2glJmUe1P5i5P",
  },
  {
    title: "Boxes",
    timing: { kind: "none" },
    policy: { kind: "automatic" },
    importKey: ".s7uH9oL0EHkbN1ZR.s7uH9oL0EHkbN1ZR.gFZ7WtAxATmk3NdF.Hg72n79kJNYpKA5d",
  },
  {
    title: "Wash",
    timing: { kind: "none" },
    policy: { kind: "automatic" },
    client: "Car",
    importKey: "30_qDzt_wzpfg8jh..baLFQIWR3G_prE0P.Eq4yyx7ALQHto1gb.AjId7RrIRH6xGg-x",
  },
  {
    title: "Service",
    timing: { kind: "none" },
    policy: { kind: "automatic" },
    client: "Car",
    details: "Date in Todoist: May 5 at 9:30",
    importKey: "30_qDzt_wzpfg8jh..bsnUupRntlebh7jC.SHlxhW7G7Zd-cJm0.upt7iZPeJZDKkzvR",
  },
];
const RELEASED_BUNDLE_KEY = "PFPDMIf8r8a-G9sH6Xq3tK";

test("what version 0.1.0 imported is found again, and mended where it was misread", async () => {
  const world = await startWorld();
  await world.ana.say("/help");
  inWorkspace(world.core, 1, (scope) => {
    for (const row of RELEASED_ROWS) scope.rows(tasks).insert({ ...row, createdAt: scope.now });
    scope.rows(stories).insert({ key: RELEASED_BUNDLE_KEY });
  });

  const home = calendar(
    event("Dentist", "UID:0@default", "DTSTART:20270608T100000Z", alarm(":-P1D"), alarm(":-PT10M")),
    event("Choir", "DTSTART;TZID=Europe/Berlin:20270301T190000", "RRULE:FREQ=WEEKLY"),
    event("Late choir", "UID:Choir", "RECURRENCE-ID:20270315T180000Z", "DTSTART:20270315T200000Z"),
    event("Closed", "DTSTART:20270614T000000", "DTEND:20270615T000000"),
    todo("Move"),
    todo("Boxes", "RELATED-TO:Move"),
  );
  const car = todoist("Wash", { content: "Service", date: "May 5 at 9:30" });

  expect(await send(world, "pottery.ics", calendar(on("11", "Pottery", "0@default")))).toContain("added 1");
  expect(await send(world, "home.ics", home)).toMatch(/added nothing.\nUpdated: 1.\nAlready here: 5/);
  expect(await send(world, "Car.csv", car)).toMatch(/added nothing.\nUpdated: 1.\nAlready here: 1/);
  expect(await send(world, "a.zip", zipOf({ "Soup.textbundle/text.md": "Leek" }))).toContain("added nothing");

  expect(open(world)).toEqual(expect.arrayContaining(["Closed 06-14T07:00", "Service 05-05T07:30"]));
  expect(world.sql("select title from tasks where checklist != '[]'")).toEqual([]);
});
