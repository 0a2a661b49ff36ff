import type { Wording } from "../../base/text/t.ts";
import type { Payload } from "../../db/shapes/payload.ts";

export interface Address {
  chatId: number;
  topicId: number | null;
}

export type SendResult =
  | { status: "sent"; messageId: number; fileId?: string | undefined }
  | { status: "slowDown"; ms: number }
  /** `uncertain` when the message may have been accepted all the same. */
  | { status: "retry"; reason: Wording; uncertain: boolean }
  /** `mayPass` when the chat can open again without Telegram saying so, and so must be retried. */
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
