import { LIMITS } from "../../../base/limits.ts";
import { type Button, type ButtonRow, type Message, message } from "../../../base/text/message.ts";
import {
  bold,
  dotted,
  italic,
  lines,
  type Part,
  paragraphs,
  type Rich,
  rich,
} from "../../../base/text/rich.ts";
import { word } from "../../../base/text/t.ts";
import { tagsIn } from "../../../base/text/tags.ts";
import { capitalised, clip, oneLine } from "../../../base/text/words.ts";
import { type Note, notes } from "../../../db/tables.ts";
import * as actions from "../../../engine/cards/actions.ts";
import { listenNote } from "../../../engine/cards/episode-actions.ts";
import { undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, PAGE_SIZE, pageWindow } from "../../../engine/cards/paging.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { siteOf } from "../../../io/net/links.ts";
import { formatDay } from "../../../language/format.ts";
import { hasNotes, listNotes, SHELVES, type ShelfName } from "../operations.ts";
import { type Hits, notesFound } from "../search.ts";

const SHELF_TEXTS: Record<ShelfName, { title: string; empty: string }> = {
  notes: {
    title: "📝 Notes",
    empty: "No notes yet. Try “/note Call the plumber #home”, or forward me a message.",
  },
  unread: { title: "📖 Unread", empty: "Nothing unread. Send me a link to read later." },
  archive: { title: "🗄 Archive", empty: "The archive is empty. Open a note in /notes to archive it." },
  memories: { title: "🧠 Memories", empty: "No memories yet. Try “remember that the gate code is 4711”." },
  trash: {
    title: "🗑 Trash",
    empty: `The trash is empty. Deleted notes wait here for ${LIMITS.trashDays} days.`,
  },
};

const isUnread = (note: Note): boolean => note.kind === "note" && note.url !== null && note.readAt === null;

function facts(note: Note): Part[] {
  const written = tagsIn(note.text);
  const added = note.tags.filter((tag) => !written.includes(tag)).map((tag) => `#${tag}`);

  return [
    note.origin && `from ${oneLine(note.origin, 60)}`,
    added.length > 0 && added.join(" "),
    isUnread(note) && "unread",
    note.archivedAt !== null && "archived",
  ];
}

function noteButtons(note: Note): (Button | false)[] {
  const { id, readAt, archivedAt } = note;
  const isNote = note.kind === "note";

  return [
    isNote &&
      note.url !== null &&
      actions.markNote.button(readAt ? "Mark unread" : "Mark read", id, "read", !readAt),
    actions.rewriteNote.button("Edit", id),
    isNote && actions.markNote.button(archivedAt ? "Unarchive" : "Archive", id, "archived", !archivedAt),
  ];
}

function body(note: Note, length: number): Rich {
  const { title, summary, content, remark, readError } = note;
  const opening = summary ?? (note.url && content && oneLine(content, 280));

  return lines(
    title && title !== note.text ? bold(title) : null,
    opening || null,
    clip(note.text, length),
    remark && italic(capitalised(word(remark))),
    readError &&
      `⚠️ ${content ? "This is what its listing says" : "Kept as a bookmark"}, as the ${note.mediaUrl ? "recording could not be transcribed" : "page could not be read"}. ${readError}`,
  );
}

function readButton({ id, kind, url, content, readError }: Note): ButtonRow {
  const canRead = kind === "note" && url !== null && (readError !== null || content === null);

  return [
    canRead && actions.readPage.button(readError ? "Retry" : "Read the page", id),
    kind === "note" && listenNote.button("🎧 Listen", id),
  ];
}

export function readingCard(note: Note): Message {
  return about(note, message(lines(`⏳ Saved. Reading ${siteOf(note.url ?? "")}…`, clip(note.text, 500))));
}

const about = (note: Note, card: Message): Message => ({ ...card, about: { kind: "note", id: note.id } });

