import { expect, test } from "vitest";
import { startWorld } from "../../support/world.ts";
import { inChat, stateOf } from "./items.ts";

test("“same for…” repeats the change whose receipt is in view, and no other", async () => {
  const world = await startWorld({ now: "2027-03-10T12:00" });
  const { ana } = world;
  const states = () =>
    inChat(world, (scope) => [1, 2, 3, 4].map((id) => stateOf(scope, { kind: "task", id }, 1)).join(", "));
  await ana.say(
    "/remind thursday 3pm dentist\nthursday 10am vet\nevery day at 7am gym\nevery day at 6pm yoga",
  );

  for (const [said, expected] of [
    [["move the vet to friday", "do the same for the dentist pls"], "12 15:00, 12 10:00, 11 07:00, 10 18:00"],
    [["push vet back an hour", "Same for dentist"], "12 16:00, 12 11:00, 11 07:00, 10 18:00"],
    [["no gym tomorrow", "same for friday"], "12 16:00, 12 11:00, 13 07:00, 10 18:00"],
    [["skip yoga", "ditto for gym"], "12 16:00, 12 11:00, 14 07:00, 11 18:00"],
    [["pause gym", "same with yoga"], "12 16:00, 12 11:00, paused, paused"],
  ]) {
    for (const text of said) await ana.say(text);
    expect(states(), said[1]).toBe(expected);
  }

  await ana.say("cancel the vet");
  await ana.press("Undo");
  const before = states();
  await ana.say("same for the dentist");
  expect(ana.last.text).toContain("I can't tell which change to repeat");

  for (const said of [
    ["cancel the vet", "undo"],
    ["make vet urgent", "when is gym"],
    ["rename vet to cat"],
  ]) {
    for (const text of [...said, "same for the dentist"]) await ana.say(text);
    expect(ana.last.text, said[0]).toContain("I can't tell which change to repeat");
  }

  await ana.say("make cat low priority");
  await ana.say("same for the plumber");
  expect(ana.last.text).toContain("I found nothing called “the plumber”");
  expect(states()).toBe(before);
});
