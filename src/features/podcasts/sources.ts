import { and, eq, inArray, isNotNull } from "drizzle-orm";
import { phrase, type Wording } from "../../base/text/t.ts";
import { isBareLink } from "../../base/text/tags.ts";
import {
  type Chapter,
  captures,
  chapters,
  type Episode,
  type Note,
  notes,
  type Stage,
} from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { IS_UNREAD, isBeingRead } from "../notes/pages/captures.ts";
import { startReading } from "../notes/pages/links.ts";
import { itemOf } from "./create.ts";
import { chaptersOf } from "./library.ts";
import { spokenText } from "./script.ts";

export type Gathered = { isReady: true } | { waitsFor: Stage } | { failedAt: Stage; reason: Wording };

// A listing's own words stand in for a page that could not be read, if there are enough of them.
const SHORTEST_STAND_IN = 200;

/** Gives each chapter its text. Pages and recordings that are still unread go to their own queues. */
export function gatherSources(scope: Scope, episode: Episode): Gathered {
  const open = chaptersOf(scope, episode.id).filter(
    ({ source, script, leftOut }) => (source ?? script ?? leftOut) === null,
  );
  const pending = open.filter((chapter) => !settle(scope, chapter)).map(({ noteId }) => noteId ?? 0);

  if (pending.length > 0) {
    const recordings = and(inArray(captures.noteId, pending), IS_UNREAD, isNotNull(captures.mediaUrl));

    return { waitsFor: scope.rows(captures).count(recordings) > 0 ? "transcription" : "source" };
  }

  const all = chaptersOf(scope, episode.id);
  const [first] = all;
  if (all.some(({ leftOut }) => leftOut === null)) return { isReady: true };

  const recording = and(eq(captures.noteId, first?.noteId ?? 0), isNotNull(captures.mediaUrl));
  return {
    failedAt: scope.rows(captures).first(recording) ? "transcription" : "source",
    reason: first?.leftOut ?? phrase("There is nothing to read out."),
  };
}

/** Returns whether the chapter has its text, or the reason that it has none. */
function settle(scope: Scope, { id, noteId }: Chapter): boolean {
  const note = scope.rows(notes).get(noteId ?? 0);
  if (note?.deletedAt !== null) {
    scope.rows(chapters).update(id, { leftOut: phrase("The note is in the trash.") });
    return true;
  }

  if (isBeingRead(scope, note.id)) return false;
  if (note.url !== null && note.content === null && note.readError === null) {
    startReading(scope, note, null);
    return false;
  }

  const source = textOf(note);
  const { title } = itemOf(note);
  const leftOut = note.readError ?? phrase("It has no words to read out.");
  scope.rows(chapters).update(id, spokenText(source) === "" ? { title, leftOut } : { title, source });

  return true;
}

function textOf({ text, content, readError, url, mediaUrl }: Note): string {
  const own = url !== null && isBareLink(text) ? "" : text;
  const whole = [own, content].filter(Boolean).join("\n\n");

  if (readError === null) return content && url === null ? content : whole;
  return !mediaUrl && whole.length >= SHORTEST_STAND_IN ? whole : own;
}

/** With no words now, and no page or recording that could bring some. */
export function isWordless(scope: Scope, note: Note): boolean {
  return note.url === null && !isBeingRead(scope, note.id) && spokenText(textOf(note)) === "";
}

/** For Retry: what could not be read is tried again. */
export function reopenSources(scope: Scope, episode: Episode): void {
  for (const { id, noteId } of chaptersOf(scope, episode.id).filter(({ leftOut }) => leftOut !== null)) {
    const note = scope.rows(notes).get(noteId ?? 0);

    scope.rows(chapters).update(id, { leftOut: null });
    if (note) readAgainIfFailed(scope, note);
  }
}

export function readAgainIfFailed(scope: Scope, note: Note): void {
  if (note.url && note.readError !== null && !isBeingRead(scope, note.id)) startReading(scope, note, null);
}
