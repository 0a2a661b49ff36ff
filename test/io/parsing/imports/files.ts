import { zipSync } from "fflate";
import { readFile } from "../../../../src/io/parsing/imports/file.ts";
import { readLibraryFile } from "../../../../src/io/parsing/imports/index.ts";
import { DEFAULT_DAY_PARTS } from "../../../../src/time/context.ts";

export const POCKET_HEADER = "title,url,time_added,tags,status";

export const NOW = Date.parse("2027-03-10T11:00Z");

export function read(name, content, zone = "Europe/Berlin", now = NOW) {
  return readFile(name, Buffer.from(content), { now, zone, dayParts: DEFAULT_DAY_PARTS });
}

export function readZip(name, bytes) {
  const context = { now: NOW, zone: "Europe/Berlin", dayParts: DEFAULT_DAY_PARTS };

  return readLibraryFile({ name, bytes, context });
}

export function zipOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
}
