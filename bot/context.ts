import type { Context } from "grammy";
import type { Vitals } from "../src/admin/health/health.ts";
import type { Button, Message } from "../src/base/text/message.ts";
import type { User } from "../src/db/tables.ts";
import type { Core } from "../src/engine/core.ts";
import type { Scope } from "../src/engine/scope.ts";
import type { Transcriber } from "../src/io/audio/services.ts";
import type { Model } from "../src/io/model/model.ts";
import type { TelegramLink } from "./api.ts";
import type { Said } from "./said.ts";

export interface BotParts {
  core: Core;
  link: TelegramLink;
  model: Model | undefined;
  transcriber: Transcriber | undefined;
  vitals: Vitals;
  dataDir: string;
  defaultTimezone: string | undefined;
  /** Unset while the web server is off. */
  webUrl: string | undefined;
}

/** A workspace inside an update's transaction, with ways to answer that commit along with it. */
export interface Chat extends Scope {
  say(...messages: (Message | string)[]): void;
  /** Replaces the message whose button was pressed, or else sends a new one. */
  show(message: Message | string): void;
  /** Changes only the buttons of the pressed message. */
  showButtons(buttons: Button[][]): void;
  /** The short notice after a press. */
  toast(text: string): void;
}

export type Step = (chat: Chat) => void;

export interface BotContext extends Context {
  /** The stored update's row. */
  storedId: number;
  /** What was typed, spoken or captioned. */
  said: Said;
  /** The calendars that the message asks to follow. Their addresses are hidden in all else. */
  addresses: string[];
  /** Unset for a member of an open group who was never invited. */
  user: User | undefined;
  /** For reading, and for deciding what to commit. */
  scope(): Scope;
  /** Queues work for the one transaction that also marks the update as handled. */
  commit(step: Step): void;
  /** For a press that is turned away before it has a workspace. */
  toast(text: string): void;
}
