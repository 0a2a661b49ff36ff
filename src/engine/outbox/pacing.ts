import type { Clock } from "../../base/clock.ts";
import { MINUTE, SECOND } from "../../time/units.ts";
import type { SendResult } from "./messenger.ts";
import { RANKS } from "./post.ts";

// Telegram's guidance.
const GROUP_PER_MINUTE = 20;

// A chat takes a short burst of replies, but what the bot sends unasked keeps to one a second.
const REPLY_BURST = 4;
const STREAM_PER_MINUTE = 10;
const LONGEST_BACKOFF = 30 * SECOND;

// Edits count towards a group's limit too. After a few, a list is redrawn slowly, which leaves room for reminders.
const QUICK_REDRAWS = 6;
const BETWEEN_REDRAWS = 6 * SECOND;

export interface ChatPace {
  /** How long the next message must wait. */
  wait(next: { isReply: boolean; isNew: boolean; isGroup: boolean; isRedraw?: boolean }): number;
  /** The rank to wait at the gate with. A chat that is sent a stream lets the others go first, unless it is urgent. */
  place(rank: number): number;
  record(result: SendResult, isNew: boolean, isRedraw?: boolean): void;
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
  const redrawn: number[] = [];
  let forbiddenUntil = 0;
  let retryAt = 0;
  let failures = 0;

  return {
    wait({ isReply, isNew, isGroup, isRedraw }) {
      const chatFreeAt = traffic.drainedAt - (isReply ? (REPLY_BURST - 1) * SECOND : 0);
      const groupFreeAt = isGroup ? (sent.at(-GROUP_PER_MINUTE) ?? -MINUTE) + MINUTE : 0;
      const pacedAt = isNew ? Math.max(chatFreeAt, groupFreeAt) : 0;
      const calmAt = (redrawn.at(-QUICK_REDRAWS) ?? -MINUTE) + MINUTE;
      const redrawAt = isRedraw && isGroup ? Math.min(calmAt, (redrawn.at(-1) ?? 0) + BETWEEN_REDRAWS) : 0;

      return Math.max(forbiddenUntil, retryAt, pacedAt, redrawAt) - clock.monotonic();
    },

    place(rank) {
      const isStream = (sent.at(-STREAM_PER_MINUTE) ?? -Infinity) > clock.monotonic() - MINUTE;

      return isStream && rank > RANKS.high ? rank + RANKS.other : rank;
    },

    record(result, isNew, isRedraw) {
      const now = clock.monotonic();

      failures = result.status === "retry" ? failures + 1 : 0;
      if (result.status === "retry") retryAt = now + Math.min(SECOND * 2 ** (failures - 1), LONGEST_BACKOFF);
      if (result.status === "slowDown") forbiddenUntil = now + result.ms;
      if (isRedraw && redrawn.push(now) > QUICK_REDRAWS) redrawn.shift();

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
