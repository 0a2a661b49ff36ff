import type { Vitals } from "../src/admin/health/health.ts";
import type { MemberCheck } from "../src/engine/access/membership.ts";
import type { Core } from "../src/engine/core.ts";

export const WEBHOOK_PATH = "/telegram";

export interface WebSettings {
  host: string;
  port: number;
  /** Acts in the owner's workspace. */
  apiKey: string | undefined;
  /** Where people reach the server, with no slash at the end: PUBLIC_URL, or else its own address. */
  url: string;
  /** Where Telegram is to post updates. With none, the bot polls. */
  webhookUrl?: string | undefined;
}

export interface WebParts {
  core: Core;
  vitals: Vitals;
  settings: WebSettings;
  botToken: string;
  checkMember: MemberCheck;
  defaultTimezone: string | undefined;
  /** Set when there is a WEB_API_KEY to read them with. */
  metrics?: { scrape(vitals: Vitals): Promise<string> } | undefined;
  /** Set in webhook mode. */
  webhook?: { secret: string; receive(update: object): void } | undefined;
}
