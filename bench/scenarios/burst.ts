import { setTimeout as sleep } from "node:timers/promises";
import { against, none, under, where } from "../figures.ts";
import { MOST_CHATS, withBot } from "../rig/bot.ts";
import { now } from "../rig/clock.ts";
import { arrival, schedule, spread } from "../rig/side.ts";

const ALLOWED_RATE = 30;

async function measure(run, bot) {
  const chats = run.short ? 150 : 1000;
  const command = (chat) => bot.telegram.exchange(chat, (person) => person.say("/today"));
  await command(MOST_CHATS);

  const plan = spread(chats).map(({ chat }) => ({ chat, priority: chat % 10 === 0 ? "high" : "normal" }));
  const { startsAt, entries } = await schedule(bot, plan);

  // The first comes just as the clock fires, and the others fall at different points of the second.
  const commands = Array.from({ length: run.short ? 3 : 10 }, async (_, index) => {
    await sleep(startsAt + 20 + index * (run.short ? 1130 : 3130) - now());
    return (await command(chats + 1 + index)).ms;
  });
  const [, ...waits] = await Promise.all([arrival(bot, entries), ...commands]);

  const times = (wanted) =>
    entries.filter(({ priority }) => priority === wanted).map(({ arrivedAt }) => arrivedAt);
  const lastHigh = Math.max(...times("high"));
  const endedAt = Math.max(lastHigh, ...times("normal"));
  const sent = bot.telegram.messages.filter(({ at }) => at >= startsAt && at <= endedAt).length;

  return {
    chats,
    waits,
    // The first 30 need no time at all, so counting them would flatter the rate.
    rate: (sent - ALLOWED_RATE) / ((endedAt - startsAt) / 1000),
    lastsMs: endedAt - startsAt,
    jumped: times("normal").filter((at) => at < lastHigh).length,
    refused: bot.telegram.calls.filter(({ status }) => status === 429).length,
  };
}

export async function* burst(run) {
  for (const queue of run.someQueues) {
    const setup = { name: "burst", queue, size: run.largest, chats: MOST_CHATS };
    const { chats, waits, rate, lastsMs, jumped, refused } = await withBot(run, setup, (bot) =>
      measure(run, bot),
    );
    const name = (what) => `${chats} chats at once: ${what} (${where(queue, run.largest)})`;

    const note = `the last came after ${(lastsMs / 1000).toFixed(1)} s`;
    yield against(
      { measure: name("rate"), value: rate, unit: "/s", baseline: ALLOWED_RATE, note },
      { atLeast: 0.95 },
    );
    yield none({ measure: name("normal ones ahead of a high one"), value: jumped });
    yield none({ measure: name("429s"), value: refused });
    yield under(
      { measure: name(`slowest of ${waits.length} commands`), value: Math.max(...waits), unit: "ms" },
      1000,
    );
  }
}
