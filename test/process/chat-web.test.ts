import { expect, test } from "vitest";
import { startMachine } from "./tickler.ts";

test("the terminal chat starts no web server and sets no webhook, so it runs beside a bot that has them", async () => {
  const { tickler, telegram } = await startMachine();
  const chat = tickler("chat", {
    TELEGRAM_BOT_TOKEN: telegram.token,
    WEB_PORT: new URL(telegram.url).port,
    PUBLIC_URL: "https://tickler.invalid",
    TELEGRAM_WEBHOOK: "true",
  });
  chat.process.stdin.end("remind me in 10 minutes to stretch\n");

  expect(await chat.exited).toBe(0);
  expect(chat.output).toMatch(/✅.*stretch/i);
  expect(telegram.calls).toEqual([]);
});
