import { expect, test } from "vitest";
import { notify, on, onRule, startRules } from "../../support/rules.ts";
import { probe, runNow, runsOf, sends } from "../../support/schedules.ts";
import { seedSchedule } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

test("Run now takes the place of a failed run that waits for its next try", async () => {
  let isMended = false;
  const flaky = probe(() => {
    if (!isMended) throw new Error("No such site.");
    return sends("It works");
  });
  const world = await startWorld({ jobTypes: [flaky] });
  await world.ana.say("/start");
  await seedSchedule(world, { jobType: "probe" });

  await runNow(world);
  isMended = true;
  expect(await runNow(world)).toBe("It works");

  await world.pass({ minutes: 10 });
  expect(runsOf(world).map(({ status }) => status)).toEqual(["failed", "success"]);
  expect(world.ana.last.text).toBe("It works");
});

test("a rule that runs on several tasks counts what became of them", async () => {
  const raise = on(
    "task.due_approaching",
    { days_before: 2 },
    { type: "set_priority", priority: "high" },
    "Raise",
  );
  const { ana } = await startRules([raise]);
  for (const title of ["Edit", "Colour", "Export !high"]) await ana.say(`/task ${title} due Friday`);

  await onRule(ana, 4, "Run now");
  expect(ana.last.text).toContain("“Raise” ran on 3 tasks: 2 changed, 1 skipped.");

  await onRule(ana, 4);
  expect(ana.last.text).toContain("Last: today 12:00, 2 changed, 1 skipped");
});

test("a rule searches the whole of a long note", async () => {
  const { world, ana } = await startRules([on("note.created", { words: "invoice" }, notify("Found it"))]);
  await ana.say(`/note ${"lorem ".repeat(668)} invoice`);
  await world.settle();

  expect(ana.texts.join()).toContain("Found it");
});
