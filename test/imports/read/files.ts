import { zipSync } from "fflate";
import { readLibraryFile } from "../../../src/imports/read/index.ts";

export const POCKET_HEADER = "title,url,time_added,tags,status";

export function read(name, content, zone = "Europe/Berlin") {
  return readLibraryFile({ name, bytes: Buffer.from(content), zone });
}

export function zipOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
}
