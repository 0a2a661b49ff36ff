import { desc } from "drizzle-orm";
import type { Attachment, Media } from "../../base/text/attachment.ts";
import { notes, questions, tasks, turns } from "../../db/tables.ts";
import type { Scope } from "../scope.ts";
import { albumParts, lastDigest } from "./messages.ts";

// Whatever an album has just made is among the newest rows of its table.
const RECENT = 20;

/** All the files of the album that this message is part of. */
export function albumOf({ core, workspace }: Scope, albumId: string, messageId?: number): Media | undefined {
  const parts = albumParts(core, workspace.chatId, albumId);
  const [first, ...others] = parts.map(({ file }) => file);
  const isPart = messageId === undefined || parts.some((part) => part.messageId === messageId);

  return first && isPart ? { ...first, albumId, others } : undefined;
}

function recent<Table extends typeof notes | typeof tasks | typeof turns | typeof questions>(
  scope: Scope,
  table: Table,
): Table["$inferSelect"][] {
  return scope.rows(table).all(undefined, { orderBy: [desc(table.id)], limit: RECENT });
}

/** Gives the parts that came late to whatever the earlier ones made. */
export function completeAlbum(scope: Scope, albumId: string): void {
  const media = albumOf(scope, albumId);
  const completed = (held: Attachment | null | undefined): Attachment | undefined =>
    held?.media?.albumId === albumId ? { ...held, media } : undefined;

  for (const table of [notes, tasks]) {
    for (const item of recent(scope, table)) {
      const attachment = completed(item.attachment);
      if (attachment) scope.rows(table).update(item.id, { attachment });
    }
  }

  for (const turn of recent(scope, turns)) {
    const quoted = completed(turn.quoted);
    if (quoted) scope.rows(turns).update(turn.id, { quoted });
  }

  for (const { id, body } of recent(scope, questions)) {
    if (body.kind !== "time" || (body.purpose.for !== "reminder" && body.purpose.for !== "task")) continue;

    const { input } = body.purpose;
    const attachment = completed(input.attachment);
    if (!attachment) continue;

    input.attachment = attachment;
    scope.rows(questions).update(id, { body });
  }
}

/** Parts that came long before the caption were saved as a note. The item that the caption makes replaces it. */
export function trashUncaptionedNote(scope: Scope, albumId: string): void {
  for (const { id, attachment } of recent(scope, notes)) {
    if (attachment?.media?.albumId !== albumId) continue;

    if (lastDigest(scope.core, scope.workspace.chatId, attachment.messageId) === null)
      scope.rows(notes).update(id, { deletedAt: scope.now });
  }
}
