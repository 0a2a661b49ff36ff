import type { UserFromGetMe } from "grammy/types";
import { createApi, describeFailure, type TelegramLink } from "../bot/api.ts";
import { commandMenu } from "../bot/commands.ts";
import type { Intake } from "../bot/intake.ts";
import { createPoller, POLL_SECONDS } from "../bot/poller.ts";
import { createWebhook, type Webhook } from "../bot/webhook.ts";
import type { Core } from "../src/engine/core.ts";
import { SECOND } from "../src/time/units.ts";
import type { Settings } from "./settings.ts";

export interface ChosenIntake extends Omit<Intake, "start"> {
  webhook: Webhook | undefined;
  /** `onConnected` is called once Telegram has answered for the first time. */
  start(onConnected: (me: UserFromGetMe) => void): void;
}

/** Polling, unless the settings ask for a webhook. */
export function chooseIntake(core: Core, link: TelegramLink, settings: Settings): ChosenIntake {
  const url = settings.web?.webhookUrl;
  const api = createApi(link, (url ? 0 : POLL_SECONDS * SECOND) + settings.sendTimeoutMs);
  const webhook = url ? createWebhook(core, api, url) : undefined;
  const intake = webhook ?? createPoller(core, api);

  return {
    ...intake,
    webhook,
    start: (onConnected) =>
      intake.start(async (signal) => {
        const me = await api.getMe(signal);

        api
          .setMyCommands(commandMenu(), {}, signal)
          .catch((error: unknown) =>
            core.log.warn(`The command menu was not registered (${describeFailure(error)})`),
          );
        onConnected(me);
      }),
  };
}
