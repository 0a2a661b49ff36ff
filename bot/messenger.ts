import { setMaxListeners } from "node:events";
import { type Api, GrammyError, InputFile } from "grammy";
import type {
  ForceReply,
  InlineKeyboardMarkup,
  InputMediaPhoto,
  ReplyKeyboardMarkup,
  ReplyKeyboardRemove,
} from "grammy/types";
import type { Media } from "../src/base/text/attachment.ts";
import type { Button, Message } from "../src/base/text/message.ts";
import { phrase } from "../src/base/text/t.ts";
import type { AudioPayload, Payload, Upload } from "../src/db/shapes/payload.ts";
import type { Address, Messenger, SendResult } from "../src/engine/outbox/messenger.ts";
import { SECOND } from "../src/time/units.ts";
import { failureOf, neverConnected } from "./api.ts";
import { grammySignal } from "./intake.ts";

const CANNOT_WRITE =
  /(not enough|have no) rights to send|no write access|need administrator rights|CHAT_(WRITE_FORBIDDEN|RESTRICTED|SEND_PLAIN_FORBIDDEN)|USER_BANNED_IN_CHANNEL/;
const CHAT_IS_GONE = /chat not found|chat was deactivated|CHANNEL_PRIVATE|PEER_ID_INVALID/;
const NO_FILES = /not enough rights to send|CHAT_SEND_\w+_FORBIDDEN|VOICE_MESSAGES_FORBIDDEN/;

// A preview would fetch any address that a model or a forwarded text named.
const NO_PREVIEW = { is_disabled: true };

const MEDIA_METHODS = {
  photo: "sendPhoto",
  document: "sendDocument",
  video: "sendVideo",
  audio: "sendAudio",
  voice: "sendVoice",
  animation: "sendAnimation",
  sticker: "sendSticker",
  video_note: "sendVideoNote",
} as const satisfies Record<Media["type"], keyof Api>;

/** Named after its title. grammY writes the name into a header unquoted, so only the words are kept. */
export class AudioFile extends InputFile {
  readonly path: string;

  constructor(path: string, title: string) {
    const words = title.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["episode"];

    super(path, `${[...words.join(" ")].slice(0, 60).join("").trim()}.mp3`);
    this.path = path;
  }
}

function threadOf({ topicId }: Pick<Address, "topicId">): { message_thread_id?: number } {
  return topicId === null ? {} : { message_thread_id: topicId };
}

