import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../errors.ts";
import { oneLine } from "../../text/words.ts";
import { type Export, exportSchema, FORMAT, FORMAT_VERSION, JSON_NAME } from "../format.ts";
import { listZip, readAt, readZipped, type Zipped } from "./zip.ts";

const MEGABYTE = 1024 * 1024;
export const LARGEST_IMPORT = 256 * MEGABYTE;

const TOO_LARGE = `holds over ${LARGEST_IMPORT / MEGABYTE} MB. Export one chat at a time with --chat, or move it with backup and restore.`;
const NO_EXPORT =
  'is not a Tickler export. Use the zip from /export or "tickler export", or the JSON in it. ' +
  "OPML, Pocket, Instapaper, browser bookmarks, Markdown files, task lists and calendars can be imported too, but it is none of those.";

const header = z.object({ format: z.literal(FORMAT), version: z.unknown().optional() });

/** Takes the zip, its JSON, or the folder that a browser unpacked it into. */
export function readExport(path: string): Export {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, JSON_NAME) : path;
  if (file !== path && !existsSync(file)) {
    throw new UserError(
      `${path} is a folder with no ${JSON_NAME} in it. To import the notes in it, zip it and import the zip.`,
    );
  }

  try {
    return parse(decode(readJsonBytes(file)));
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${file} ${error.message}`) : error;
  }
}

function readJsonBytes(file: string): Uint8Array {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError("does not exist, or is not a file.");

  if (readAt(file, 0, 15).toString("latin1") === "SQLite format 3") {
    throw new UserError('is a backup. Use "tickler restore" for it.');
  }
  if (!isZip(file)) {
    if (stats.size > LARGEST_IMPORT) throw new UserError(TOO_LARGE);
    return readFileSync(file);
  }

  try {
    return readZipped(file, findJson(listZip(file)));
  } catch (error) {
    if (error instanceof UserError) throw error;

    throw new UserError(`is a zip that is cut short or damaged (${messageOf(error)}). Download it again.`);
  }
}

export function isZip(file: string): boolean {
  return readAt(file, 0, 2).toString("latin1") === "PK";
}

/** Packing it again may have put the JSON into a folder. */
export function findJson(entries: Zipped[]): Zipped {
  const [json, another] = entries.filter(({ name }) => name.split("/").at(-1) === JSON_NAME);
  if (!json) throw new UserError(`has no ${JSON_NAME} in it, so it ${NO_EXPORT}`);
  if (another) throw new UserError(`has more than one ${JSON_NAME} in it. Unpack it, and name one.`);
  if (Math.max(json.size, json.packedSize) > LARGEST_IMPORT) throw new UserError(TOO_LARGE);

  return json;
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
  if (data) return data;

  const [{ path = [], message = "" } = {}] = error.issues;
  throw new UserError(
    `has a mistake at ${z.core.toDotPath(path) || "its top"}: ${oneLine(message, 200).replace(/\.$/, "")}. Correct it, or export again.`,
  );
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
