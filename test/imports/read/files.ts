import { zipSync } from "fflate";
import { readLibraryFile } from "../../../src/imports/read/index.ts";
import { DEFAULT_DAY_PARTS } from "../../../src/time/context.ts";

export const POCKET_HEADER = "title,url,time_added,tags,status";

export const NOW = Date.parse("2027-03-10T11:00Z");

export function read(name, content, zone = "Europe/Berlin", now = NOW) {
  const context = { now, zone, dayParts: DEFAULT_DAY_PARTS };

  return readLibraryFile({ name, bytes: Buffer.from(content), context });
}

export function zipOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
}
