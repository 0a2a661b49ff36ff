import { Refusal } from "./refusal.ts";

const PRESS_LIFETIME = 150_000;
const UPDATE_LIFETIME = 24 * 3_600_000;

/** The queue behind getUpdates and webhooks. Updates age by the monotonic clock, so moving the calendar loses none. */
export function createUpdates(monotonic) {
  const confirmed = [];
  let queue = [];
  let nextId = 1000;
  let idsRestarted = false;
  let allowed = [];
  let poller = null;

  // An out-of-order update may lie below the bot's offset without the bot having seen it.
  function entryFor(update, outOfOrder) {
    const lifetime = update.callback_query ? PRESS_LIFETIME : UPDATE_LIFETIME;
    return { update, outOfOrder, offered: false, expiresAt: monotonic() + lifetime };
  }

  function confirm(offset) {
    if (offset < 0) {
      queue = queue.slice(offset);
      return;
    }

    const lastSeen = queue.findLastIndex((entry) => entry.offered && entry.update.update_id === offset - 1);
    const isConfirmed = (entry, index) =>
      (entry.offered && index <= lastSeen) || (!entry.outOfOrder && entry.update.update_id < offset);

    confirmed.push(...queue.filter(isConfirmed).map((entry) => entry.update));
    queue = queue.filter((entry, index) => !isConfirmed(entry, index));
  }

  function offer(limit) {
    const batch = queue.slice(0, Math.min(Math.max(limit, 1), 100));
    for (const entry of batch) entry.offered = true;

    return batch.map((entry) => entry.update);
  }

  /** Resolves to whether the client is still there. */
  function waitForUpdates(seconds, response) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => current.wake(), seconds * 1000);
      const finish = (settle, value) => {
        clearTimeout(timer);
        if (poller === current) poller = null;
        settle(value);
      };
      const current = { wake: () => finish(resolve, true), refuse: (error) => finish(reject, error) };

      poller = current;
      response.once("close", () => finish(resolve, false));
    });
  }

  function interrupt(reason) {
    poller?.refuse(new Refusal(409, `Conflict: ${reason}`));
  }

  function allow(kinds) {
    if (Array.isArray(kinds)) allowed = kinds;
  }

  return {
    allow,
    interrupt,

    get unconfirmed() {
      return queue.length;
    },

    push(kind, content) {
      // A bot has to ask for chat_member by name.
      if (allowed.length > 0 ? !allowed.includes(kind) : kind === "chat_member") return;

      queue.push(entryFor({ update_id: nextId++, [kind]: structuredClone(content) }, idsRestarted));
      poller?.wake();
    },

    async poll({ offset = 0, limit = 100, timeout = 0, allowed_updates }, response) {
      interrupt("terminated by other getUpdates request; make sure that only one bot instance is running");
      allow(allowed_updates);
      confirm(offset);
      queue = queue.filter((entry) => entry.expiresAt > monotonic());

      if (queue.length > 0 || timeout <= 0) return offer(limit);

      return (await waitForUpdates(timeout, response)) ? offer(limit) : [];
    },

    oldest() {
      queue = queue.filter((entry) => entry.expiresAt > monotonic());

      return queue[0]?.update;
    },

    acknowledge(update) {
      queue = queue.filter((entry) => entry.update !== update);
      confirmed.push(update);
    },

    drop() {
      queue = [];
    },

    redeliver(count = 1) {
      if (count > confirmed.length) throw new Error(`Only ${confirmed.length} updates are confirmed so far.`);

      queue.unshift(...confirmed.splice(confirmed.length - count).map((update) => entryFor(update, true)));
      poller?.wake();
    },

    restartIds(from) {
      nextId = from;
      idsRestarted = true;
    },
  };
}
