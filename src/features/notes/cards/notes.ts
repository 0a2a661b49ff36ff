import { LIMITS } from "../../../base/limits.ts";
import { type Button, type ButtonRow, type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, italic, lines, type Part, paragraphs, type Rich } from "../../../base/text/rich.ts";
import { type Phrase, phrase, t, translate, type Wording, word } from "../../../base/text/t.ts";
import { tagsIn } from "../../../base/text/tags.ts";
import { capitalised, clip, oneLine } from "../../../base/text/words.ts";
import type { Note } from "../../../db/tables.ts";
import { undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, PAGE_SIZE, pageWindow } from "../../../engine/cards/paging.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { siteOf } from "../../../io/net/links.ts";
import { formatDay } from "../../../language/format.ts";
import * as actions from "../actions.ts";
import { hasNotes, listNotes, type ShelfName } from "../operations.ts";
import { type Hits, notesFound } from "../search.ts";

const SHELF_TEXTS: Record<ShelfName, { title: Phrase; empty: Phrase }> = {
  notes: {
    title: phrase("📝 Notes"),
    empty: phrase("No notes yet. Try “/note Call the plumber #home”, or forward me a message."),
  },
  unread: { title: phrase("📖 Unread"), empty: phrase("Nothing unread. Send me a link to read later.") },
  archive: {
    title: phrase("🗄 Archive"),
    empty: phrase("The archive is empty. Open a note in /notes to archive it."),
  },
  memories: {
    title: phrase("🧠 Memories"),
    empty: phrase("No memories yet. Try “remember that the gate code is 4711”."),
  },
  trash: {
    title: phrase("🗑 Trash"),
    empty: phrase("The trash is empty. Deleted notes wait here for {days} days.", { days: LIMITS.trashDays }),
  },
};

function states({ kind, url, readAt, archivedAt }: Note): Part[] {
  return [
    kind === "note" && url !== null && readAt === null && t("unread"),
    archivedAt !== null && t("archived"),
  ];
}

/** For a list. With many links at once, no card has said so. */
export function failureMark({ readError, content }: Note): Part {
  return readError !== null && content === null && t("⚠️ could not be read");
}

function facts(note: Note): Part[] {
  const written = tagsIn(note.text);
  const added = note.tags.filter((tag) => !written.includes(tag)).map((tag) => `#${tag}`);

  return [
    note.origin && t("from {origin}", { origin: oneLine(translate(note.origin), 60) }),
    added.length > 0 && added.join(" "),
    ...states(note),
  ];
}

function noteButtons(note: Note): (Button | false)[] {
  const { id, readAt, archivedAt } = note;
  const isNote = note.kind === "note";

  return [
    isNote &&
      note.url !== null &&
      actions.markNote.button(readAt ? t("Mark unread") : t("Mark read"), id, "read", !readAt),
    actions.rewriteNote.button(t("Edit"), id),
    isNote &&
      actions.markNote.button(archivedAt ? t("Unarchive") : t("Archive"), id, "archived", !archivedAt),
  ];
}

function body(note: Note, length: number): Rich {
  const { title, summary, content, remark, readError } = note;
  const opening = summary ?? (note.url && content && oneLine(content, 280));

  return lines(
    title && title !== note.text ? bold(title) : null,
    opening || null,
    clip(note.text, length),
    remark && italic(capitalised(translate(word(remark)))),
    readError && whyUnread(note, readError),
  );
}

function whyUnread({ content, mediaUrl }: Note, error: Wording): string {
  if (mediaUrl)
    return content
      ? t("⚠️ This is what its listing says, as the recording could not be transcribed. {error}", { error })
      : t("⚠️ Kept as a bookmark, as the recording could not be transcribed. {error}", { error });

  return content
    ? t("⚠️ This is what its listing says, as the page could not be read. {error}", { error })
    : t("⚠️ Kept as a bookmark, as the page could not be read. {error}", { error });
}

function readButton({ id, kind, url, content, readError }: Note): ButtonRow {
  const canRead = kind === "note" && url !== null && (readError !== null || content === null);

  return [
    canRead && actions.readPage.button(readError ? t("Retry") : t("Read the page"), id),
    kind === "note" && actions.listenNote.button(t("🎧 Listen"), id),
  ];
}

export function readingCard(note: Note): Message {
  const heading = t("⏳ Saved. Reading {site}…", { site: siteOf(note.url ?? "") });

  // Until it is read, the link may be a calendar's secret address.
  const words = note.text.replace(note.url ?? "", "").trim();

  return about(note, message(lines(heading, words !== "" && clip(words, 500))));
}

export function transcribingCard(note: Note): Message {
  const heading = t("⏳ Saved. Transcribing it, which can take some minutes…");

  return about(note, message(lines(heading, note.title && bold(note.title), clip(note.text, 500))));
}

const about = (note: Note, card: Message): Message => ({ ...card, about: { kind: "note", id: note.id } });

