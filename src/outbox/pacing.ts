import type { Clock } from "../clock/clock.ts";
import { MINUTE, SECOND } from "../time/units.ts";
import type { SendResult } from "./messenger.ts";

// Telegram's guidance, with a little slack for the time that a request spends on the way.
const OVERALL_PER_WINDOW = 30;
const OVERALL_WINDOW = SECOND + 50;
const GROUP_PER_MINUTE = 20;

// A send keeps its place until it ends, unless it hangs for this long.
const LONGEST_IN_FLIGHT = 4 * SECOND;

// A chat takes a short burst of replies, but what the bot sends unasked keeps to one a second.
const REPLY_BURST = 4;
const LONGEST_BACKOFF = 30 * SECOND;

export interface ChatPace {
  /** How long the next message must wait. */
  wait(next: { isReply: boolean; isNew: boolean; isGroup: boolean }): number;
  record(result: SendResult, isNew: boolean): void;
  /** Word from the chat shows that Telegram is back. */
  clearBackoff(): void;
  isFailing(): boolean;
}

/** What a chat has been sent. Its lanes share this, as Telegram counts them together. */
export interface Traffic {
  sent: number[];
  drainedAt: number;
}

export function createChatPace(clock: Clock, traffic: Traffic): ChatPace {
  const { sent } = traffic;
  let forbiddenUntil = 0;
  let retryAt = 0;
  let failures = 0;

  return {
    wait({ isReply, isNew, isGroup }) {
      const chatFreeAt = traffic.drainedAt - (isReply ? (REPLY_BURST - 1) * SECOND : 0);
      const groupFreeAt = isGroup ? (sent.at(-GROUP_PER_MINUTE) ?? -MINUTE) + MINUTE : 0;
      const pacedAt = isNew ? Math.max(chatFreeAt, groupFreeAt) : 0;

      return Math.max(forbiddenUntil, retryAt, pacedAt) - clock.monotonic();
    },

    record(result, isNew) {
      const now = clock.monotonic();

      failures = result.status === "retry" ? failures + 1 : 0;
      if (result.status === "retry") retryAt = now + Math.min(SECOND * 2 ** (failures - 1), LONGEST_BACKOFF);
      if (result.status === "slowDown") forbiddenUntil = now + result.ms;

      if (isNew && (result.status === "sent" || (result.status === "retry" && result.uncertain))) {
        traffic.drainedAt = Math.max(traffic.drainedAt, now) + SECOND;
        sent.push(now);
        if (sent.length > GROUP_PER_MINUTE) sent.shift();
      }
    },

    isFailing: () => failures > 0 || forbiddenUntil > clock.monotonic(),

    clearBackoff() {
      retryAt = 0;
    },
  };
}

/** The limit across all chats. Resolves when a send may start, lowest rank first, to the function that ends it. */
export function createGate(clock: Clock): (rank: number) => Promise<() => void> {
  const recent = new Map<symbol, number>();
  const waiting: { rank: number; ticket: symbol; enter(): void }[] = [];
  let cancelWake = (): void => {};

  function admit(): void {
    cancelWake();

    while (waiting[0]) {
      const now = clock.monotonic();
      for (const [ticket, freeAt] of recent) if (freeAt <= now) recent.delete(ticket);

      if (recent.size >= OVERALL_PER_WINDOW) {
        cancelWake = clock.after(Math.min(...recent.values()) - now, admit);
        return;
      }

      recent.set(waiting[0].ticket, now + LONGEST_IN_FLIGHT);
      waiting.shift()?.enter();
    }
  }

  return async (rank) => {
    const ticket = Symbol();

    await new Promise<void>((enter) => {
      waiting.splice(waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, { rank, ticket, enter });
      admit();
    });

    // A busy process sends well after it was let in, and Telegram counts from the arrival.
    return () => {
      recent.set(ticket, clock.monotonic() + OVERALL_WINDOW);
      admit();
    };
  };
}
