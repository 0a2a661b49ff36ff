import type { Message } from "grammy/types";
import type { Attachment } from "../src/base/text/attachment.ts";
import { wordsOf } from "../src/base/text/tags.ts";
import type { Source } from "../src/chat/requests/reminders.ts";
import { notes } from "../src/db/tables.ts";
import { albumOf } from "../src/engine/inbox/albums.ts";
import { contentsOfMessage, subjectOfMessage } from "../src/engine/outbox/sent.ts";
import type { Scope } from "../src/engine/scope.ts";
import { mediaOf, wordsIn } from "./content.ts";
import type { BotContext } from "./context.ts";
import { repliedTo } from "./said.ts";

/** The message that makes a request, and what the request is about. */
export function sourceOf(scope: Scope, ctx: BotContext): Source {
  return { messageId: ctx.msg?.message_id ?? null, attachment: attachmentFor(scope, ctx) };
}

/** A message with its file, or with all the files of its album. */
export function attachmentOf(scope: Scope, message: Message): Attachment {
  const { message_id: messageId, media_group_id: albumId } = message;
  const album = albumId ? albumOf(scope, albumId, messageId) : undefined;
  if (!album) return { messageId, text: wordsIn(message), media: mediaOf(message) };

  const names = [album, ...(album.others ?? [])].flatMap(({ name }) => name ?? []);
  return { messageId, text: message.caption ? wordsIn(message) : names.join("\n"), media: album };
}

function attachmentFor(scope: Scope, { msg }: BotContext): Attachment | null {
  // A voice message is the request itself.
  const own = msg && !msg.voice ? attachmentOf(scope, msg) : undefined;
  if (own?.media) return { ...own, text: "" };

  // A message in another chat cannot be replied to from here, so the request stands in for it.
  const outside = msg?.external_reply;
  if (outside) {
    const text = msg.quote?.text ?? (wordsIn(outside) || outside.link_preview_options?.url) ?? "";

    return { messageId: msg.message_id, text, media: mediaOf(outside) };
  }

  const replied = repliedTo(msg);
  if (!replied) return null;

  // A quote is the part of the message that the person picked.
  const whole = meantBy(scope, replied);
  return msg?.quote ? { ...whole, text: msg.quote.text } : whole;
}

function meantBy(scope: Scope, replied: Message): Attachment {
  // A ring is dressed in marks and notes, and what is meant is the reminder in it.
  const rung = contentsOfMessage(scope, replied.message_id).flatMap(({ task }) => task ?? []);
  if (rung.length > 0) {
    const [only] = rung.length === 1 ? rung : [];

    return (
      only?.attachment ?? { messageId: replied.message_id, text: rung.map(({ title }) => title).join("\n") }
    );
  }

  // A card shows only the start of its note.
  const subject = subjectOfMessage(scope, replied.message_id);
  const note = subject?.kind === "note" && scope.rows(notes).get(subject.id);

  return note
    ? { messageId: replied.message_id, text: wordsOf(note), media: note.attachment?.media }
    : attachmentOf(scope, replied);
}
