import { expect, test } from "vitest";
import { runPreview } from "../../../cli/preview.ts";
import { NOW } from "../../io/parsing/imports/files.ts";
import { alarm, calendar, event, todo } from "../../io/parsing/imports/plan-files.ts";
import { web } from "../../io/parsing/pages.ts";
import { written } from "../../support/data.ts";

const FILE = calendar(
  event("Gig", "DTSTART:20270311T200000", alarm(":-PT1H")),
  event("Lost"),
  todo("Paint", "STATUS:COMPLETED"),
);

const preview = (options) =>
  runPreview(written(FILE, "a.ics"), options, { web, time: { now: NOW, zone: "Europe/Berlin" } });

test("a calendar's preview shows what would ring, and what would be left out", async () => {
  expect(JSON.parse(await preview({ json: true }))).toMatchObject({
    items: [
      { title: "Gig", kind: "reminder", next: ["2027-03-11T18:00:00Z"], leftOut: null },
      { title: "Paint", kind: "task", next: [], leftOut: "already completed" },
    ],
    leftOut: [{ what: "Lost", why: "it has no start" }],
  });
  expect(await preview({})).toContain("reminder · Tomorrow 19:00 (Europe/Berlin) · starts at 20:00");
});
