// Keeps a calendar's address out of all else that the bot stores, shows or sends to a model.

import { eq, sql } from "drizzle-orm";
import { isBareLink } from "../../base/text/tags.ts";
import { calendars, captures, changes, notes, outbox, stories, turns } from "../../db/tables.ts";
import { changesOf } from "../../engine/changes/items.ts";
import type { Scope } from "../../engine/scope.ts";
import { addressKey, hideLinks, isPrivateCalendar } from "../../io/net/calendar-addresses.ts";
import { noteChanged } from "../notes/embeddings.ts";
import { noteWithLink } from "../notes/pages/seen.ts";

/** Tells the links that are secret in this chat: any calendar's that it has given, and any plainly private one. */
export function secretLinks(scope: Scope): (link: string) => boolean {
  let keys: Set<string> | undefined;

  return (link) => {
    keys ??= new Set(
      scope
        .rows(calendars)
        .all()
        .map((calendar) => calendar.addressKey),
    );

    return isPrivateCalendar(link) || keys.has(addressKey(link));
  };
}

export const hideAddresses = (scope: Scope, text: string): string => hideLinks(text, secretLinks(scope));

/** For an address that the chat gave as a link, a feed or a question before it was known to be a calendar's. */
export function eraseTraces(scope: Scope, url: string): void {
  const hidden = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value), (_key, each) =>
      typeof each === "string" ? hideAddresses(scope, each) : each,
    );

  const note = noteWithLink(scope, url);
  if (note) {
    scope.rows(changes).delete(changesOf("note", note.id));
    scope.rows(captures).delete(eq(captures.noteId, note.id));
    scope.rows(stories).delete(eq(stories.noteId, note.id));
    noteChanged(scope);

    // What the person wrote beside the link is theirs to keep.
    if (isBareLink(note.text)) scope.rows(notes).delete(eq(notes.id, note.id));
    else
      scope
        .rows(notes)
        .set(note.id, { text: hidden(note.text), url: null, title: null, content: null, readError: null });
  }

  for (const { id, text, quoted, steps, reply } of scope.rows(turns).all(undefined, NEWEST))
    scope.rows(turns).set(id, hidden({ text, quoted, steps, reply }));

  for (const { id, payload } of scope.rows(outbox).all(undefined, NEWEST)) {
    if (!payload || !("message" in payload)) continue;

    const text = hidden(payload.message.text);
    if (text !== payload.message.text)
      scope
        .rows(outbox)
        .set(id, { payload: { ...payload, message: { ...payload.message, text, entities: [] } } });
  }
}

// The address was given moments ago.
const NEWEST = { orderBy: [sql`id desc`], limit: 10 };
