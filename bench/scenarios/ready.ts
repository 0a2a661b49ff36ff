import { growth, median, where } from "../figures.ts";
import { withBot } from "../rig/bot.ts";

export async function restarts(run, bot) {
  const times = [];

  while (times.length < (run.short ? 1 : 3)) {
    await bot.child.stop();
    times.push(await bot.start());
  }

  return {
    value: median(times),
    note: `${times.map(Math.round).join(", ")}; first start ${Math.round(bot.firstStartMs)}`,
  };
}

export async function* ready(run) {
  for (const queue of run.queues) {
    const values = [];

    for (const size of run.sizes) {
      const result =
        run.starts[where(queue, size)] ??
        (await withBot(run, { name: "ready", queue, size }, (bot) => restarts(run, bot)));

      values.push(result.value);
      yield { measure: `Time to ready (${where(queue, size)})`, unit: "ms", ...result };
    }

    yield* growth(`Time to ready on ${queue}`, "ms", values, 1.2);
  }
}
