import { fileURLToPath } from "node:url";
import { Queue } from "bullmq";
import { chatIdOf } from "../seed/chats.ts";
import { startChild } from "./child.ts";
import { withSide } from "./side.ts";

export const CONCURRENCY = 50;

async function withProgram(name, { folder, telegram, redis }, work) {
  const child = startChild([fileURLToPath(new URL(`../baselines/${name}.mjs`, import.meta.url))], {
    cwd: folder,
    env: { TOKEN: telegram.token, API_ROOT: telegram.url, REDIS_URL: redis?.url, CONCURRENCY },
  });

  try {
    await child.until("the baseline to start", () => child.output().includes("ready"));
    return await work(child);
  } finally {
    await child.stop();
  }
}

export function withDelayedJobs(run, { chats, flood }, work) {
  return withSide(run, { chats, flood, queue: "redis" }, async (side) => {
    const queue = new Queue("reminders", { connection: { url: side.redis.url } });

    function store(entries) {
      const timestamp = Date.now();

      return queue.addBulk(
        entries.map(({ chat, title, dueAt }) => ({
          name: "ring",
          data: { chatId: chatIdOf(chat), title },
          opts: { timestamp, delay: dueAt - timestamp, removeOnComplete: true },
        })),
      );
    }

    try {
      return await withProgram("delayed-jobs", side, (child) => work({ ...side, child, store }));
    } finally {
      await queue.close();
    }
  });
}

export function withEchoBot(run, { chats, flood }, work) {
  return withSide(run, { chats, flood }, (side) =>
    withProgram("echo", side, (child) => work({ ...side, child })),
  );
}
