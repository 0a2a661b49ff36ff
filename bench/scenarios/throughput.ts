import { setTimeout as sleep } from "node:timers/promises";
import { against, count, median, where } from "../figures.ts";
import { withDelayedJobs } from "../rig/baselines.ts";
import { MOST_CHATS, withBot } from "../rig/bot.ts";
import { now } from "../rig/clock.ts";
import { arrival, schedule, spread } from "../rig/side.ts";

/** Messages a second, from the due instant to the last arrival. */
async function round(side, chats) {
  const { startsAt, entries } = await schedule(side, spread(chats));
  await sleep(Math.max(0, startsAt - now()));

  const before = performance.eventLoopUtilization();
  await arrival(side, entries);

  const endedAt = Math.max(...entries.map(({ arrivedAt }) => arrivedAt));
  return {
    rate: chats / ((endedAt - startsAt) / 1000),
    busy: performance.eventLoopUtilization(before).utilization,
  };
}

async function measure(run, side, crowds) {
  const results = [];
  await round(side, crowds[0]);

  for (const chats of crowds) {
    const rounds = [];
    while (rounds.length < (run.short ? 1 : 3)) rounds.push(await round(side, chats));

    const rates = rounds.map(({ rate }) => rate);
    const busy = Math.round(100 * Math.max(...rounds.map((each) => each.busy)));
    results.push({
      rate: median(rates),
      note: `${rates.map(Math.round).join(", ")}, stand-in ${busy}% busy`,
    });
  }

  return results;
}

export async function* throughput(run) {
  const crowds = run.short ? [200] : [1000, MOST_CHATS];
  const lifted = { chats: MOST_CHATS, flood: false };

  // The target is for Redis, so the embedded queue is measured only when it alone is asked for.
  const [queue] = run.queues;
  const setup = { name: "throughput", queue, size: run.largest, ...lifted };

  const baselines = await withDelayedJobs(run, lifted, (side) => measure(run, side, crowds));
  const results = await withBot(run, setup, (bot) => measure(run, bot, crowds));

  for (const [index, chats] of crowds.entries()) {
    const row = {
      measure: `${count(chats)} chats at once, limits lifted (${where(queue, run.largest)})`,
      value: results[index].rate,
      unit: "/s",
      baseline: baselines[index].rate,
      note: `bot ${results[index].note}; baseline ${baselines[index].note}`,
    };

    yield queue === "redis" ? against(row, { atLeast: 0.8 }) : row;
  }
}
