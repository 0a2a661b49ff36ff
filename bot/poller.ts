import { type Api, GrammyError } from "grammy";
import type { Update } from "grammy/types";
import { sleep } from "../src/clock/clock.ts";
import type { Core } from "../src/core.ts";
import { isStorageFault } from "../src/db/open.ts";
import { type Incoming, storeUpdates } from "../src/inbox/updates.ts";
import { DAY, MINUTE, SECOND } from "../src/time/units.ts";
import { describeFailure, isBadToken } from "./api.ts";

export const POLL_SECONDS = 25;

const WANTED = ["message", "edited_message", "callback_query", "my_chat_member"] as const;
const LONGEST_BACKOFF = 10 * SECOND;

export interface Poller {
  /** Why updates may not be reaching the bot. */
  trouble(): string | null;
  stop(): Promise<void>;
}

/** Long polling that confirms an update only once it is stored. `prepare` is tried until it succeeds once. */
export function startPoller(core: Core, api: Api, prepare: (signal: GrammySignal) => Promise<void>): Poller {
  const stopping = new AbortController();
  // grammY types its signal with a polyfill's class, and takes the real one.
  const signal = stopping.signal as unknown as GrammySignal;

  let prepared = false;
  let offset: number | undefined;
  let failures = 0;
  let catchingUp = true;
  let rivalSeenAt = -Infinity;

  // Two pollers take turns, so a success in between does not mean that the rival has gone.
  const hasRival = (): boolean => core.clock.monotonic() - rivalSeenAt < MINUTE;

  async function poll(): Promise<void> {
    if (!prepared) await prepare(signal);
    prepared = true;

    const batch = await api.getUpdates(
      { offset, timeout: catchingUp ? 0 : POLL_SECONDS, allowed_updates: WANTED },
      signal,
    );
    if (batch.length > 0)
      storeUpdates(
        core,
        batch.flatMap((update) => incoming(update, core.clock.now(), catchingUp)),
      );

    // With nothing left to confirm the offset is dropped, because ids start anew after an idle week.
    const last = batch.at(-1);
    offset = last && last.update_id + 1;
    catchingUp &&= batch.length > 0;
  }

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      try {
        await poll();
        if (failures > 0 && !hasRival()) core.log.info("Updates are coming in again");
        failures = 0;
      } catch (error) {
        if (stopping.signal.aborted) return;
        if (failures % 30 === 0 && !hasRival()) core.log.error(complaint(error));
        if (isConflict(error)) rivalSeenAt = core.clock.monotonic();

        const asked = error instanceof GrammyError ? error.parameters.retry_after : undefined;
        const wait = asked ? asked * SECOND : Math.min((SECOND / 2) * 2 ** failures, LONGEST_BACKOFF);

        failures += 1;
        catchingUp = true;
        await sleep(core.clock, wait, stopping.signal);
      }
    }
  }

  const finished = loop();

  return {
    trouble() {
      if (hasRival()) return "another program is using this bot's token";

      return failures > 0 || !prepared ? "updates are not coming in" : null;
    },
    async stop() {
      stopping.abort();
      await finished;
    },
  };
}

export type GrammySignal = Parameters<Api["getMe"]>[0];

function incoming(update: Update, now: number, hasWaited: boolean): Incoming[] {
  const message = update.message ?? update.edited_message;
  const chat = (message ?? update.callback_query?.message ?? update.my_chat_member)?.chat;
  if (!chat) return [];

  // Telegram's date is used only for what has waited there: otherwise a fast server clock would ring things early.
  // It drops the fraction of a second, which is added back for the same reason.
  const sentAt = message && (message.edit_date ?? message.date) * SECOND + SECOND;
  const saidAt = hasWaited && sentAt && sentAt < now && sentAt > now - 2 * DAY ? sentAt : now;

  return [{ chatId: chat.id, payload: JSON.stringify(update), saidAt }];
}

const isConflict = (error: unknown): boolean => error instanceof GrammyError && error.error_code === 409;

function complaint(error: unknown): string {
  if (isStorageFault(error))
    return `Cannot store updates (${describeFailure(error)}). Free some disk space; they wait at Telegram.`;
  if (isBadToken(error))
    return "Telegram refuses TELEGRAM_BOT_TOKEN. Get the current token from @BotFather and restart.";
  if (isConflict(error))
    return "Another program is using this bot's token. Stop it, or give this one a bot of its own.";

  return `Cannot reach Telegram (${describeFailure(error)}). Still trying; check the network and TELEGRAM_API_ROOT.`;
}
