import { eq } from "drizzle-orm";
import type { Message } from "grammy/types";
import type { Attachment } from "../src/base/text/attachment.ts";
import { linkIn, wordsOf } from "../src/base/text/tags.ts";
import { dismissQuestion } from "../src/chat/actions.ts";
import { requestContext } from "../src/chat/people/whom.ts";
import { readReminderLines } from "../src/chat/requests/lines.ts";
import { listOfMessage } from "../src/chat/requests/lists.ts";
import type { Source } from "../src/chat/requests/reminders.ts";
import { notes, outbox, tasks } from "../src/db/tables.ts";
import { albumOf } from "../src/engine/inbox/albums.ts";
import { contentsOfMessage, isOwnCard, justSent, subjectOfMessage } from "../src/engine/outbox/sent.ts";
import type { Scope } from "../src/engine/scope.ts";
import { pointsAtMessage, taskTextIn } from "../src/language/index.ts";
import { mediaOf, wordsIn } from "./content.ts";
import type { BotContext } from "./context.ts";
import { shownValues } from "./feature.ts";
import { repliedTo } from "./said.ts";

/** The message that makes a request, and what the request is about. */
export function sourceOf(scope: Scope, ctx: BotContext): Source {
  return { messageId: ctx.msg?.message_id ?? null, attachment: attachmentFor(scope, ctx) };
}

/** What a bare time could be a reminder about. The bot's own remarks, such as an error or a form, are not. */
export function subjectOf(scope: Scope, ctx: BotContext): Attachment | null {
  const attachment = attachmentFor(scope, ctx);

  return attachment && !isRemark(scope, attachment.messageId) ? attachment : null;
}

const isRemark = (scope: Scope, messageId: number): boolean =>
  scope.rows(outbox).first(eq(outbox.messageId, messageId), outbox.id)?.kind === "reply" &&
  !subjectOfMessage(scope, messageId);

/** The link that "this" means: in the message that is replied to, or in the note that was just shown. */
export function linkInView(scope: Scope, ctx: BotContext): string | null {
  const replied = subjectOf(scope, ctx);
  if (replied) return linkIn(replied.text);

  const shown = subjectOfMessage(scope, justSent(scope)?.messageId ?? 0);

  return (shown?.kind === "note" && scope.rows(notes).get(shown.id)?.url) || null;
}

/** A message with its file, or with all the files of its album. */
export function attachmentOf(scope: Scope, message: Message): Attachment {
  const { message_id: messageId, media_group_id: albumId } = message;
  const album = albumId ? albumOf(scope, albumId, messageId) : undefined;
  if (!album) return { messageId, text: wordsIn(message), media: mediaOf(message) };

  const names = [album, ...(album.others ?? [])].flatMap(({ name }) => name ?? []);
  return { messageId, text: message.caption ? wordsIn(message) : names.join("\n"), media: album };
}

function attachmentFor(scope: Scope, ctx: BotContext): Attachment | null {
  const { msg } = ctx;
  // A voice message is the request itself.
  const own = msg && !msg.voice ? attachmentOf(scope, msg) : undefined;
  if (own?.media) return { ...own, text: "" };

  // A ring cannot reply to a message in another chat, so it replies to the request instead.
  const outside = msg?.external_reply;
  if (outside) {
    const text = msg.quote?.text ?? (wordsIn(outside) || outside.link_preview_options?.url) ?? "";

    return { messageId: msg.message_id, text, media: mediaOf(outside) };
  }

  const replied = repliedTo(msg);
  // A reply to one of the bot's questions is an answer, and is not about the question.
  if (!replied || shownValues(replied, dismissQuestion).length > 0) return null;

  if (!msg?.quote && isOnlyToReachBot(scope, ctx, replied)) return null;

  // A quote is the part of the message that the person picked.
  const whole = meantBy(scope, replied);
  return msg?.quote ? { ...whole, text: msg.quote.text } : whole;
}

/** In privacy mode a reply is the one way to send the bot a sentence, so it need not be about that message. */
function isOnlyToReachBot(scope: Scope, { msg, said }: BotContext, replied: Message): boolean {
  if (!scope.workspace.isGroup || msg?.text?.startsWith("/")) return false;
  if (!isOwnCard(scope, replied.message_id)) return false;

  const [line] = readReminderLines(said.text, requestContext(scope), false);
  if (line) return !pointsAtMessage(line.reading.title);

  return taskTextIn(said.text) !== null || isRemark(scope, replied.message_id);
}

function meantBy(scope: Scope, replied: Message): Attachment {
  // A reply to a ring is about the reminder in it, without the ring's emoji and remarks.
  const rung = contentsOfMessage(scope, replied.message_id).flatMap(({ task }) => task ?? []);
  if (rung.length > 0) {
    const [only] = rung.length === 1 ? rung : [];

    return (
      only?.attachment ?? { messageId: replied.message_id, text: rung.map(({ title }) => title).join("\n") }
    );
  }

  // A list comes back as it is by then, so only its name is kept.
  const list = listOfMessage(scope, replied.message_id);
  if (list) return { messageId: replied.message_id, text: list.name };

  // A card shows more than its item's title, and only the start of its note.
  const subject = subjectOfMessage(scope, replied.message_id);
  const task = subject?.kind === "task" && scope.workspace.isGroup && scope.rows(tasks).get(subject.id);
  if (task) return { messageId: replied.message_id, text: task.title };

  const note = subject?.kind === "note" && scope.rows(notes).get(subject.id);

  return note
    ? { messageId: replied.message_id, text: wordsOf(note), media: note.attachment?.media }
    : attachmentOf(scope, replied);
}
