import { setImmediate } from "node:timers/promises";
import { openIfThere } from "../../../base/files.ts";
import { type Export, JSON_NAME } from "../format.ts";
import { calendarOf } from "./calendar.ts";
import { chargesCsv } from "./charges.ts";
import { noteFileName, noteMarkdown } from "./markdown.ts";
import type { Sound } from "./sounds.ts";
import { type ZipEntry, zipOf } from "./zip.ts";

// Each file that yazl adds takes longer than the last. Past this many notes, each chat's share one.
const MOST_NOTE_FILES = 20_000;
const NOTES_PER_TURN = 200;

export function exportJson(data: Export): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}

export function exportZip(data: Export, sounds: Sound[]): AsyncIterable<Uint8Array> {
  return zipOf(entriesOf(data, sounds));
}

async function* entriesOf(data: Export, sounds: Sound[]): AsyncGenerator<ZipEntry> {
  const hasFileEach =
    data.chats.reduce((sum, { notes }) => sum + notes.length, sounds.length) <= MOST_NOTE_FILES;

  yield [JSON_NAME, exportJson(data)];

  for (const chat of data.chats) {
    const folder = `chat_${chat.workspace.chatId}`;
    const calendar = (ofTasks: boolean): string | null =>
      calendarOf(
        { ...chat, tasks: chat.tasks.filter(({ kind }) => (kind === "task") === ofTasks) },
        data.exportedAt,
      );

    const views = {
      "reminders.ics": calendar(false),
      "tasks.ics": calendar(true),
      "transactions.csv": chargesCsv(chat),
    };
    for (const [name, text] of Object.entries(views)) if (text) yield [`${folder}/${name}`, text];

    const feeds = chat.feeds
      .filter(({ deletedAt }) => deletedAt === null)
      .map((feed) => ({ ...feed, title: feed.name }));
    if (feeds.length > 0)
      yield [`${folder}/feeds.opml`, (await import("../../../io/parsing/opml.ts")).writeOpml(feeds)];

    const together: string[] = [];
    for (const [index, note] of chat.notes.filter(({ deletedAt }) => deletedAt === null).entries()) {
      // Lets a reminder that is due go out meanwhile.
      if (index % NOTES_PER_TURN === 0) await setImmediate();

      if (hasFileEach) yield [`${folder}/notes/${noteFileName(note)}`, noteMarkdown(note)];
      else together.push(noteMarkdown(note));
    }
    if (together.length > 0) yield [`${folder}/notes.md`, together.join("\n")];
  }

  for (const { name, path } of sounds) {
    const pieces = await openIfThere(path);
    if (pieces) yield [name, pieces];
  }
}
