import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "../../test/faults/rig/redis.ts";
import { now } from "./clock.ts";
import { createLedger } from "./ledger.ts";
import { openTelegram } from "./telegram.ts";

// The bot looks for another process's rows once a second.
const NOTICE = 1050;

/** Gives one side of a comparison a folder, a Telegram and a Redis of its own, and checks what it delivered. */
export async function withSide(run, { chats, flood = true, queue }, work) {
  const folder = mkdtempSync(join(run.folder, "side-"));
  const telegram = await openTelegram({ chats, flood });
  const redis = queue === "redis" ? await startRedis(folder) : undefined;
  const ledger = createLedger(telegram);

  try {
    const result = await work({ folder, telegram, redis, ledger, chats });
    ledger.check();
    return result;
  } finally {
    await Promise.all([telegram.close(), redis?.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Stores reminders that are each due `after` ms from a common start, a little way ahead. */
export async function schedule(side, plan) {
  const startsAt = Math.ceil(now() + NOTICE + 450 + plan.length * 0.3);
  const entries = plan.map(({ after = 0, ...rest }) =>
    side.ledger.expect({ ...rest, dueAt: startsAt + after }),
  );

  await side.store(entries);
  if (now() > startsAt - NOTICE)
    console.error("  Storing was slow, which may count as lateness. Is the machine busy?");

  return { startsAt, entries };
}

export async function arrival(side, entries) {
  await sleep(Math.max(0, entries.at(-1).dueAt - now()));
  await side.child
    .until("the reminders", () => entries.every(({ arrivedAt }) => arrivedAt))
    .catch((error) => {
      throw new Error(
        `${entries.filter(({ arrivedAt }) => !arrivedAt).length} reminders were lost: ${error.message}`,
      );
    });

  return entries;
}

export async function ring(side, plan) {
  return arrival(side, (await schedule(side, plan)).entries);
}

/** One reminder for each of `count` chats, `gap` ms apart. */
export function spread(count, { gap = 0, firstChat = 1 } = {}) {
  return Array.from({ length: count }, (_, index) => ({ chat: firstChat + index, after: index * gap }));
}
