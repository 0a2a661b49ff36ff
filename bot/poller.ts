import { setImmediate } from "node:timers/promises";
import type { Api } from "grammy";
import { sleep } from "../src/base/clock.ts";
import type { Core } from "../src/engine/core.ts";
import { noteCatchingUp, storeUpdates } from "../src/engine/inbox/updates.ts";
import { MINUTE } from "../src/time/units.ts";
import {
  backoff,
  complaint,
  grammySignal,
  hasCode,
  type Intake,
  incoming,
  type Prepare,
  RIVAL,
  SILENCE,
  WANTED,
} from "./intake.ts";

export const POLL_SECONDS = 25;

/** Long polling that confirms an update only once it is stored. */
export function createPoller(core: Core, api: Api): Intake {
  const stopping = new AbortController();
  const signal = grammySignal(stopping.signal);

  let finished: Promise<void> | undefined;
  let prepared = false;
  let offset: number | undefined;
  let failures = 0;
  let catchingUp = true;
  let rivalSeenAt = -Infinity;

  // Two pollers take turns, so a success in between does not mean that the rival has gone.
  const hasRival = (): boolean => core.clock.monotonic() - rivalSeenAt < MINUTE;

  async function poll(prepare: Prepare): Promise<void> {
    if (!prepared) {
      // What a webhook had yet to take stays at Telegram, and comes with the first poll.
      await api.deleteWebhook({}, signal);
      await prepare(signal);
    }
    prepared = true;

    const batch = await api.getUpdates(
      { offset, timeout: catchingUp ? 0 : POLL_SECONDS, allowed_updates: WANTED },
      signal,
    );
    const received = batch.flatMap((update) => incoming(update, core.clock.now(), catchingUp));
    if (batch.length > 0) storeUpdates(core, received);

    // An empty batch clears the offset, because Telegram starts its ids anew after an idle week.
    const last = batch.at(-1);
    offset = last && last.update_id + 1;
    catchingUp &&= batch.length > 0;
    noteCatchingUp(core, catchingUp);

    // Yields to the event loop, so that the replies are committed and sent before the next poll.
    await setImmediate();
    await setImmediate();
  }

  async function loop(prepare: Prepare): Promise<void> {
    while (!stopping.signal.aborted) {
      try {
        await poll(prepare);
        if (failures > 0 && !hasRival()) core.log.info("Updates are coming in again");
        failures = 0;
      } catch (error) {
        if (stopping.signal.aborted) return;
        if (failures % 30 === 0 && !hasRival()) core.log.error(complaint(error));
        if (hasCode(error, 409)) rivalSeenAt = core.clock.monotonic();

        catchingUp = true;
        noteCatchingUp(core, true);
        await sleep(core.clock, backoff(error, failures++), stopping.signal);
      }
    }
  }

  return {
    start(prepare) {
      finished = loop(prepare);
    },
    trouble() {
      if (hasRival()) return RIVAL;

      return failures > 0 || !prepared ? SILENCE : null;
    },
    async stop() {
      stopping.abort();
      await finished;
    },
  };
}
