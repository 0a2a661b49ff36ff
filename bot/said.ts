import type { Message, MessageOrigin } from "grammy/types";
import { type Attachment, MEDIA_TYPES, type Media } from "../src/text/attachment.ts";

export interface Said {
  /** Without the bot's @name, and after a command, what follows it. */
  text: string;
  /** Lower case. Null also when the command names another bot. */
  command: string | null;
  mentionsBot: boolean;
  forAnotherBot: boolean;
}

const COMMAND = /^\/(\w+)(?:@(\w+))?(?=\s|$)/;

export function readSaid(message: Message | undefined, username: string): Said {
  const typed = (message?.text ?? message?.caption ?? "").trim();
  // A forwarded "/forget" is someone else's text.
  const [whole = "", command, target] = (!message?.forward_origin && COMMAND.exec(typed)) || [];
  const forAnotherBot = target !== undefined && target.toLowerCase() !== username.toLowerCase();

  const rest = typed.slice(whole.length);
  const text = rest.replace(new RegExp(`(?<=^|\\s)@${username}\\b[,:]? *`, "i"), "");

  return {
    text: text.trim(),
    command: forAnotherBot ? null : (command?.toLowerCase() ?? null),
    mentionsBot: text !== rest,
    forAnotherBot,
  };
}

export function topicOf(
  message: { is_topic_message?: boolean; message_thread_id?: number } | undefined,
): number | null {
  return message?.is_topic_message && message.message_thread_id !== 1
    ? (message.message_thread_id ?? null)
    : null;
}

/** In a topic, every message is technically a reply to the one that opened it. */
export function repliedTo(message: Message | undefined): Message | undefined {
  const replied = message?.reply_to_message;

  return replied?.forum_topic_created ? undefined : (replied as Message | undefined);
}

export function mediaOf(message: Message): Media | undefined {
  for (const type of MEDIA_TYPES) {
    const file = type === "photo" ? message.photo?.at(-1) : message[type];
    if (file) return { type, fileId: file.file_id };
  }

  return undefined;
}

/** The addresses behind linked words, which the text alone would lose. */
export function withHiddenLinks(text: string, message: Message): string {
  const links = (message.entities ?? message.caption_entities ?? []).flatMap((entity) =>
    entity.type === "text_link" && !text.includes(entity.url) ? [entity.url] : [],
  );

  return [text, ...new Set(links)].join("\n").trim();
}

export function attachmentOf(message: Message): Attachment {
  const { text, caption, document, poll, venue, contact } = message;
  const words =
    text ??
    caption ??
    document?.file_name ??
    poll?.question ??
    venue?.title ??
    (contact && `${contact.first_name} ${contact.phone_number}`);

  return {
    messageId: message.message_id,
    text: withHiddenLinks(words ?? "", message),
    media: mediaOf(message),
  };
}

export function authorOf(origin: MessageOrigin): string {
  switch (origin.type) {
    case "user":
      return origin.sender_user.first_name;
    case "hidden_user":
      return origin.sender_user_name;
    case "chat":
      return origin.sender_chat.title ?? "a chat";
    case "channel":
      return origin.chat.title;
  }
}
