import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { type AsyncZippable, zip } from "fflate";
import { type Export, JSON_NAME } from "../format.ts";
import { calendarOf } from "./calendar.ts";
import { chargesCsv } from "./charges.ts";
import { noteFileName, noteMarkdown } from "./markdown.ts";

// A zip lists at most 65,535 files. Past this many notes, each chat's share one.
const MOST_NOTE_FILES = 60_000;
const NOTES_PER_TURN = 200;
const SMALL_FILE = 1024;

export function exportJson(data: Export): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}

export async function exportZip(data: Export): Promise<Uint8Array> {
  const files: AsyncZippable = {};
  const hasFileEach = data.chats.reduce((sum, { notes }) => sum + notes.length, 0) <= MOST_NOTE_FILES;

  const add = (name: string, text: string): void => {
    // Setting up to deflate a short note costs much and saves little.
    files[name] = [Buffer.from(text), { level: text.length < SMALL_FILE ? 0 : 6 }];
  };

  add(JSON_NAME, exportJson(data));

  for (const chat of data.chats) {
    const folder = `chat_${chat.workspace.chatId}`;
    const calendar = (ofTasks: boolean): string | null =>
      calendarOf(
        { ...chat, tasks: chat.tasks.filter(({ policy }) => (policy !== null) === ofTasks) },
        data.exportedAt,
      );

    const views = {
      "reminders.ics": calendar(false),
      "tasks.ics": calendar(true),
      "transactions.csv": chargesCsv(chat),
    };
    for (const [name, text] of Object.entries(views)) if (text) add(`${folder}/${name}`, text);

    const feeds = chat.feeds
      .filter(({ deletedAt }) => deletedAt === null)
      .map((feed) => ({ ...feed, title: feed.name }));
    if (feeds.length > 0)
      add(`${folder}/feeds.opml`, (await import("../../parsing/opml.ts")).writeOpml(feeds));

    const together: string[] = [];
    for (const [index, note] of chat.notes.filter(({ deletedAt }) => deletedAt === null).entries()) {
      // Lets a reminder that is due go out meanwhile.
      if (index % NOTES_PER_TURN === 0) await setImmediate();

      if (hasFileEach) add(`${folder}/notes/${noteFileName(note)}`, noteMarkdown(note));
      else together.push(noteMarkdown(note));
    }
    if (together.length > 0) add(`${folder}/notes.md`, together.join("\n"));
  }

  return promisify<AsyncZippable, Uint8Array>(zip)(files);
}
