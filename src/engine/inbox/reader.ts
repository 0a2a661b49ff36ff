import { sleep } from "../../base/clock.ts";
import type { StoredUpdate } from "../../db/tables.ts";
import { HOUR, SECOND } from "../../time/units.ts";
import type { Core } from "../core.ts";
import { chatsWithUpdates, nextUpdate, pruneUpdates } from "./updates.ts";

export interface InboxReader {
  /** Begins with what an earlier process left unhandled. */
  start(): void;
  busy(): boolean;
  stop(): Promise<void>;
}

/** Handles each chat's updates in order, and different chats side by side. */
export function createInboxReader(core: Core, handle: (update: StoredUpdate) => Promise<void>): InboxReader {
  const stopping = new AbortController();
  const underWay = new Map<number, Promise<void>>();

  let prunedAt = 0;

  function pruneNowAndThen(): void {
    if (Math.abs(core.clock.now() - prunedAt) < HOUR) return;

    prunedAt = core.clock.now();
    pruneUpdates(core);
  }

  async function drain(chatId: number): Promise<void> {
    while (!stopping.signal.aborted) {
      try {
        const update = nextUpdate(core, chatId);
        if (!update) break;

        await handle(update);
        pruneNowAndThen();
      } catch (error) {
        core.log.error({ err: error }, "An update could not be committed and will be tried again");
        await sleep(core.clock, SECOND, stopping.signal);
      }
    }

    underWay.delete(chatId);
  }

  function read(chatId: number): void {
    if (!underWay.has(chatId)) underWay.set(chatId, Promise.resolve(chatId).then(drain));
  }

  return {
    start() {
      core.signals.on("updates", read);
      for (const chatId of chatsWithUpdates(core)) read(chatId);
    },

    busy: () => underWay.size > 0,

    async stop() {
      stopping.abort();
      await Promise.all(underWay.values());
    },
  };
}
