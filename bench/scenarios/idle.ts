import { setTimeout as sleep } from "node:timers/promises";
import { startOpenAi } from "../../test/stand-ins/openai.ts";
import { growth, none, under, where } from "../figures.ts";
import { withBot } from "../rig/bot.ts";
import { cpuMs, residentMb } from "../rig/usage.ts";
import { restarts } from "./ready.ts";

const MEMORY_MB = { redis: 150, embedded: 300 };

/** Bots at rest do not compete, so all are started and then watched together. */
function withAll(run, [setup, ...others], work, started = []) {
  if (!setup) return work(started);

  return withBot(run, setup, async (bot) => {
    // The embedded queue's first start builds the image that later ones load. Their times are kept for "ready".
    if (!setup.isFirstStart) run.starts[where(setup.queue, setup.size)] = await restarts(run, bot);

    return withAll(run, others, work, [...started, { ...setup, pid: bot.child.pid }]);
  });
}

async function watch(run, bots) {
  // The watch spans one sweep of the queue.
  const watchMs = run.short ? 2000 : 15_000;
  await sleep(run.short ? 2000 : 15_000);

  const before = bots.map(({ pid }) => cpuMs(pid));
  await sleep(watchMs);

  return bots.map((bot, index) => ({
    ...bot,
    cpu: (100 * (cpuMs(bot.pid) - before[index])) / watchMs,
    memory: residentMb(bot.pid),
  }));
}

export async function* idle(run) {
  const model = await startOpenAi();
  const shared = { name: "idle", env: { OPENAI_API_KEY: model.key, OPENAI_BASE_URL: model.url } };

  const setups = run.queues.flatMap((queue) => run.sizes.map((size) => ({ ...shared, queue, size })));
  if (run.queues.includes("embedded"))
    setups.push({ ...shared, queue: "embedded", size: run.sizes[0], isFirstStart: true });

  const results = await withAll(run, setups, (bots) => watch(run, bots)).finally(model.close);

  for (const { queue, size, isFirstStart, memory, cpu } of results) {
    const which = `${isFirstStart ? " after a first start" : ""} (${where(queue, size)})`;

    yield under({ measure: `Idle memory${which}`, value: memory, unit: "MB" }, MEMORY_MB[queue]);
    yield under({ measure: `Idle share of a core${which}`, value: cpu, unit: "%" }, 1);
  }

  for (const queue of run.queues) {
    const values = results
      .filter((each) => each.queue === queue && !each.isFirstStart)
      .map(({ memory }) => memory);

    yield* growth(`Idle memory on ${queue}`, "MB", values, 1.2);
  }

  const { requests, embeddings, speeches, transcriptions, rejections } = model;
  const calls = [requests, embeddings, speeches, transcriptions, rejections].flat();
  yield none({ measure: "Model calls while idle", value: calls.length });
}
