import type { Core } from "../src/core.ts";
import type { Vitals } from "../src/health.ts";

export interface WebSettings {
  host: string;
  port: number;
  /** Acts in the owner's workspace. */
  apiKey: string | undefined;
  /** Where people reach the server, with no slash at the end: PUBLIC_URL, or else its own address. */
  url: string;
}

export interface WebParts {
  core: Core;
  vitals: Vitals;
  settings: WebSettings;
  botToken: string;
  defaultTimezone: string | undefined;
  /** Set in webhook mode. */
  webhook?: { secret: string; receive(update: unknown): void } | undefined;
}