export function noteReceipt(change: Change<"note">): Message {
  const note = change.item;
  const isNote = note.kind === "note";

  if (note.deletedAt !== null) {
    return message(
      lines(isNote ? t("🗑 Moved to /trash") : t("🗑 Forgotten"), oneLine(note.title ?? note.text, 200)),
      [undoButton(change)],
    );
  }

  const headings = {
    created: isNote ? t("📝 Saved") : t("🧠 Remembered"),
    changed: t("✏️ Updated"),
    unchanged: t("📝 Already saved"),
    undone: t("↩️ Restored"),
  };

  const text = lines(dotted(headings[change.outcome], ...facts(note)), body(note, 500));

  return about(note, message(text, readButton(note), [...noteButtons(note), undoButton(change)]));
}

/** A link that is saved again is "Already saved", also when it brings new words, which Undo takes back. */
export function savedReceipt(change: Change<"note">): Message {
  return noteReceipt(change.outcome === "changed" ? { ...change, outcome: "unchanged" } : change);
}

export function noteCard(scope: Scope, note: Note): Message {
  const { id } = note;
  const saved = t("Saved {day}", { day: formatDay(note.createdAt, timeContext(scope)) });
  const heading = dotted(`${note.kind === "note" ? "📝" : "🧠"} ${saved}`, ...facts(note));

  return about(
    note,
    message(lines(heading, body(note, LIMITS.noteLength)), readButton(note), noteButtons(note), [
      note.attachment?.media && actions.resendFile.button(t("Show file"), id),
      actions.markNote.button(note.kind === "note" ? t("Delete") : t("Forget"), id, "trashed", true),
      actions.notesPage.button(t("‹ All"), note.kind === "note" ? "notes" : "memories", 0),
    ]),
  );
}

function entries(scope: Scope, shown: Note[], offset: number): Rich[] {
  return shown.map((note, index) =>
    dotted(
      `${offset + index + 1}. ${oneLine(note.title ?? note.text, 120)}`,
      italic(formatDay(note.createdAt, timeContext(scope))),
      ...states(note),
      failureMark(note),
    ),
  );
}

export function noteList(scope: Scope, shelf: ShelfName, page: number): Message {
  const window = { limit: PAGE_SIZE, offset: page * PAGE_SIZE };
  const { notes: shown, total } = listNotes(scope, { shelf, ...window });
  // The button may be older than deletions.
  if (shown.length === 0 && page > 0)
    return noteList(scope, shelf, pageWindow(page, total).offset / PAGE_SIZE);

  const { title, empty } = SHELF_TEXTS[shelf];

  const open = (number: string, id: number): Button => {
    if (shelf === "trash")
      return actions.markNote.button(t("Restore {number}", { number }), id, "trashed", false);
    if (shelf === "memories")
      return actions.markNote.button(t("Forget {number}", { number }), id, "trashed", true);

    return actions.openNote.button(number, id);
  };

  const neighbours = (["notes", "unread", "archive"] as const).filter(
    (other) => other !== shelf && hasNotes(scope, other),
  );

  const nothing =
    shelf === "notes" && neighbours.length > 0 ? t("All your notes are in the archive.") : word(empty);
  const days = LIMITS.trashDays;
  const warning =
    shelf === "trash" &&
    italic(t("Each goes for good at 03:00, once it has been here for {days} days.", { days }));
  const listed = lines(`${word(title)} (${total})`, ...entries(scope, shown, window.offset));

  return message(
    total === 0 ? nothing : paragraphs(listed, warning),
    ...listButtons({ ...window, shown, total }, open, (text, to) =>
      actions.notesPage.button(text, shelf, to),
    ),
    shelf !== "trash" &&
      shelf !== "memories" &&
      neighbours.map((other) => actions.notesPage.button(word(SHELF_TEXTS[other].title), other, 0)),
  );
}

/** What a wider search found besides notes. Those come first, and `above` has the ones on this page. */
interface OtherHits {
  above: { line: Rich; button: Button }[];
  total: number;
  turn: typeof actions.searchPage;
}

export function searchResults(
  scope: Scope,
  { id, query }: { id: number; query: string },
  hits: Hits,
  page: number,
  { above, total: others, turn }: OtherHits = { above: [], total: 0, turn: actions.searchPage },
): Message {
  const offset = page * PAGE_SIZE;
  const shown = notesFound(scope, hits).notes.slice(0, PAGE_SIZE - above.length);
  const total = others + hits.total;
  const words = oneLine(query, 100);

  if (total === 0) return message(t("Nothing found for “{words}”. Try fewer or shorter words.", { words }));

  return message(
    lines(
      t("🔎 {total} found for “{words}”", { total, words }),
      ...above.map(({ line }) => line),
      ...entries(scope, shown, offset + above.length),
    ),
    ...listButtons(
      { shown: [...above.map(() => ({ id: 0 })), ...shown], offset, total },
      (number, noteId) =>
        above[Number(number) - offset - 1]?.button ?? actions.openNote.button(number, noteId),
      (text, to) => turn.button(text, id, to),
    ),
  );
}