/** `uploader` is a client with the long time-out that a large file needs. */
export function createMessenger(api: Api, uploader: Api): Messenger {
  const ending = new AbortController();
  // Each upload under way listens to it.
  setMaxListeners(0, ending.signal);

  async function upload(
    address: Address,
    { source, title, performer, seconds, caption }: Upload,
  ): Promise<SendResult> {
    const file = "fileId" in source ? source.fileId : new AudioFile(source.path, title);
    const tags = { title, performer, duration: seconds };
    const shown = {
      caption: caption.text,
      caption_entities: caption.entities,
      reply_markup: inline(caption.buttons),
    };
    const options = { ...threadOf(address), ...tags, ...shown };
    const sent = await uploader.sendAudio(address.chatId, file, options, grammySignal(ending.signal));

    return { status: "sent", messageId: sent.message_id, fileId: sent.audio?.file_id };
  }

  async function call(address: Address, payload: Exclude<Payload, AudioPayload>): Promise<number> {
    const { chatId } = address;

    switch (payload.type) {
      case "message": {
        const { message } = payload;
        const sent = await api.sendMessage(chatId, message.text, {
          ...threadOf(address),
          entities: message.entities,
          link_preview_options: NO_PREVIEW,
          reply_markup: markupOf(message),
          disable_notification: message.silent,
          reply_parameters: message.replyTo
            ? { message_id: message.replyTo, allow_sending_without_reply: true }
            : undefined,
        });

        return sent.message_id;
      }

      case "edit": {
        const { message, messageId } = payload;
        await api.editMessageText(chatId, messageId, message.text, {
          entities: message.entities,
          link_preview_options: NO_PREVIEW,
          reply_markup: inline(message.buttons),
        });

        return messageId;
      }

      case "buttons":
        await api.editMessageReplyMarkup(chatId, payload.messageId, {
          reply_markup: inline(payload.buttons),
        });
        return payload.messageId;

      case "delete":
        await api.deleteMessage(chatId, payload.messageId ?? 0);
        return payload.messageId ?? 0;

      case "media": {
        const { type, fileId, others = [] } = payload.media;
        if (others.length === 0)
          return (await api[MEDIA_METHODS[type]](chatId, fileId, threadOf(address))).message_id;

        // They came as one album, so their types are ones that Telegram lets share one.
        const album = [payload.media, ...others].map((file) => ({ type: file.type, media: file.fileId }));
        const [first] = await api.sendMediaGroup(chatId, album as InputMediaPhoto[], threadOf(address));

        return first?.message_id ?? 0;
      }
    }
  }

  async function send(address: Address, payload: Payload): Promise<SendResult> {
    try {
      if (payload.type !== "audio") return { status: "sent", messageId: await call(address, payload) };

      return payload.upload
        ? await upload(address, payload.upload)
        : { status: "rejected", reason: phrase("its audio is gone") };
    } catch (error) {
      if (!(error instanceof GrammyError)) {
        const reason = phrase("Telegram could not be reached ({cause})", { cause: failureOf(error) });

        return { status: "retry", reason, uncertain: !neverConnected(error) };
      }

      const result = classify(error, payload);
      if (result.status !== "rejected") return result;

      // A message to delete may be gone already, or be over 48 hours old, when Telegram keeps it.
      const isNeedless = payload.type === "delete" || error.description.includes("message is not modified");
      if ("messageId" in payload && isNeedless) return { status: "sent", messageId: payload.messageId ?? 0 };

      // Rather than lose the message, send it outside its topic, as a new message, or unformatted.
      if (address.topicId !== null && /thread not found|TOPIC_(CLOSED|DELETED)/.test(error.description)) {
        return send({ ...address, topicId: null }, payload);
      }
      if (payload.type === "edit" && !payload.onlyInPlace)
        return send(address, { type: "message", message: payload.message });
      if (payload.type === "message" && payload.message.entities.length > 0) {
        return send(address, { type: "message", message: { ...payload.message, entities: [] } });
      }

      return result;
    }
  }

  return {
    send,
    endUploads: () => ending.abort(),
    showTyping: (address) =>
      void api.sendChatAction(address.chatId, "typing", threadOf(address)).catch(() => {}),
  };
}

function classify({ error_code: code, description, parameters }: GrammyError, payload: Payload): SendResult {
  if (parameters.migrate_to_chat_id) return { status: "moved", chatId: parameters.migrate_to_chat_id };
  if (code === 429) return { status: "slowDown", ms: (parameters.retry_after ?? 1) * SECOND };

  // A group that forbids only files still takes words.
  const isFile = payload.type === "media" || payload.type === "audio";
  if (isFile && NO_FILES.test(description)) return { status: "rejected", reason: description };

  const mayPass = CANNOT_WRITE.test(description);
  if (mayPass || code === 403 || CHAT_IS_GONE.test(description)) {
    const reason = phrase("this chat could not be written to ({description})", { description });

    return { status: "unreachable", reason, mayPass };
  }
  if (code === 400 || code === 413) return { status: "rejected", reason: description };

  // A revoked token or a server fault says nothing about the message, so it stays owed.
  const reason = phrase("Telegram had a fault ({code})", { code: String(code) });
  return { status: "retry", reason, uncertain: false };
}

function inline(buttons: Button[][] = []): InlineKeyboardMarkup {
  return {
    inline_keyboard: buttons.map((row) =>
      row.map(({ text, data, style }) => ({ text: text.toWellFormed(), callback_data: data, style })),
    ),
  };
}

function markupOf({
  buttons,
  miniApp,
  opensReply,
  locationKey,
  locationLabel = "📍",
}: Message): InlineKeyboardMarkup | ReplyKeyboardMarkup | ReplyKeyboardRemove | ForceReply | undefined {
  if (miniApp) return { inline_keyboard: [[{ text: miniApp.text, web_app: { url: miniApp.url } }]] };
  if (buttons?.length) return { ...inline(buttons), ...(opensReply && { force_reply: true }) };
  if (opensReply) return { force_reply: true };
  if (locationKey === "remove") return { remove_keyboard: true };
  if (locationKey !== "show") return undefined;

  return {
    keyboard: [[{ text: locationLabel, request_location: true }]],
    resize_keyboard: true,
    one_time_keyboard: true,
  };
}
