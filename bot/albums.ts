import type { MiddlewareFn } from "grammy";
import type { Message, Update } from "grammy/types";
import type { MediaFile } from "../src/base/text/attachment.ts";
import { readReminderLines } from "../src/chat/requests/lines.ts";
import { sharedRows } from "../src/db/rows.ts";
import { type StoredUpdate, updates } from "../src/db/tables.ts";
import { workspaceOfChat } from "../src/engine/chats.ts";
import type { Core } from "../src/engine/core.ts";
import { completeAlbum, trashUncaptionedNote } from "../src/engine/inbox/albums.ts";
import { albumParts, waitingParts } from "../src/engine/inbox/messages.ts";
import { finishUpdate } from "../src/engine/inbox/updates.ts";
import { scopeFor } from "../src/engine/scope.ts";
import { DEFAULT_DAY_PARTS } from "../src/time/context.ts";
import { SECOND } from "../src/time/units.ts";
import { digestOf, mediaOf } from "./content.ts";
import type { BotContext } from "./context.ts";
import { isImportable } from "./features/imports.ts";
import { readSaid } from "./said.ts";

// Telegram does not say how many parts an album has, so it counts as whole once no more come for this long.
const QUIET = SECOND;

interface Part {
  id: number;
  update: Update;
  message: Message;
}

/**
 * An album comes as one update for each file. In one commit, this stores the files and leaves a single
 * update waiting, which has the captions of all.
 */
export async function mergeAlbum(
  core: Core,
  chatId: number,
  albumId: string,
  username: string,
): Promise<void> {
  for (let count = 0; count < waitingParts(core, chatId, albumId).length; ) {
    count = waitingParts(core, chatId, albumId).length;
    await new Promise<void>((resolve) => core.clock.after(QUIET, resolve));
  }

  await core.batch(() => {
    const workspace = workspaceOfChat(core, chatId);
    const rows = sharedRows(core.db, updates);
    const isLate = albumParts(core, chatId, albumId).length > 0;

    const all = waitingParts(core, chatId, albumId).flatMap(partOf);
    const requests = all.filter(({ message }) => isRequest(message, username, core.clock.now()));
    // Calendars and lists that are sent together are imported one by one, unless a caption asks for something else.
    const parts = requests.length > 0 ? all : all.filter(({ message }) => !isImport(message));

    for (const part of all) {
      const { id, message } = part;
      const inAlbum = parts.includes(part) && { albumId, file: fileOf(message) };

      rows.set(id, { messageId: message.message_id, digest: digestOf(message), ...inAlbum });
    }

    const captioned = [...new Set([...requests, ...parts])].filter(({ message }) => message.caption);
    const lead = captioned[0] ?? (isLate ? undefined : parts[0]);

    for (const part of parts) if (part !== lead) finishUpdate(core, part.id);
    if (lead && captioned.length > 1) rows.set(lead.id, { payload: withCaptions(lead, captioned) });
    if (isLate && workspace) completeAlbum(scopeFor(core, workspace), albumId);
  });
}

function partOf({ id, payload }: StoredUpdate): Part[] {
  const update = JSON.parse(payload ?? "{}") as Update;

  return update.message ? [{ id, update, message: update.message }] : [];
}

function isRequest(message: Message, username: string, now: number): boolean {
  const { command, text } = readSaid(message, username);
  // Whether it asks for a reminder does not depend on the zone, which may not be known yet.
  const context = { now, zone: "UTC", dayParts: DEFAULT_DAY_PARTS };
  const [line] = readReminderLines(text.split("\n")[0] ?? "", context, false);

  return command !== null || Boolean(line?.reading.cued);
}

function fileOf(message: Message): MediaFile | undefined {
  const file = mediaOf(message);

  return file && { ...file, name: message.document?.file_name };
}

function isImport({ document, forward_origin: origin }: Message): boolean {
  return !origin && isImportable(document?.file_name ?? "");
}

function withCaptions({ update, message }: Part, captioned: Part[]): string {
  const caption = [...new Set(captioned.map((part) => part.message.caption))].join("\n");
  const entities = captioned.flatMap((part) => part.message.caption_entities ?? []);

  return JSON.stringify({ ...update, message: { ...message, caption, caption_entities: entities } });
}

/** A caption that comes after the rest of its album was handled still makes the album's one item. */
export const lateCaption: MiddlewareFn<BotContext> = (ctx, next) => {
  const albumId = ctx.message?.media_group_id;
  if (albumId && ctx.message?.caption) ctx.commit((chat) => trashUncaptionedNote(chat, albumId));

  return next();
};
