import { isDeepStrictEqual } from "node:util";
import type { Api } from "grammy";
import type { Update, WebhookInfo } from "grammy/types";
import { sleep } from "../src/base/clock.ts";
import { inEnglish, phrase, type Wording, word } from "../src/base/text/t.ts";
import { webhookSecret } from "../src/base/webhook-secret.ts";
import type { Core } from "../src/engine/core.ts";
import { noteCatchingUp, storeUpdates } from "../src/engine/inbox/updates.ts";
import { MINUTE, SECOND } from "../src/time/units.ts";
import { describeFailure } from "./api.ts";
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

// Telegram tries again at least every two minutes, so an older error is over.
const ERROR_COUNTS_FOR = 5 * MINUTE;

export interface Webhook extends Intake {
  secret: string;
  /** Returns once the update is stored. */
  receive(update: object): void;
}

/** Telegram's words for why it cannot deliver. It keeps its last error after it has got through again. */
export function deliveryError(info: WebhookInfo, now: number): string | undefined {
  const isRecent = now - (info.last_error_date ?? 0) * SECOND < ERROR_COUNTS_FOR;

  return info.pending_update_count > 0 && isRecent ? info.last_error_message : undefined;
}

/** Sets the webhook and keeps watch on it. A stop leaves it set, so Telegram holds what comes meanwhile. */
export function createWebhook(core: Core, api: Api, url: string): Webhook {
  const stopping = new AbortController();
  const signal = grammySignal(stopping.signal);
  const secret = webhookSecret(api.token);

  let finished: Promise<void> | undefined;
  let prepared = false;
  let isSet = false;
  let catchingUp = true;
  let trouble: Wording | null = SILENCE;

  function report(found: Wording | null, advice: string = ""): void {
    if (found !== null && !isDeepStrictEqual(found, trouble)) core.log.error(advice);
    trouble = found;
  }

  async function set(): Promise<void> {
    // With one connection, updates come in the order in which they were said.
    await api.setWebhook(url, { secret_token: secret, allowed_updates: WANTED, max_connections: 1 }, signal);
    isSet = true;
  }

  async function check(prepare: Prepare): Promise<void> {
    const wasSet = isSet;

    // This comes before setting the webhook, since one left by an earlier process may already bring updates.
    if (!prepared) await prepare(signal);
    prepared = true;
    if (!isSet) await set();

    const info = await api.getWebhookInfo(signal);
    catchingUp = info.pending_update_count > 0;
    noteCatchingUp(core, catchingUp);

    // An error from before the webhook was set is about the time when the bot was down.
    const error = wasSet ? deliveryError(info, core.clock.now()) : undefined;

    if (info.url !== url) {
      report(RIVAL, "Another program changed this bot's webhook, which is now set again. Stop that program.");
      await set();
    } else if (error) {
      report(
        phrase("Telegram cannot deliver to the webhook ({error})", { error }),
        `Telegram cannot deliver to ${url} (${error}). Check PUBLIC_URL, its certificate and the proxy.`,
      );
    } else {
      report(null);
    }
  }

  async function loop(prepare: Prepare): Promise<void> {
    for (let failures = 0; !stopping.signal.aborted; ) {
      try {
        await check(prepare);
        failures = 0;
        await sleep(core.clock, catchingUp ? 10 * SECOND : MINUTE, stopping.signal);
      } catch (error) {
        if (stopping.signal.aborted) return;

        const refusal =
          hasCode(error, 400) &&
          phrase("Telegram refuses the webhook ({cause})", { cause: describeFailure(error) });
        if (failures % 30 === 0)
          core.log.error(refusal ? `${inEnglish(() => word(refusal))}. Check PUBLIC_URL.` : complaint(error));

        trouble = refusal || SILENCE;
        catchingUp = true;
        noteCatchingUp(core, true);
        await sleep(core.clock, backoff(error, failures++), stopping.signal);
      }
    }
  }

  return {
    secret,
    trouble: () => trouble,

    receive(update) {
      try {
        storeUpdates(core, incoming(update as Update, core.clock.now(), catchingUp));
      } catch (error) {
        catchingUp = true;
        throw error;
      }
    },
    start(prepare) {
      finished = loop(prepare);
    },
    async stop() {
      stopping.abort();
      await finished;
    },
  };
}
