import { expect, test } from "vitest";
import { ANA, startWorld } from "../support/world.ts";

const ringsIn = (person) => person.texts.filter((text) => text.startsWith("⏰"));

async function withReminder() {
  const world = await startWorld();
  const ana = world.chat({ user: ANA, id: -500, type: "supergroup" });
  await ana.say("/remind in 5 minutes take the tablet");

  return { world, ana };
}

test.each([
  "CHAT_WRITE_FORBIDDEN",
  "CHAT_RESTRICTED",
  "have no write access to the chat",
  "not enough rights to send text messages to the chat",
])("a ring is held through “%s”, and arrives when that ends unannounced", async (reason) => {
  const { world, ana } = await withReminder();

  await ana.forbidWriting(reason);
  await world.pass({ minutes: 8 });
  await world.restart();
  expect(ringsIn(ana)).toEqual([]);

  await ana.forbidWriting(undefined);
  await world.pass({ minutes: 15 });
  expect(ringsIn(ana)).toEqual([expect.stringContaining("take the tablet")]);
});

test("a held ring goes as soon as someone speaks, and is not tried once the bot is removed", async () => {
  const { world, ana } = await withReminder();
  await ana.forbidWriting("CHAT_RESTRICTED");
  await world.pass({ minutes: 5 });
  await ana.forbidWriting(undefined);
  await ana.say("/remind in 5 minutes stretch");
  expect(ringsIn(ana)).toHaveLength(1);

  await ana.forbidWriting("CHAT_RESTRICTED");
  await world.pass({ minutes: 5 });
  await ana.kickBot();
  await world.pass({ minutes: 15 });

  const sends = () => world.telegram.calls.filter(({ method }) => method === "sendMessage").length;
  const before = sends();
  await world.pass({ hours: 2 });
  expect(sends()).toBe(before);
});

test("an unknown refusal delays a ring, and holds up nothing else", async () => {
  const { world, ana } = await withReminder();

  // The second try is the one without formatting.
  world.telegram.fail(400, { reason: "SOMETHING_NEW", times: 2 });
  await world.pass({ minutes: 5 });
  await ana.say("/why");
  expect(ana.last.text).toContain("not delivered yet: Telegram refused it (Bad Request: SOMETHING_NEW)");

  await world.pass({ minutes: 1 });
  expect(ringsIn(ana)).toEqual([expect.stringContaining("take the tablet")]);
});

test("a ring that is refused for a day is given up, and /why says so", async () => {
  const { world, ana } = await withReminder();

  world.telegram.fail(400, { reason: "SOMETHING_NEW", times: Infinity });
  await world.pass({ minutes: 6 });
  await world.jumpTo("2027-03-11T13:00");
  world.telegram.heal();
  await ana.say("/why");

  expect(ana.last.text).toContain("failed: Telegram refused it");
});

test("a group that forbids photos still gets its rings", async () => {
  const { world, ana } = await withReminder();
  await ana.sendMedia("photo", { caption: "/remind in 1 minute print this" });

  world.telegram.fail(400, { method: "sendPhoto", reason: "not enough rights to send photos to the chat" });
  await world.pass({ minutes: 5 });

  expect(ringsIn(ana)).toHaveLength(2);
});
