import { expect, test } from "vitest";
import { startApiWorld } from "../../support/api.ts";
import { DIGEST, schedule, startAssistant } from "../../support/assistant.ts";
import { openSchedule } from "../../support/schedules.ts";
import { startWorld } from "../../support/world.ts";

const FORTNIGHTLY = "FREQ=WEEKLY;INTERVAL=2;BYDAY=FR;BYMINUTE=0;BYHOUR=";

test("the form keeps the weeks, and reads its own words", async () => {
  const world = await startWorld();
  const { ana } = world;
  await ana.say("digest every other Friday at 9am");
  await world.jumpTo("2027-03-13T12:00");

  await openSchedule(ana);
  await ana.press("Edit");
  for (const [typed, next] of [
    ["Every other Friday at 10:00", "Next: Fri 26 Mar 10:00 · Fri 9 Apr 10:00"],
    ["0 9 13 * 5", "Next: Fri 19 Mar 09:00"],
    ["Monthly on the 13th, and also every Friday, at 13:00", "Next: today 13:00 · Fri 19 Mar 13:00"],
  ]) {
    await ana.press("When");
    await ana.say(typed);
    expect(ana.last.text).toContain(next);
  }

  await ana.press("When");
  expect(ana.last.text).toContain("Now: 0 13 13 * 5");
});

test("the model's rule keeps the weeks, with or without the user's words", async () => {
  const { world, ana, ask } = await startAssistant();
  await ask("Alle zwei Wochen", schedule({ ...DIGEST, cron: undefined, rrule: `${FORTNIGHTLY}9` }));
  await ana.press("Add");
  await world.jumpTo("2027-03-13T12:00");

  await ask("Lieber um zehn", schedule({ action: "upsert", id: 1, rrule: `${FORTNIGHTLY}10` }));
  await ana.press("Change");
  expect(ana.texts.join()).toContain("Next: Fri 26 Mar 10:00");

  await ask("Lieber um elf", schedule({ action: "upsert", id: 1, rrule: `${FORTNIGHTLY}11`, when: "11am" }));
  await ana.press("Change");
  expect(ana.texts.join()).toContain("Next: Fri 26 Mar 11:00");
});

test("the API keeps the days and what is left of the count, for every kind", async () => {
  const { api, ...world } = await startApiWorld();
  const when = "every 3 days at 9am 3 times";
  const { schedule: digest } = await api("POST /api/schedules", { jobType: "digest", when });
  const { task } = await api("POST /api/reminders", { title: "Pill", when });
  const { rule } = await api("POST /api/rules", { trigger: "cron", action: { type: "briefing" }, when });
  await world.passUntil("2027-03-11T12:00");

  for (const [kind, { id }, change] of [
    ["schedule", digest, { rrule: digest.rrule.replace("BYHOUR=9", "BYHOUR=15") }],
    ["task", task, { when: "every 3 days at 3pm, 3 times" }],
    ["rule", rule, { rrule: "FREQ=DAILY;INTERVAL=3;BYHOUR=15;COUNT=3" }],
  ]) {
    const { next } = (await api(`PATCH /api/${kind}s/${id}`, change))[kind];

    expect(next.map(Date.parse), kind).toEqual(["2027-03-14T15:00", "2027-03-17T15:00"].map(world.instant));
  }
});

test("a deadline that was done early, and a day that was skipped, do not come back", async () => {
  const { api, ana, ...world } = await startApiWorld();
  const { task } = await api("POST /api/tasks", { title: "Invoice", when: "every Friday at 9am" });
  await api(`PATCH /api/tasks/${task.id}`, { status: "done" });

  const moved = await api(`PATCH /api/tasks/${task.id}`, { when: "5pm" });
  expect(Date.parse(moved.task.dueAt)).toBe(world.instant("2027-03-19T17:00"));

  await ana.say("remind me every Friday at 9am to swim");
  await ana.say("/reminders");
  await ana.press("1");
  await ana.press(/^Skip/);
  const { task: reminder } = await api(`PATCH /api/tasks/${task.id + 1}`, { when: "5pm" });

  expect(Date.parse(reminder.next[0])).toBe(world.instant("2027-03-19T17:00"));
});
