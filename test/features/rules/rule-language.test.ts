import { expect, test } from "vitest";
import { GERMAN, speak } from "../../support/german.ts";
import { onRule } from "../../support/rules.ts";
import { startWorld } from "../../support/world.ts";

test("a form goes on in the chat's language after a restart, and stores English data", async () => {
  const world = await startWorld({ languages: [GERMAN] });
  const { ana } = world;
  await ana.say("/rule");

  speak(world, "de");
  await ana.press(/is created/);
  expect(ana.last.text).toContain("Nur manchmal?");
  await ana.press("Priorität");

  await world.restart();
  await ana.say("enormous");
  expect(ana.last.text).toBe("⚠️ priority ist eines von: low, normal, high.");

  for (const button of ["hoch", "Benachrichtige mich", "Standard text", "Save"]) await ana.press(button);
  expect(ana.texts.join("\n")).toContain("Wenn: Priorität ist hoch");
  expect(world.sql("select name, condition from rules where monitor is null")).toEqual([
    { name: "Neue Aufgabe, Priorität ist hoch: benachrichtige mich", condition: '{"priority":"high"}' },
  ]);
});

test("what was stored in English is shown in the language chosen later", async () => {
  const world = await startWorld({ languages: [GERMAN] });
  const { ana } = world;
  await ana.say("/rule");
  for (const button of [/is created/, "Every time", "Add tags"]) await ana.press(button);
  await ana.say("work");
  await ana.press("Save");
  await ana.say("/task Reel");

  speak(world, "de");
  await ana.say("/rules");
  expect(ana.last.text).toContain("1. Fristen");

  await onRule(ana, 4, "History");
  expect(ana.last.text).toContain("Reel → #work hinzufügen");
});
