import { inRows, type Message, message } from "../../../base/text/message.ts";
import {
  bold,
  dotted,
  italic,
  lines,
  linked,
  paragraphs,
  type Rich,
  rich,
  struck,
} from "../../../base/text/rich.ts";
import { folded, oneLine, wordsIn } from "../../../base/text/words.ts";
import { type Capture, type Note, notes } from "../../../db/tables.ts";
import * as actions from "../../../engine/cards/actions.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { siteOf } from "../../../io/net/links.ts";
import { formatDay } from "../../../language/format.ts";
import { readingQueue } from "../../notes/pages/unread.ts";

// So that they fit one message, with less said of each the more there are.
const MOST_LISTED = 20;
const MOST_WITH_SUMMARY = 8;

const QUEUE_SHOWN = 5;

export function storiesMessage(scope: Scope, name: string, found: Capture[]): Message {
  const listed = found
    .slice(0, MOST_LISTED)
    .map((capture) => ({ capture, note: scope.rows(notes).get(capture.noteId ?? 0) }));
  const isBrief = listed.length > MOST_WITH_SUMMARY;

  const entries = listed.map(({ capture, note }, index): Rich => {
    const { url, via, status } = capture;
    const title = linked(oneLine(note?.title ?? capture.headline ?? "", 100), url);
    const site = url && via === name ? siteOf(url) : null;
    const isOwnSite = wordsIn(folded(via ?? ""))[0] === site?.split(".")[0];

    return lines(
      dotted(
        rich(`${index + 1}. `, title),
        italic(oneLine(site && !isOwnSite ? `${site} via ${via}` : (via ?? ""), 60)),
        status === "seenBefore" && "seen before",
      ),
      !isBrief && note?.summary ? oneLine(note.summary, 240) : null,
    );
  });

  const buttons = listed.flatMap(({ note }, index) =>
    note?.deletedAt === null ? actions.showNote.button(String(index + 1), note.id) : [],
  );
  const heading = dotted(rich("📡 ", bold(name)), found.length === 1 ? "1 story" : `${found.length} stories`);
  const rest = found.length > listed.length && `…and ${found.length - listed.length} more in /queue`;

  return message(
    isBrief ? lines(heading, ...entries, rest) : paragraphs(heading, ...entries),
    ...inRows(buttons, 5),
  );
}

export function queueCard(scope: Scope, limit: number = QUEUE_SHOWN): Message {
  const { notes: shown, total } = readingQueue(scope, { limit });
  if (total === 0) return message("Nothing to read right now. Send me a link, or /subscribe to a site.");

  return queueList(scope, shown, total);
}

/** The same links under the same numbers, until all of them are dealt with. */
export function queueAfterPress(scope: Scope, ids: number[]): Message {
  const shown = ids.flatMap((id) => scope.rows(notes).get(id) ?? []);

  return shown.every((note) => verdictOn(scope, note))
    ? queueCard(scope)
    : queueList(scope, shown, readingQueue(scope, { limit: 1 }).total);
}

function verdictOn(scope: Scope, { deletedAt, archivedAt, readAt, laterUntil }: Note): string | null {
  if (deletedAt !== null) return "deleted";
  if (archivedAt !== null) return "archived";
  if (readAt !== null) return "read";

  return (laterUntil ?? 0) > scope.now ? "later" : null;
}

function queueList(scope: Scope, shown: Note[], total: number): Message {
  const entries = shown.map((note, index) => {
    const title = oneLine(note.title ?? note.text, 120);
    const verdict = verdictOn(scope, note);
    if (verdict) return dotted(rich(`${index + 1}. `, struck(title)), verdict);

    return lines(
      dotted(
        rich(`${index + 1}. `, linked(title, note.url)),
        italic(formatDay(note.createdAt, timeContext(scope))),
      ),
      note.summary && oneLine(note.summary, 200),
    );
  });

  return message(
    paragraphs(dotted(rich("📖 ", bold("Reading Queue")), `${total} unread`), ...entries),
    ...shown.map(({ id }, index) => [
      actions.sortQueued.button(`${index + 1} Read`, id, "read"),
      actions.sortQueued.button(`${index + 1} Later`, id, "later"),
      actions.sortQueued.button(`${index + 1} Archive`, id, "archived"),
    ]),
  );
}
