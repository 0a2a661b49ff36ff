import type { TimeContext } from "../../time/context.ts";
import { readArchive } from "./archive.ts";
import { readFile } from "./file.ts";
import type { Library } from "./library.ts";
import { isZip } from "./zip.ts";

export type { Library, LibraryNote } from "./library.ts";

/** Null for a file of no kind that is read here. Throws UserError for one that is damaged or too large. */
export function readLibraryFile(input: {
  name: string;
  bytes: Uint8Array;
  context: TimeContext;
}): Library | null {
  const { name, bytes, context } = input;

  return isZip(bytes) ? readArchive(name, bytes, context) : readFile(name, bytes, context);
}
