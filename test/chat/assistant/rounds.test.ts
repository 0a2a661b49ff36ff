import { expect, test } from "vitest";
import { calls, cutOff, fails, says } from "../../stand-ins/openai.ts";
import { change, startHousehold } from "./household.ts";

const BOTH = "scrap the bank call, and I need a poke at 5pm today about the parcel";

test("a local model is held to a call that code suggests, and once more after a refusal or a part", async () => {
  const { ana, model, ask, live } = await startHousehold();
  const held = () => model.requests.splice(0).map(({ tool_choice }) => tool_choice === "required");

  await ask("thanks, you are a great help", says("You are welcome."));
  expect(held()).toEqual([false]);

  await ask(
    "the plumber said he would be here tomorrow at 2pm, he is never on time",
    calls("just_talk"),
    says("Oh dear."),
  );
  expect(held()).toEqual([true, false]);
  expect(ana.last.text).toBe("Oh dear.\n\nℹ️ Nothing was saved or changed.");

  const untranslated = calls("add_reminder", { title: "Tee", when: "morgen um 15 Uhr" });
  await ask("Erinnere mich morgen um 15 Uhr an Tee", untranslated, says("OK"), untranslated);
  expect(held()).toEqual([true, false, true, false]);
  expect(ana.last.text).toContain("Nothing was saved");

  await ask("Erinnere mich an den Tee", cutOff("I will, I will"), says("Wann?"));
  expect(held()).toEqual([true, false]);

  await ask(BOTH, change({ action: "delete", items: ["bank"] }));
  expect(model.requests[0].messages.at(-1).content).toMatch(
    /"delete".*phone the bank.*add_reminder.*5pm today/s,
  );
  expect(held()).toEqual([true, false, true]);
  expect(live()).toBe(6);
  expect(ana.last.text).toBe("ℹ️ Only what the cards above show is saved.");

  await ask(
    "the toner is finally off my plate",
    fails(400, { message: "tool_choice is not supported" }),
    change({ action: "finish" }),
  );
  expect(held()).toEqual([true, false, false]);
  expect(ana.last.text).toMatch(/Done.*toner/s);
});
