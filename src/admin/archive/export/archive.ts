import { writeFile } from "node:fs/promises";
import { openIfThere } from "../../../base/files.ts";
import { type Counts, noCounts } from "../counts.ts";
import { JSON_NAME } from "../format.ts";
import { calendarOf } from "./calendar.ts";
import { chargesCsv } from "./charges.ts";
import { jsonOf } from "./json.ts";
import { logCsv } from "./log.ts";
import { listsMarkdown, noteFileName, noteMarkdown } from "./markdown.ts";
import { withoutAddresses } from "./secrets.ts";
import { packedSizeOfNotes } from "./size.ts";
import { LIVE, type Snapshot, type StoredChat, withSnapshot } from "./snapshot.ts";
import { type Sound, soundsOf } from "./sounds.ts";
import { chunksOf, type ZipEntry, zipOf } from "./zip.ts";

export interface ExportOrder {
  database: string;
  audioFolder: string;
  /** Without one, every chat and the people who are let in. */
  chatId?: number | undefined;
  now: number;
  target: string;
  /** The JSON alone, and not a zip. */
  isJson?: boolean;
  mostBytes?: number;
  /** For a file that goes into a chat: the secrets of calendars and webhooks are left out. */
  isForChat?: boolean;
}

export interface Exported {
  chats: number;
  counts: Counts;
  lacksAudio: boolean;
  /** It would be over `mostBytes` even without audio, and was not finished. */
  isTooLarge: boolean;
}

// Each file that yazl adds takes longer than the last. Past this many notes, each chat's share one.
const MOST_NOTE_FILES = 20_000;
// More than a zip spends on listing one file.
const ENTRY_BYTES = 512;
// What the zip may have taken in and not yet written.
const IN_FLIGHT_BYTES = 100_000;
// An estimate that is this near the limit may be wrong, so the zip is tried.
const DOUBT = 1.2;

export function writeExport(order: ExportOrder): Promise<Exported> {
  const { target, now, mostBytes } = order;

  return withSnapshot(order.database, order.chatId, async (snapshot) => {
    const { chats } = snapshot;
    const counts = noCounts();
    const json = jsonOf(order.isForChat ? withoutAddresses(snapshot) : snapshot, now, counts);
    const sounds = soundsOf(snapshot, order.audioFolder);
    let packed: Sound[] | null = [];

    if (order.isJson) await writeFile(target, chunksOf(json), { mode: 0o600 });
    else if (mostBytes && chats.some((chat) => packedSizeOfNotes(chat) > mostBytes * DOUBT)) packed = null;
    else packed = await writeZip(target, textsOf(snapshot, json, sounds, now), sounds, mostBytes ?? Infinity);

    return { chats: chats.length, counts, lacksAudio: packed?.length !== sounds.length, isTooLarge: !packed };
  });
}

/** Returns the sounds that it had room for, which is all or none. Null if it had no room for the texts. */
async function writeZip(
  target: string,
  texts: AsyncIterable<ZipEntry>,
  sounds: Sound[],
  mostBytes: number,
): Promise<Sound[] | null> {
  let written = 0;
  let packed: Sound[] = [];

  async function* entries(): AsyncGenerator<ZipEntry> {
    let needed = sounds.reduce((sum, { bytes }) => sum + bytes + ENTRY_BYTES, IN_FLIGHT_BYTES);

    for await (const text of texts) {
      yield text;
      needed += ENTRY_BYTES;
    }
    if (written + needed <= mostBytes) packed = sounds;

    for (const { name, path } of packed) {
      const pieces = await openIfThere(path);
      if (pieces) yield [name, pieces];
    }
  }

  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of zipOf(entries())) {
      written += chunk.length;
      if (written > mostBytes) return;

      yield chunk;
    }
  }

  await writeFile(target, chunks(), { mode: 0o600 });
  return written > mostBytes ? null : packed;
}

async function* textsOf(
  { chats }: Snapshot,
  json: Iterable<string>,
  sounds: Sound[],
  now: number,
): AsyncGenerator<ZipEntry> {
  const files = chats.reduce((sum, chat) => sum + chat.total("notes", "count(*)", LIVE), sounds.length);

  yield [JSON_NAME, json];

  for (const chat of chats) {
    const { workspace, rows } = chat;
    const folder = `chat_${workspace.chatId}`;

    for (const kind of ["reminder", "task"]) {
      yield [
        `${folder}/${kind}s.ics`,
        calendarOf(workspace, () => rows("tasks", `${LIVE} and kind = '${kind}'`), now),
      ];
    }

    const charges = rows("transactions", LIVE, "spent_at, id");
    yield [`${folder}/transactions.csv`, chargesCsv(charges, workspace.timezone ?? "UTC")];

    if (chat.total("lists", "count(*)", LIVE) > 0)
      yield [`${folder}/lists.md`, listsMarkdown(rows("lists", LIVE))];

    if (chat.total("runs", "count(*)", "subject = 'task'") > 0)
      yield [`${folder}/log.csv`, logCsv(chat, now)];

    const feeds = Array.from(rows("feeds", LIVE), ({ name, url, siteUrl }) => ({
      title: name,
      url,
      siteUrl,
    }));
    if (feeds.length > 0) {
      // Its library takes 20 MB.
      const { writeOpml } = await import("../../../io/parsing/opml.ts");
      yield [`${folder}/feeds.opml`, [writeOpml(feeds)]];
    }

    if (files > MOST_NOTE_FILES) yield [`${folder}/notes.md`, allNotes(chat)];
    else
      for (const note of rows("notes", LIVE))
        yield [`${folder}/notes/${noteFileName(note)}`, [noteMarkdown(note)]];
  }
}

function* allNotes(chat: StoredChat): Generator<string> {
  for (const note of chat.rows("notes", LIVE)) yield `${noteMarkdown(note)}\n`;
}
