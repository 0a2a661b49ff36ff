import { describe, expect, test } from "vitest";
import { capitalised } from "../../../src/base/text/words.ts";
import { saveReminder } from "../../../src/features/reminders/operations.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import { alarm, calendar, event, todo, todoist } from "../../io/parsing/imports/plan-files.ts";
import { perform } from "../../support/tasks.ts";
import { startWorld } from "../../support/world.ts";

async function send({ ana }, bytes, name = "home.ics") {
  await ana.sendMedia("document", { name, bytes });

  return ana.last.text;
}

const rowsOf = (world) =>
  world
    .sql("select title, details, priority, tags from tasks order by id")
    .map((row) => ({ ...row, tags: JSON.parse(row.tags) }));

// A key of the first release has no digests of single fields.
const asReleased = (world) =>
  world
    .sql("select id, import_key from tasks")
    .map(({ id, import_key }) =>
      world.sql(
        "update tasks set import_key = ? where id = ? returning id",
        import_key.split(".").slice(0, 5).join("."),
        id,
      ),
    );

describe.each([
  ["by this version", () => {}],
  ["by the first release", asReleased],
])("the user's edits to what was imported %s", (_when, age) => {
  const OLD = { title: "Tax", details: "Form A", priority: "normal", tags: ["home"] };
  const MINE = { title: "Tax, with Bo", details: "Ask Bo", priority: "low", tags: ["mine"] };
  const NEW = { title: "Tax return", details: "Form B", priority: "high", tags: ["money"] };
  const FIELDS = Object.keys(OLD);

  const taxOf = (uid, { title, details, priority, tags }) =>
    todo(
      title,
      `UID:${uid}-0b6c2f7e-1d34-4c8a-9e55-7a1f0c3d9b21`,
      "DUE:20270401T120000",
      `DESCRIPTION:${details}`,
      `PRIORITY:${priority === "high" ? 1 : 5}`,
      `CATEGORIES:${tags.map(capitalised)}`,
    );

  test("stay when the file changes another field", async () => {
    const world = await startWorld();
    await send(world, calendar(...FIELDS.map((field) => taxOf(field, OLD))));
    age(world);

    for (const [index, field] of FIELDS.entries())
      await perform(world, saveTask, { id: index + 1, ...MINE, [field]: OLD[field] });

    const summary = await send(
      world,
      calendar(...FIELDS.map((field) => taxOf(field, { ...OLD, [field]: NEW[field] }))),
    );

    expect(rowsOf(world)).toEqual(FIELDS.map((field) => ({ ...MINE, [field]: NEW[field] })));
    expect(summary).toContain("Updated: 4.");
    expect(summary).not.toContain("To check");
  });

  test("are kept beside the file's when both changed the details or tags, and the summary says so", async () => {
    const world = await startWorld();
    await send(world, calendar(taxOf("a", OLD)));
    age(world);
    await perform(world, saveTask, { id: 1, ...MINE });

    expect(await send(world, calendar(taxOf("a", { ...OLD, details: "Form B", tags: ["money"] })))).toContain(
      "• Tax: the file changed something that you had edited too",
    );
    expect(rowsOf(world)).toEqual([{ ...MINE, details: "Ask Bo\n\nForm B", tags: ["mine", "money"] }]);
  });

  test("an event that was renamed here keeps its name when it moves, and any other names its new start", async () => {
    const world = await startWorld();
    const file = (hour) =>
      calendar(
        ...["Dentist", "Vet"].map((name) => event(name, `DTSTART:20270315T${hour}0000`, alarm(":-PT1H"))),
      );
    await send(world, file(10));
    age(world);
    await perform(world, saveReminder, { id: 1, title: "Leo's teeth" });

    await send(world, file(14));

    expect(rowsOf(world).map(({ title }) => title)).toEqual(["Leo's teeth", "Vet · starts at 14:00"]);
  });

  test("a step that was removed here does not come back with new details", async () => {
    const world = await startWorld();
    const file = (description) => todoist({ content: "Move", description }, { content: "Pack", indent: 2 });
    await send(world, file("Van"), "Home.csv");
    age(world);
    await perform(world, saveTask, { id: 1, checklist: [] });

    expect(await send(world, file("Lorry"), "Home.csv")).toContain("• Move: its text, priority or tags");
    expect(world.sql("select details, checklist from tasks")).toEqual([
      { details: "Lorry", checklist: "[]" },
    ]);
  });
});

test("the summary names what a newer file cancelled, finished and moved", async () => {
  const world = await startWorld();
  const standup = (...more) => event("Standup", "DTSTART:20270301T100000", "RRULE:FREQ=DAILY", ...more);
  const dentist = (...more) => event("Dentist", "DTSTART:20270315T100000", ...more);
  await send(world, calendar(standup(), dentist(), event("Vet", "DTSTART:20270316T100000"), todo("Tax")));

  const newer = calendar(
    standup("EXDATE:20270317T100000"),
    dentist("STATUS:CANCELLED"),
    event("Vet", "DTSTART:20270302T100000"),
    todo("Tax", "STATUS:COMPLETED"),
  );

  expect((await send(world, newer)).split("\n")).toEqual([
    "📥 Calendar: added nothing.",
    "Updated: 4.",
    "What changed:",
    "• Tax: completed",
    "• Vet: it has no time ahead any more, so it is in the trash",
    "• Dentist: cancelled, so it is in the trash",
    expect.stringMatching(/^• Standup: its time is now “Every day at 10:00.*except.*17 Mar/),
  ]);
});

test("an event that has begun is not called over, and one of several days rings once", async () => {
  const world = await startWorld({ now: "2027-03-22T12:00" });
  const days = (first, end) => [`DTSTART;VALUE=DATE:202703${first}`, `DTEND;VALUE=DATE:202703${end}`];
  const file = calendar(
    event("Fair", ...days(21, 25), "LOCATION:Hall 2"),
    event("Course", "DTSTART;VALUE=DATE:20270308", "DURATION:P3W"),
    event("Congress", "DTSTART:20270322T090000", "DTEND:20270323T170000"),
    event("Camp", ...days(14, 17), "RRULE:FREQ=DAILY;INTERVAL=7;COUNT=2"),
    event("Visit", ...days(20, 23)),
    event("Birthday", "DTSTART;VALUE=DATE:20270322"),
    event("Lunch", "DTSTART:20270322T113000", "DTEND:20270322T130000"),
    event("Trip", ...days(19, 22)),
  );

  const summary = await send(world, file);

  expect(summary).toContain("• Fair: it has already begun, so it rings tomorrow 09:00");
  expect(summary).toContain("• 1 event: already over\n• 3 events: already under way");
  expect(rowsOf(world).map(({ title }) => title)).toEqual([
    "Fair · until 24 Mar · Hall 2",
    "Course · until 28 Mar",
    "Congress · until 23 Mar",
    "Camp · until 23 Mar",
  ]);

  await world.passUntil("2027-03-23T09:00");
  expect(world.ana.last.text).toMatch(/⏰.*Fair/s);
  expect(await send(world, file)).toMatch(/added nothing.\nAlready here: 2/);
});
