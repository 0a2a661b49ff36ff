import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { databasePath } from "../../../src/db/open.ts";
import { exportFile, query, scratch, settingsAt } from "../../support/data.ts";
import { stored, withBacklog } from "./backlog.ts";

test("a change to several has one receipt, one entry in /activity and one Undo", async () => {
  const world = await withBacklog();
  const { ana } = world;
  const before = stored(world);

  await ana.say("move everything overdue to today");
  expect(ana.last.text.split("\n")).toEqual([
    "📅 5 moved",
    "expenses · due today",
    "passport · due today",
    "call Dana · today 13:00",
    "slides · due today 16:00",
    "sertraline · 💤 until today 13:00",
  ]);
  await ana.say("undo that");
  expect(stored(world)).toEqual(before);

  // The missed dose is not moved on top of the next one.
  await ana.say("/overdue");
  await ana.press("All 5 to tomorrow", ana.last);
  expect(ana.last.text).toContain("expenses · due tomorrow 10:00");
  expect(ana.last.text).toContain("⏭ sertraline · next: tomorrow 08:00");
  await ana.press("Undo");
  expect(stored(world)).toEqual(before);

  await ana.say("move everything tomorrow to friday");
  expect(ana.last.text).toContain("dentist · Fri 12 Mar 15:00");
  expect(ana.last.text).toContain("Left as it was: sertraline. It repeats");
  await ana.say("cancel everything on friday");
  expect(ana.last.text).toBe("⏭ 1 skipped · 🗑 2 deleted\n⏭ sertraline · Not Fri 12 Mar\n🗑 dentist\n🗑 budget");
  await ana.say("/undo");
  await ana.say("/undo");
  expect(stored(world)).toEqual(before);

  await ana.say("delete all my reminders");
  const question = ana.last;
  expect(question.text).toContain("Delete all 3?");
  expect(stored(world)).toEqual(before);
  await ana.say("remind me saturday 9am to run");
  await ana.press("Delete them", question);
  expect(world.sql("select title from tasks where kind = 'reminder' and deleted_at is null")).toEqual([
    { title: "run" },
  ]);
  await ana.say("/undo");

  await ana.say("mark all overdue as done");
  const receipt = ana.last;
  await ana.say("/tasks done");
  await ana.press("1");
  await ana.press("Reopen");
  await ana.press("Undo", receipt);
  expect(ana.texts.at(-2)).toMatch(/^↩️ 4 undone.*Changed since, so not undone: passport\.$/s);
  expect(stored(world).slice(0, 7)).toEqual(before);

  await ana.say("/activity");
  expect(ana.last.text).toContain(
    "✔️ 5 done: expenses, passport, call Dana, slides, sertraline\n12:00 by you · partly undone",
  );
});

test("/done goes by the numbers of the last list, or by a name, and the notice has buttons for all", async () => {
  const world = await withBacklog();
  const { ana } = world;
  const notice = ana.last;

  await ana.say("/done 4");
  expect(ana.last.text).toBe("✔️ 1 done\n✔️ budget");

  await ana.say("/reminders");
  const reminders = ana.last;
  await ana.say("/tasks");
  await ana.say("/done 1 and 9");
  expect(ana.last.text).toMatch(/✔️ expenses.*has the number 9/s);
  await ana.say("/done 1");
  expect(ana.last.text).toContain("expenses. That is already done.");
  await ana.say("/done 2-3", { replyTo: reminders });
  expect(ana.last.text).toBe("✔️ 2 done\n✔️ dentist\n✔️ call Dana");

  await ana.say("/done sertraline");
  expect(stored(world).find(({ title }) => title === "sertraline").answer).toBe("done");

  const { callback_data: all } = notice.buttons.flat().find(({ text }) => text === "✓ These 3 overdue");
  await ana.pressData(all, notice);
  await ana.pressData(all, notice);
  expect(ana.last.text).toBe("✔️ 2 done\n✔️ passport\n✔️ slides");
  expect(ana.toasts.at(-1)).toBe("None of those is overdue any more.");

  // The record of a ring's Done, and the numbers of a list, survive an export.
  const target = scratch();
  await runImport(settingsAt(target), await exportFile(world.dataDir, world.clock), world.clock);
  const bulks = "select id, bulk_id, after from changes where bulk_id is not null order by id";
  expect(query(databasePath(target), bulks)).toEqual(world.sql(bulks));

  await world.jumpTo("2027-03-12T07:00");
  await ana.say("/done 1");
  expect(ana.last.text).toContain("no numbered list");
});

test("short words under a list reach its lines, and holidays are not taken for today", async () => {
  const world = await withBacklog();
  const { ana } = world;
  const before = stored(world);

  for (const [text, expected] of [
    ["drop 4", "🗑 passport"],
    ["4 to friday", "passport · due Fri 12 Mar"],
    ["skip all reminders on bank holidays", "1 changed\nsertraline · tomorrow 08:00 🔁 · not on holidays"],
  ]) {
    await ana.say("/overdue");
    await ana.say(text);
    expect(ana.last.text, text).toContain(expected);
    await ana.press("Undo");
  }

  await ana.say("cancel everything on bank holidays");
  expect(ana.last.text).toContain("Name one day or stretch");
  await ana.say("all done except slides");
  expect(ana.last.text).toContain("Mark all 4 as done?\nexpenses, passport, call Dana, sertraline");
  expect(stored(world)).toEqual(before);
});
