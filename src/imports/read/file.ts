import { decode } from "../../parsing/decode.ts";
import type { TimeContext } from "../../time/context.ts";
import { isBookmarks, readBookmarks } from "./bookmarks.ts";
import { isCalendar, readCalendar } from "./calendar/index.ts";
import { isOpml, readFeedList } from "./feed-list.ts";
import type { Library } from "./library.ts";
import { checkSize, MOST_BYTES } from "./limits.ts";
import { isMarkdownName, readMarkdown } from "./markdown.ts";
import { readLaterPage, readLaterPageIn, readLaterTable, readLaterTableIn } from "./read-later.ts";
import { readTodoist, todoistHeaderIn } from "./todoist/index.ts";

const HEAD_LENGTH = 16_000;

type Reader = (text: string, zone: string) => Library;

export function readFile(name: string, bytes: Uint8Array, context: TimeContext): Library | null {
  // The kind is settled before the size, so that a large video is passed on and not refused.
  const text = decode(bytes.subarray(0, MOST_BYTES)).replace(/\r\n?/g, "\n");
  const head = text.slice(0, HEAD_LENGTH);
  const reader = isCalendar(head) ? () => readCalendar(bytes, context) : readerFor(name, head, context);
  if (!reader) return null;

  checkSize(bytes.length);
  return reader(text, context.zone);
}

function readerFor(name: string, head: string, context: TimeContext): Reader | null {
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

  return isMarkdownName(name) ? (text, zone) => readMarkdown(name, text, zone) : null;
}
