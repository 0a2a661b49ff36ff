import type { Media } from "../../base/text/attachment.ts";
import type { Button, Message } from "../../base/text/message.ts";

export type Payload =
  /** With `secret`, that key's secret is made at sending and put at the end. */
  | { type: "message"; message: Message; secret?: { keyId: number; asCode: boolean } }
  /** If the message is gone, it is sent as a new one, unless `onlyInPlace`. */
  | { type: "edit"; messageId: number; message: Message; onlyInPlace?: boolean }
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
