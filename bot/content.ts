import { createHash } from "node:crypto";
import type { Message } from "grammy/types";
import { MEDIA_TYPES, type Media, type MediaFile } from "../src/base/text/attachment.ts";
import { allBlocks } from "./formatted.ts";

/** The fields of a message that Telegram also gives for one that was replied to in another chat. */
type Content = Partial<
  Pick<Message, MediaFile["type"] | Words | "rich_message" | "poll" | "venue" | "contact">
>;
type Words = "text" | "entities" | "caption" | "caption_entities";

// The most that Telegram sends back as one album.
const MOST_FILES = 10;

export function mediaOf(content: Content): Media | undefined {
  for (const type of MEDIA_TYPES) {
    const file = type === "photo" ? content.photo?.at(-1) : content[type];
    if (file) return { type, fileId: file.file_id };
  }

  const [first, ...others] = allBlocks(content.rich_message?.blocks ?? [])
    .flatMap((block) => {
      if (block.type === "photo") return mediaOf({ photo: block.photo }) ?? [];

      return block.type === "video" ? (mediaOf({ video: block.video }) ?? []) : [];
    })
    .slice(0, MOST_FILES);

  return first && others.length > 0 ? { ...first, others } : first;
}

/** The addresses behind linked words, which the text alone would lose. */
export function withHiddenLinks(text: string, message: Content): string {
  const links = (message.entities ?? message.caption_entities ?? []).flatMap((entity) =>
    entity.type === "text_link" && !text.includes(entity.url) ? [entity.url] : [],
  );

  return [text, ...new Set(links)].join("\n").trim();
}

export function wordsIn(content: Content): string {
  const { text, caption, document, poll, venue, contact } = content;
  const words =
    text ??
    caption ??
    document?.file_name ??
    poll?.question ??
    venue?.title ??
    (contact && `${contact.first_name} ${contact.phone_number}`);

  return withHiddenLinks(words ?? "", content);
}

/** A hash of what was typed. Null if nothing was. */
export function digestOf(message: Message): string | null {
  const typed = withHiddenLinks(message.text ?? message.caption ?? "", message);

  return typed ? createHash("sha256").update(`${message.date} ${typed}`).digest("base64url") : null;
}
