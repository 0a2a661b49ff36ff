import { type Api, GrammyError } from "grammy";
import type { Update } from "grammy/types";
import { phrase, type Wording } from "../src/base/text/t.ts";
import { isStorageFault } from "../src/db/open.ts";
import type { Incoming } from "../src/engine/inbox/updates.ts";
import { DAY, SECOND } from "../src/time/units.ts";
import { describeFailure, isBadToken } from "./api.ts";

export const WANTED = [
  "message",
  "edited_message",
  "callback_query",
  "my_chat_member",
  "chat_member",
] as const;
export const RIVAL = phrase("another program is using this bot's token");
export const SILENCE = phrase("updates are not coming in");

const LONGEST_BACKOFF = 10 * SECOND;

type GrammySignal = Parameters<Api["getMe"]>[0];

/** What must be done before the first update is handled. It is tried until it succeeds. */
export type Prepare = (signal: GrammySignal) => Promise<void>;

/** How updates get from Telegram into the inbox: by polling or by webhook. */
export interface Intake {
  start(prepare: Prepare): void;
  /** Why updates may not be reaching the bot. */
  trouble(): Wording | null;
  stop(): Promise<void>;
}

/** grammY types its signal with a polyfill's class, and takes the real one. */
export const grammySignal = (signal: AbortSignal): GrammySignal => signal as unknown as GrammySignal;

export function incoming(update: Update, now: number, hasWaited: boolean): Incoming[] {
  const message = update.message ?? update.edited_message;
  const chat = (message ?? update.callback_query?.message ?? update.my_chat_member ?? update.chat_member)
    ?.chat;
  if (!chat) return [];

  // "In 5 minutes" counts from when a message was sent, if it waited at Telegram. Otherwise it counts from now,
  // since the two clocks may differ. Telegram rounds its date down, so a second is added lest it ring early.
  const sentAt = message && (message.edit_date ?? message.date) * SECOND + SECOND;
  const saidAt = hasWaited && sentAt && sentAt < now && sentAt > now - 2 * DAY ? sentAt : now;

  return [{ chatId: chat.id, payload: JSON.stringify(update), saidAt }];
}

export function backoff(error: unknown, failures: number): number {
  const asked = error instanceof GrammyError ? error.parameters.retry_after : undefined;

  return asked ? asked * SECOND : Math.min((SECOND / 2) * 2 ** failures, LONGEST_BACKOFF);
}

export const hasCode = (error: unknown, code: number): boolean =>
  error instanceof GrammyError && error.error_code === code;

export function complaint(error: unknown): string {
  if (isStorageFault(error))
    return `Cannot store updates (${describeFailure(error)}). Free some disk space; they wait at Telegram.`;
  if (isBadToken(error))
    return "Telegram refuses TELEGRAM_BOT_TOKEN. Get the current token from @BotFather and restart.";
  if (hasCode(error, 409))
    return "Another program is using this bot's token. Stop it, or give this one a bot of its own.";

  return `Cannot reach Telegram (${describeFailure(error)}). Still trying; check the network, HTTPS_PROXY and TELEGRAM_API_ROOT.`;
}
