import { expect, test } from "vitest";
import { setRaising } from "../../src/features/tasks/raising.ts";
import { startAssistant, task } from "../support/assistant.ts";
import { on, onRule, onTask, startRules } from "../support/rules.ts";
import { numbered, seedNotes } from "../support/seed.ts";
import { perform } from "../support/tasks.ts";
import { ANA, BO, startWorld } from "../support/world.ts";

async function activity(person) {
  await person.say("/activity");

  return person.last.text;
}

test("a group's activity names each person, the asker too", async () => {
  const world = await startWorld();
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup" }));
  await ana.say("/task Book the hall");
  await world.pass({ days: 1, minutes: 5 });
  await onTask(bo, "hall", /Done/);

  expect(await activity(ana)).toBe(
    "Today\nTask Book the hall: done\n12:05 by Bo\n\nYesterday\nTask Book the hall: added\n12:00 by Ana",
  );
  expect(await activity(world.ana)).toContain("Nothing has changed");
});

test("what the model did is credited to who asked it", async () => {
  const { ana, ask } = await startAssistant();
  await ana.say("/task Reel #draft #video");
  await ask(
    "Das Reel ist dringend",
    task({ action: "upsert", id: 1, priority: "high", tags: ["video", "rush"] }),
  );
  await ana.press("Change");

  expect(await activity(ana)).toContain(
    "Task Reel: priority normal → high, added #rush, removed #draft\n12:00 by you, through the model",
  );
});

test("a rule is named for what it did, even once it is deleted", async () => {
  const { ana } = await startRules([on("task.created", {}, { type: "add_tags", tags: ["work"] }, "Tagger")]);
  await ana.say("/task Reel #video");
  await onRule(ana, 4, "Delete");

  expect((await activity(ana)).split("\n\n")).toEqual([
    "Today\nRule Tagger: deleted\n12:00 by you",
    "Task Reel: added #work\n12:00 by ⚡ Tagger",
    "Task Reel: added\n12:00 by you",
    "Rule Tagger: added\n12:00 by you",
  ]);
});

test("the overdue monitor is named for the priority that it raised", async () => {
  const { world, ana } = await startRules([]);
  await ana.say("/task Reel due tomorrow");
  await perform(world, setRaising, { raises: true });
  await world.pass({ days: 2 });

  expect(await activity(ana)).toContain("Task Reel: priority normal → high\n09:00 by ⚡ Overdue monitor");
});

test("what was undone says so", async () => {
  const { ana } = await startRules([]);
  await ana.say("remind me at 5pm to call <Dana>");
  await ana.press("Undo");

  expect(await activity(ana)).toBe("Today\nReminder call <Dana>: added\n12:00 by you · undone");
});

test("paging reaches every change once", async () => {
  const { world, ana } = await startRules([]);
  const notes = numbered(23, (n) => `n${n}`);
  await seedNotes(world, notes);

  let text = await activity(ana);
  while (ana.buttons.includes("Older ›")) {
    await ana.press("Older ›");
    text += ana.last.text;
  }

  expect(text.match(/n\d+/g)).toEqual(notes.toReversed());
});
