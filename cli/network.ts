import type { TelegramLink } from "../bot/api.ts";
import { proxyFor } from "../src/io/net/proxy.ts";
import type { Settings } from "./settings.ts";

/** Applies the proxy settings to all that uses `fetch`: the model, speech, the heartbeat, Telegram's files and plugins' own requests. */
export async function applyProxies({ proxies }: Settings): Promise<void> {
  if (proxies) (await import("../src/io/net/proxy-agent.ts")).proxyGlobalFetch(proxies);
}

export function telegramLink({ apiRoot, proxies }: Settings, token: string): TelegramLink {
  return { token, apiRoot, isProxied: proxyFor(proxies, new URL(apiRoot)) !== undefined };
}
