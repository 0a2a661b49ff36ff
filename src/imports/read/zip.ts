import { type UnzipFileInfo, unzipSync } from "fflate";
import { UserError } from "../../errors.ts";
import { checkCount, checkSize } from "./limits.ts";

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4;
}

/** Reads only the zip's directory. Null if that is damaged. */
export function listZip(bytes: Uint8Array): UnzipFileInfo[] | null {
  const entries: UnzipFileInfo[] = [];

  try {
    unzipSync(bytes, {
      filter: (entry) => {
        entries.push(entry);
        return false;
      },
    });
  } catch {
    return null;
  }

  return entries;
}

/** Memory is bounded by the declared sizes, since fflate unpacks into a buffer of that size. */
export function unpack(bytes: Uint8Array, entries: UnzipFileInfo[]): Record<string, Uint8Array> {
  checkCount(entries.length);
  checkSize(entries.reduce((sum, { size, originalSize }) => sum + Math.max(size, originalSize), 0));

  const names = new Set(entries.map(({ name }) => name));

  try {
    return unzipSync(bytes, { filter: ({ name }) => names.has(name) });
  } catch {
    throw damagedZip();
  }
}

export function damagedZip(): UserError {
  return new UserError(
    "This zip is cut short, damaged or locked with a password. Download it again, or unpack it and import the files.",
  );
}
