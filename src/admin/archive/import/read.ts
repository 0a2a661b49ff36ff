import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { messageOf, UserError } from "../../../base/errors.ts";
import { type Wording, word } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { keptAsWholeDay } from "../../../db/older-deadlines.ts";
import type { CallerKind } from "../../../db/schema/items.ts";
import { withZip, type Zipped } from "../../../io/zip.ts";
import { type Export, exportSchema, FORMAT, FORMAT_VERSION, JSON_NAME } from "../format.ts";

const MEGABYTE = 1024 * 1024;
export const LARGEST_IMPORT = 256 * MEGABYTE;

const TOO_LARGE = `holds over ${LARGEST_IMPORT / MEGABYTE} MB. Export one chat at a time with --chat, or move it with backup and restore.`;
const NO_EXPORT =
  'is not a Tickler export. Use the zip from /export or "tickler export", or the JSON in it. ' +
  "OPML, Pocket, Instapaper, browser bookmarks, Markdown files, task lists and calendars can be imported too, but it is none of those.";

const header = z.object({ format: z.literal(FORMAT), version: z.unknown().optional() });

/** Takes the zip, its JSON, or the folder that a browser unpacked it into. */
export async function readExport(path: string): Promise<Export> {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, JSON_NAME) : path;
  if (file !== path && !existsSync(file)) {
    throw new UserError(
      `${path} is a folder with no ${JSON_NAME} in it. To import the notes in it, zip it and import the zip.`,
    );
  }

  try {
    return parse(decode(await readJsonBytes(file)));
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${file} ${error.message}`) : error;
  }
}

async function readJsonBytes(file: string): Promise<Uint8Array> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError("does not exist, or is not a file.");

  if (await startsWith(file, "SQLite format 3")) {
    throw new UserError('is a backup. Use "tickler restore" for it.');
  }
  if (!(await isZip(file))) {
    if (stats.size > LARGEST_IMPORT) throw new UserError(TOO_LARGE);
    return readFileSync(file);
  }

  try {
    return await withZip(file, async (files) => buffer((await contentsOf(files)).json.read()));
  } catch (error) {
    if (error instanceof UserError) throw error;

    throw new UserError(`is a zip that is cut short or damaged (${messageOf(error)}). Download it again.`);
  }
}

async function startsWith(file: string, mark: string): Promise<boolean> {
  return (await buffer(createReadStream(file, { end: mark.length - 1 }))).toString("latin1") === mark;
}

export const isZip = (file: string): Promise<boolean> => startsWith(file, "PK");

/** Packing it again may have put the JSON into a folder. */
const isJson = ({ name }: Zipped): boolean => name.split("/").at(-1) === JSON_NAME;

/** Reads only the list of files. False for what is no zip, or a damaged one. */
export function isZippedExport(file: string): Promise<boolean> {
  return withZip(file, async (files) => {
    for await (const entry of files) if (isJson(entry)) return true;

    return false;
  }).catch(() => false);
}

export async function contentsOf(files: AsyncIterable<Zipped>): Promise<{ json: Zipped; entries: Zipped[] }> {
  const entries: Zipped[] = [];
  for await (const entry of files) entries.push(entry);

  const [json, another] = entries.filter(isJson);
  if (!json) throw new UserError(`has no ${JSON_NAME} in it, so it ${NO_EXPORT}`);
  if (another) throw new UserError(`has more than one ${JSON_NAME} in it. Unpack it, and name one.`);
  if (json.size > LARGEST_IMPORT) throw new UserError(TOO_LARGE);

  return { json, entries };
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(
      "is neither a zip nor UTF-8 text. If it is an export that was edited, save it as UTF-8.",
    );
  }
}

function parse(text: string): Export {
  const json = parseJson(text);

  const { format, version } = header.safeParse(json).data ?? {};
  if (!format) throw new UserError(NO_EXPORT);
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new UserError(
      `was written by a newer Tickler (format ${version}; this one reads up to ${FORMAT_VERSION}). Upgrade Tickler.`,
    );
  }

  const { data, error } = exportSchema.safeParse(json);
  if (data) return withKindsChecked(data.version <= 3 ? upgraded(data) : data);

  const [{ path = [], message = "" } = {}] = error.issues;
  throw new UserError(
    `has a mistake at ${z.core.toDotPath(path) || "its top"}: ${oneLine(message, 200).replace(/\.$/, "")}. Correct it, or export again.`,
  );
}

/** Does to an export of version 3 or older what the upgrade to format 12 does to a database. */
function upgraded(data: Export): Export {
  for (const { workspace, tasks, changes } of data.chats) {
    for (const task of tasks) {
      task.kind = task.policy === null ? "reminder" : "task";
      Object.assign(task, keptAsWholeDay(task, workspace.timezone));
    }
    for (const change of changes) change.caller = callerNamed(change.via);
  }

  return data;
}

function callerNamed(via: Wording | null): CallerKind {
  if (via === null) return "chat";
  if (via === "the model") return "model";

  return word(via).startsWith("the API") ? "api" : "dashboard";
}

/** A task has a policy and a reminder has none, also after any change to it is undone. */
function withKindsChecked(data: Export): Export {
  for (const { workspace, tasks, changes } of data.chats) {
    const byId = new Map(tasks.map((task) => [task.id, task]));
    const undone = changes.flatMap(({ kind, itemId, before }) => {
      const task = kind === "task" && byId.get(itemId);
      return task ? { ...task, ...before } : [];
    });
    const wrong = [...tasks, ...undone].find(({ kind, policy }) => (kind === "task") === (policy === null));

    if (wrong) {
      throw new UserError(
        `has a mistake in task ${wrong.id} of chat ${workspace.chatId}, or in a change to it: the kind "task" needs a policy, and "reminder" takes none. Correct it, or export again.`,
      );
    }
  }

  return data;
}

function parseJson(text: string): unknown {
  if (text.trim() === "") throw new UserError("is empty. Download or export it again.");

  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.includes(FORMAT)) throw new UserError(NO_EXPORT);

    throw new UserError(
      `is cut short or is not valid JSON (${oneLine(messageOf(error), 120)}). Correct it, or export again.`,
    );
  }
}