export function noteReceipt(change: Change<"note">): Message {
  const note = change.item;
  const isNote = note.kind === "note";

  if (note.deletedAt !== null) {
    return message(
      lines(isNote ? "🗑 Moved to /trash" : "🗑 Forgotten", oneLine(note.title ?? note.text, 200)),
      [undoButton(change)],
    );
  }

  const created = isNote ? "📝 Saved" : "🧠 Remembered";
  const heading = { created, changed: "✏️ Updated", unchanged: "📝 Already saved", undone: "↩️ Restored" }[
    change.outcome
  ];

  return about(
    note,
    message(lines(dotted(heading, ...facts(note)), body(note, 500)), readButton(note), [
      ...noteButtons(note),
      undoButton(change),
    ]),
  );
}

/** A link that is saved again is "Already saved", also when it brings new words, which Undo takes back. */
export function savedReceipt(change: Change<"note">): Message {
  return noteReceipt(change.outcome === "changed" ? { ...change, outcome: "unchanged" } : change);
}

export function noteCard(scope: Scope, note: Note): Message {
  const { id } = note;
  const heading = dotted(
    `${note.kind === "note" ? "📝" : "🧠"} Saved ${formatDay(note.createdAt, timeContext(scope))}`,
    ...facts(note),
  );

  return about(
    note,
    message(lines(heading, body(note, LIMITS.noteLength)), readButton(note), noteButtons(note), [
      note.attachment?.media && actions.resendFile.button("Show file", id),
      actions.markNote.button(note.kind === "note" ? "Delete" : "Forget", id, "trashed", true),
      actions.notesPage.button("‹ All", note.kind === "note" ? "notes" : "memories", 0),
    ]),
  );
}

function entries(scope: Scope, shown: Note[], offset: number): Rich[] {
  return shown.map((note, index) =>
    dotted(
      `${offset + index + 1}. ${oneLine(note.title ?? note.text, 120)}`,
      italic(formatDay(note.createdAt, timeContext(scope))),
      isUnread(note) && "unread",
      note.archivedAt !== null && "archived",
    ),
  );
}

export function noteList(scope: Scope, shelf: ShelfName, page: number): Message {
  const window = pageWindow(page, scope.rows(notes).count(SHELVES[shelf]));
  const { notes: shown, total } = listNotes(scope, { shelf, ...window });
  const { title, empty } = SHELF_TEXTS[shelf];

  const open = (number: string, id: number): Button => {
    if (shelf === "trash") return actions.markNote.button(`Restore ${number}`, id, "trashed", false);
    if (shelf === "memories") return actions.markNote.button(`Forget ${number}`, id, "trashed", true);

    return actions.openNote.button(number, id);
  };

  const neighbours = (["notes", "unread", "archive"] as const).filter(
    (other) => other !== shelf && hasNotes(scope, other),
  );

  return message(
    total === 0
      ? shelf === "notes" && neighbours.length > 0
        ? "All your notes are in the archive."
        : empty
      : paragraphs(
          lines(`${title} (${total})`, ...entries(scope, shown, window.offset)),
          shelf === "trash" &&
            italic(`Each goes for good at 03:00, once it has been here for ${LIMITS.trashDays} days.`),
        ),
    ...listButtons({ ids: shown.map(({ id }) => id), offset: window.offset, total }, open, (text, to) =>
      actions.notesPage.button(text, shelf, to),
    ),
    shelf !== "trash" &&
      shelf !== "memories" &&
      neighbours.map((other) => actions.notesPage.button(SHELF_TEXTS[other].title, other, 0)),
  );
}

export function searchResults(
  scope: Scope,
  { id, query }: { id: number; query: string },
  hits: Hits,
  page: number,
): Message {
  const offset = page * PAGE_SIZE;
  const { notes: shown, total } = notesFound(scope, hits);

  if (total === 0) return message(`Nothing found for “${oneLine(query, 100)}”. Try fewer or shorter words.`);

  return message(
    lines(rich(`🔎 ${total} found for “${oneLine(query, 100)}”`), ...entries(scope, shown, offset)),
    ...listButtons(
      { ids: shown.map((note) => note.id), offset, total },
      actions.openNote.button,
      (text, to) => actions.searchPage.button(text, id, to),
    ),
  );
}
