import { expect, test } from "vitest";
import { ANA, BO } from "../../support/open-world.ts";
import { GROUP, stored, withBacklog } from "./backlog.ts";

test("a triage takes one tap for each item, and a tap that comes second does nothing", async () => {
  const world = await withBacklog(({ chat }) => chat({ user: ANA, ...GROUP }));
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, ...GROUP }));
  const before = stored(world);

  await ana.press("One by one");
  const count = ana.messages.length;
  expect(ana.last.text).toBe("Overdue: 1 of 5\n📌 expenses\noverdue by 2 days");

  const drop = ana.last.buttons.flat().find(({ text }) => text === "Drop");
  await ana.press("✓ Done");
  await bo.pressData(drop.callback_data);
  expect(bo.toasts.at(-1)).toBe("That one is already dealt with.");
  await ana.press("↩ Back");
  expect(stored(world)).toEqual(before);

  for (const label of ["Next week", "Skip", "Today", "Tomorrow", "Drop", "↩ Back", "✓ Done"])
    await ana.press(label);
  expect(ana.messages).toHaveLength(count);
  expect(ana.last.text.split("\n")).toEqual([
    "📅 3 moved · ✔️ 1 done",
    "expenses · due Mon 15 Mar 10:00",
    "call Dana · today 13:00",
    "slides · due tomorrow 16:00",
    "✔️ sertraline · today 08:00 · by Ana, today 12:00 · next: tomorrow 08:00 🔁",
    "",
    "1 is still overdue. /triage goes on.",
  ]);
  await ana.press("Undo all");
  expect(stored(world)).toEqual(before);

  // What is finished elsewhere meanwhile is not dropped.
  await ana.say("/triage");
  const card = ana.last;
  await bo.say("/done expenses");
  await ana.press("Drop", card);
  await ana.press("Stop");
  expect(ana.texts.at(-2)).toBe("Nothing was changed.\n4 are still overdue. /triage goes on.");

  // Each goes by the numbers of their own list.
  await ana.say("/tasks");
  await bo.say("/reminders");
  await ana.say("/done 1");
  expect(ana.last.text).toContain("✔️ passport");
});

test("a typed word answers the card or question in view, and not a ring further up", async () => {
  const world = await withBacklog();
  const { ana } = world;
  const before = stored(world);

  for (const text of ["/triage", "done", "tmrw", "later", "drop it", "stop"]) await ana.say(text);
  expect(ana.last.text.split("\n").slice(1, 4)).toEqual([
    "✔️ expenses",
    "passport · due tomorrow",
    "🗑 slides",
  ]);
  await ana.press("Undo all");

  for (const [asking, answer, expected] of [
    ["clear overdue", "done", "5 done"],
    ["clear overdue", "drop them", "4 deleted"],
    ["snooze all overdue", "friday", "passport · due Fri 12 Mar"],
  ]) {
    await ana.say(asking);
    await ana.say(answer);
    expect(ana.last.text, answer).toContain(expected);
    await ana.press("Undo");
  }
  expect(stored(world)).toEqual(before);
});
