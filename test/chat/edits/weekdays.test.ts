import { expect, test } from "vitest";
import { editOrRefuse } from "../../../src/chat/edits/choices.ts";
import { findEditable } from "../../../src/chat/edits/item.ts";
import { editAsked } from "../../../src/language/index.ts";
import { calls } from "../../stand-ins/openai.ts";
import { startAssistant } from "../../support/assistant.ts";
import { startWorld } from "../../support/world.ts";
import { inChat, make, move, outcome, stateOf, tried } from "./items.ts";

const WEDNESDAY = { now: "2027-03-10T12:00", zone: "Europe/Berlin" };
const PICKUP = "remind me every weekday at 16:45 school pickup";
const EARLY_FRIDAY = "10 16:45, 11 16:45, 12 13:45, 15 16:45, 16 16:45, 17 16:45, 18 16:45, 19 13:45";

const times = (world, count = 8) => inChat(world, (scope) => stateOf(scope, { kind: "task", id: 1 }, count));
const buttons = ({ last }) => last.buttons.flat().map(({ text }) => text);

test("a new hour on some weekdays leaves the other days", async () => {
  const world = await startWorld(WEDNESDAY);
  await world.ana.say(PICKUP);

  for (const text of [
    "on fridays pickup is at 1.45pm",
    "on fridays pickup is at 1.45pm not 4.45",
    "actualy on fridays they get out at 2 so pickup is 1.45 on fridays",
    "pickup is 13:45 every friday from now on",
    "move pickup on fridays to 1:45pm",
    "on fridays, move pickup to 1:45",
    "move pickup 3 hours earlier on fridays",
    "move friday's pickup to 1:45pm from now on",
  ]) {
    await world.ana.say(text);
    expect(times(world), text).toBe(EARLY_FRIDAY);
    await world.ana.press("Undo");
  }
});

test.each([
  "move pickup to 1:45pm on fridays",
  "make it 1:45pm on fridays",
  "change pickup to fridays at 13:45",
])("“%s” may be the whole new repeat, so it is asked about", async (text) => {
  const world = await startWorld(WEDNESDAY);
  await world.ana.say(PICKUP);
  await world.ana.say(text);

  const [keeping, only] = buttons(world.ana);
  expect(world.ana.last.text).toContain("Keep the other days?");
  expect(only).toBe("Every Friday at 13:45");

  await world.ana.press(keeping);
  expect(times(world)).toBe(EARLY_FRIDAY);
});

test("“make the pills 10am at weekends” offers the pills that there are", async () => {
  const world = await startWorld(WEDNESDAY);
  const { ana } = world;
  await ana.say("remind me every day at 8am to take my thyroid pills");
  await ana.say("make the pills 10am at weekends");
  await ana.press(buttons(ana)[0]);
  await ana.press(buttons(ana)[0]);

  expect(times(world, 5)).toBe("11 08:00, 12 08:00, 13 10:00, 14 10:00, 15 08:00");
});

test("the repeat keeps its end, its weeks and its other times of day", async () => {
  const world = await startWorld(WEDNESDAY);
  await world.ana.say("/start");
  const after = (repeat, ...edits) =>
    tried(world, (scope) => {
      const ref = make(scope, repeat);
      outcome(scope, ref, edits);

      return stateOf(scope, ref, 5);
    });
  const fridays = (to) => move(to, { on: "fridays" });

  expect(after("every day at 1pm until friday", fridays("6pm"))).toBe("10 13:00, 11 13:00, 12 18:00");
  expect(after("every day at 1pm 4 times", fridays("6pm"))).toBe("10 13:00, 11 13:00, 12 18:00, 13 13:00");
  expect(after("every 2 weeks on thursday and friday at 9am", fridays("7am"))).toBe(
    "11 09:00, 12 07:00, 25 09:00, 26 07:00, 04-08 09:00",
  );
  expect(after("every day at 8am and 8pm", fridays("10am"), 0)).toBe(
    "10 20:00, 11 08:00, 11 20:00, 12 10:00, 12 20:00",
  );
  expect(after("schedule: 0 8 * * *", move("10am at weekends"), 0)).toBe(
    "11 08:00, 12 08:00, 13 10:00, 14 10:00, 15 08:00",
  );
  expect(after("mondays and fridays at 9am", fridays("saturdays at 11am"))).toBe(
    "13 11:00, 15 09:00, 20 11:00, 22 09:00, 27 11:00",
  );
  expect(after("every day at 8am", move("weekdays at 8am"))).toBe(
    "11 08:00, 12 08:00, 15 08:00, 16 08:00, 17 08:00",
  );
});

test("a script's move on every Friday leaves the other days, and one that may drop them is refused", async () => {
  const world = await startWorld(WEDNESDAY);
  await world.ana.say(PICKUP);
  const send = (request) =>
    inChat(world, (scope) => {
      const edit = editAsked({ action: "move", ...request }, WEDNESDAY.zone);

      editOrRefuse(scope, findEditable(scope, { kind: "task", id: 1 }), edit, undefined);
    });

  expect(() => send({ when: "every friday at 13:45" })).toThrow("Keep the other days?");
  send({ when: "13:45", on: "every friday", reach: "all" });
  expect(times(world)).toBe(EARLY_FRIDAY);
});

test("the model's move on every Friday leaves the other days", async () => {
  const { world, ana, ask } = await startAssistant(WEDNESDAY);
  await ana.say(PICKUP);
  await ask(
    "pickup is 13:45 every friday from now on ok?? other days same",
    calls("change_item", {
      action: "move",
      items: ["school pickup"],
      when: "13:45",
      on: "every friday",
      reach: "all",
    }),
  );

  await ana.press("Change");
  expect(times(world)).toBe(EARLY_FRIDAY);
});

test("a repeat whose days have different hours takes a change to all of them", async () => {
  const world = await startWorld(WEDNESDAY);
  const { ana } = world;
  await ana.say("remind me mondays 6pm and fridays 8pm gym");

  for (const [text, expected, press] of [
    ["make it 7pm", "12 19:00, 15 19:00"],
    ["make gym 7pm", "12 19:00, 15 19:00"],
    ["move gym to 7", "12 19:00, 15 19:00"],
    ["push gym back an hour from now on", "12 21:00, 15 19:00"],
    ["move the 6pm gym to 5pm", "12 20:00, 15 17:00"],
    ["add 7am to gym", "12 07:00, 12 20:00"],
    ["stop the 8pm gym", "15 18:00, 22 18:00"],
    ["make gym daily", "10 20:00, 11 20:00", "20:00"],
  ]) {
    await ana.say(text);
    if (press) await ana.press(press);
    expect(times(world, 2), text).toBe(expected);
    await ana.press("Undo");
  }

  const after = (repeat, ...edits) => tried(world, (scope) => outcome(scope, make(scope, repeat), edits));

  expect(after("mondays 6am and fridays 8pm", move("at 7"))).toBe("❓ [07:00] [19:00]");
  expect(after("mondays 6pm and fridays 8pm until monday", move("7pm"))).toBe("12 19:00, 15 19:00");
  expect(after("mondays 6pm and fridays 8pm", move("8am and 5pm"))).toBe("12 08:00, 12 17:00, 15 08:00");
});
