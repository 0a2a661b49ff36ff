import { expect, onTestFinished, test } from "vitest";
import { startTelegram } from "./telegram.ts";

test("privacy mode hides mentions, and bare commands after another bot spoke, until the bot is an admin", async () => {
  const telegram = await startTelegram({ privacy: true });
  onTestFinished(telegram.close);
  const member = (user) => telegram.chat({ user, id: -500, type: "supergroup" });
  const ana = member({ id: 101 });

  function isDelivered(text) {
    const before = telegram.unconfirmed;
    ana.say(text);

    return telegram.unconfirmed > before;
  }
  const delivered = () =>
    ["/today", `/today@${telegram.username}`, `@${telegram.username} hi`].map(isDelivered);

  expect(delivered()).toEqual([true, true, false]);

  member({ id: 9, is_bot: true }).say("Rolled a six");
  expect(delivered()).toEqual([false, true, false]);

  ana.promoteBot();
  expect(delivered()).toEqual([true, true, true]);
});
