import { isUtf8 } from "node:buffer";
import { phrase } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { isCalendar, withWholeLetters } from "../calendar/file.ts";
import { decode } from "../decode.ts";
import { isBookmarks, readBookmarks } from "./bookmarks.ts";
import { readCalendar } from "./calendar/index.ts";
import { isOpml, readFeedList } from "./feed-list.ts";
import type { Library } from "./library.ts";
import { checkSize } from "./limits.ts";
import { lineAt, refusalAt } from "./lines.ts";
import { isLinkList, readLinkList } from "./link-list.ts";
import { readLinkTable } from "./link-table.ts";
import { isMarkdownName, readMarkdown } from "./markdown.ts";
import { readLaterPage, readLaterPageIn, readLaterTable, readLaterTableIn } from "./read-later.ts";
import { readTodoist, todoistHeaderIn } from "./todoist/index.ts";

const HEAD_BYTES = 32_000;

type Reader = (text: string, zone: string) => Library | null;

export function readFile(name: string, given: Uint8Array, context: TimeContext): Library | null {
  // The kind is settled before the size, so that a large video is passed on and not refused.
  const head = textOf(given.subarray(0, HEAD_BYTES));
  const reader = readerFor(name, head, context);
  if (!reader) return null;

  checkSize(given.length);

  const bytes = isCalendar(head) ? withWholeLetters(given) : given;
  const text = textOf(bytes);
  const library = reader(text, context.zone);

  if (library) checkLetters(text, bytes);
  return library;
}

function textOf(bytes: Uint8Array): string {
  return decode(bytes).replace(/\r+\n|\r/g, "\n");
}

/** A file in one of the old code pages does not say which, so its letters would be stored as “�”. */
function checkLetters(text: string, bytes: Uint8Array): void {
  const lost = text.indexOf("\ufffd");

  if (lost >= 0 && !isUtf8(bytes)) {
    throw refusalAt(
      lineAt(text, lost),
      phrase(
        "This file is not saved as UTF-8, so I can't read some of its letters. Save it as UTF-8 (in Excel, “CSV UTF-8”), then try again.",
      ),
    );
  }
}

function readerFor(name: string, head: string, context: TimeContext): Reader | null {
  if (isCalendar(head)) return (text) => readCalendar(name, text, context);

  const isMarkup = head.trimStart().startsWith("<");

  if (isMarkup) {
    if (isOpml(head)) return readFeedList;
    if (isBookmarks(head)) return readBookmarks;

    const kind = readLaterPageIn(head);
    if (kind) return (text, zone) => readLaterPage(text, kind, zone);
  }

  // A note may quote an export further down.
  const table = isMarkup ? null : readLaterTableIn(head);
  if (table && (table.header.line === 1 || !isMarkdownName(name))) {
    return (text, zone) => readLaterTable(text, table, zone);
  }

  const todoist = isMarkup || isMarkdownName(name) ? null : todoistHeaderIn(head);
  if (todoist) return (text) => readTodoist(name, text, todoist, context);

  if (isMarkdownName(name)) return (text) => readMarkdown(name, text, context);
  if (/\.[ct]sv$/i.test(name)) return (text) => readLinkTable(text, context);

  return /\.txt$/i.test(name) && isLinkList(head) ? readLinkList : null;
}
