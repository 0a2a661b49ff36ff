import { expect, test } from "vitest";
import { ANA, BO, startWorld } from "../support/world.ts";

/** Bo has a reminder's card open in a group that he shares with Ana. */
async function startGroup() {
  const world = await startWorld();
  const [ana, bo] = [ANA, BO].map((user) => world.chat({ user, id: -500, type: "supergroup" }));
  await ana.say("/remind every day at 2pm water the plants");
  await bo.say("/reminders");
  await bo.press(/water the plants|^1$/);

  return {
    world,
    ana,
    bo,
    card: bo.last,
    toast: () => world.telegram.events.findLast(({ kind }) => kind === "toast")?.text,
    isKept: () => world.sql("select id from tasks where deleted_at is null").length === 1,
  };
}

test.each([true, false])("someone who was removed can press nothing (with a notice: %s)", async (notice) => {
  const { bo, card, toast, isKept } = await startGroup();

  await bo.leave({ notice, status: "kicked" });
  await bo.press(/Delete/, card);
  expect(toast()).toContain("no longer in this group");
  expect(isKept()).toBe(true);

  await bo.join();
  await bo.press(/Delete/, card);
  expect(isKept()).toBe(false);
});

test.each([
  ["is away", ({ world }) => world.telegram.fail(502, { method: "getChatMember", times: Infinity })],
  ["hides the members", ({ ana }) => ana.hideMembers()],
])("while Telegram %s, Done works, and other buttons do after a message", async (_name, obscure) => {
  const group = await startGroup();
  const { world, bo, card, toast, isKept } = group;
  await obscure(group);
  await world.passUntil("2027-03-10T14:00");

  await bo.press(/Done/);
  expect(world.sql("select answer from runs")).toEqual([{ answer: "done" }]);

  await bo.press(/Delete/, card);
  expect(toast()).toContain("does not confirm");
  expect(isKept()).toBe(true);

  await bo.say("/today");
  await bo.press(/Delete/, card);
  expect(isKept()).toBe(false);
});

test("a press in a private chat asks Telegram nothing", async () => {
  const world = await startWorld();
  await world.ana.say("remind me at 2pm to stretch");
  await world.ana.press("Undo");

  expect(world.telegram.calls.map(({ method }) => method)).not.toContain("getChatMember");
});
