import { expect, test } from "vitest";
import { startWorld } from "../../support/world.ts";

test("words that could change the time are asked about, with no button against them", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("remind me at 9am mid april to file taxes");
  expect(ana.last.text).toContain("“mid april”");
  expect(ana.buttons).toEqual(["Keep as a note", "Cancel"]);

  await ana.say("15 april");
  expect(ana.last.text).toMatch(/^✅ file taxes\n.*15 Apr.*09:00/s);

  await ana.say("remind me tomorrow dentist 14:30 bring forms");
  await ana.press("Tomorrow 14:30");
  expect(ana.last.text).toMatch(/^✅ dentist.*14:30/s);

  await ana.say("school run weekdays at 8am except from 11 march until 19 march");
  expect(ana.last.text).toMatch(/^✅ school run\n.*Next: Mon 22 Mar/s);
});
