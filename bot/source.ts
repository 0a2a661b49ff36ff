import { notes } from "../src/db/tables.ts";
import { wordsOf } from "../src/notes/content.ts";
import { contentsOfMessage, subjectOfMessage } from "../src/outbox/sent.ts";
import type { Source } from "../src/requests/reminders.ts";
import type { Attachment } from "../src/text/attachment.ts";
import type { Scope } from "../src/workspaces/scope.ts";
import type { BotContext } from "./context.ts";
import { attachmentOf, mediaOf, repliedTo } from "./said.ts";

/** The message that makes a request, and what the request is about. */
export function sourceOf(scope: Scope, ctx: BotContext): Source {
  return { messageId: ctx.msg?.message_id ?? null, attachment: attachmentFor(scope, ctx) };
}

function attachmentFor(scope: Scope, { msg }: BotContext): Attachment | null {
  // A voice message is the request itself.
  const media = msg && !msg.voice && mediaOf(msg);
  if (media) return { messageId: msg.message_id, text: "", media };

  const replied = repliedTo(msg);
  if (!replied) return null;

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
    : attachmentOf(replied);
}
