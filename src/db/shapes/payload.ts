import type { Media } from "../../base/text/attachment.ts";
import type { Button, Message } from "../../base/text/message.ts";
import type { Wording } from "../../base/text/t.ts";

export type Payload =
  /** With `secret`, that key's secret is made at sending and put at the end. */
  | { type: "message"; message: Message; secret?: { keyId: number; asCode: boolean } }
  | { type: "edit"; messageId: number; message: Message }
  | { type: "buttons"; messageId: number; buttons: Button[][] }
  | { type: "media"; media: Media }
  /** Of the message that the row replaces. */
  | { type: "delete"; messageId?: number | undefined }
  | AudioPayload;

/** `upload` is filled in at sending, and never stored. */
export interface AudioPayload {
  type: "audio";
  episodeId: number;
  part: number;
  upload?: Upload | undefined;
}

export interface Upload {
  source: { path: string } | { fileId: string };
  title: string;
  performer: string;
  seconds: number;
  caption: Message;
}

export interface Address {
  chatId: number;
  topicId: number | null;
}

export type SendResult =
  | { status: "sent"; messageId: number; fileId?: string | undefined }
  | { status: "slowDown"; ms: number }
  /** `uncertain` when the message may have been accepted all the same. */
  | { status: "retry"; reason: Wording; uncertain: boolean }
  /** `mayPass` when it can end with no word from Telegram. */
  | { status: "unreachable"; reason: Wording; mayPass: boolean }
  | { status: "moved"; chatId: number }
  | { status: "rejected"; reason: Wording };

/** The chat service. It reports every failure as a result. */
export interface Messenger {
  send(address: Address, payload: Payload): Promise<SendResult>;
  /** Makes the uploads under way fail at once. */
  endUploads(): void;
  showTyping(address: Address): void;
}
