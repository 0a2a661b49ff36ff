import { unzipSync } from "fflate";
import { UserError } from "../errors.ts";
import { checkPath, checkSize, type Files, isClutter, notAFile } from "./install-files.ts";

const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const DIRECTORY_ENTRY = 0x02014b50;
const FILE_KIND = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** `top` names the one folder that held everything, if there was one. Paths are relative to it. */
export function readZip(zip: Buffer): { files: Files; top: string | null } {
  const entries = unpack(zip);
  const top = entries[0]?.[0].split("/")[0];

  if (!top || !entries.every(([path]) => path.startsWith(`${top}/`)))
    return { files: new Map(entries), top: null };

  return { files: new Map(entries.map(([path, bytes]) => [path.slice(top.length + 1), bytes])), top };
}

function unpack(zip: Buffer): [string, Uint8Array][] {
  try {
    checkEntries(zip);

    return Object.entries(unzipSync(zip, { filter: ({ name }) => !name.endsWith("/") && !isClutter(name) }));
  } catch (cause) {
    if (cause instanceof UserError) throw cause;

    throw new UserError("It is neither a folder nor a readable zip file.", { cause });
  }
}

/** Unpacks nothing. fflate never makes more of an entry than the size declared here. */
function checkEntries(zip: Buffer): void {
  const modes = unixModes(zip);
  let count = 0;
  let bytes = 0;

  unzipSync(zip, {
    filter({ name, size, originalSize }): boolean {
      const mode = modes[count++] ?? 0;
      bytes += Math.max(size, originalSize);

      checkPath(name);
      checkSize(bytes, count);
      if ((mode & FILE_KIND) === SYMBOLIC_LINK && !isClutter(name)) throw notAFile(name);

      return false;
    },
  });
}

/** fflate does not tell links from files, so their modes are read here (APPNOTE.TXT 4.3.12 and 4.3.16). */
function unixModes(zip: Buffer): number[] {
  const modes: number[] = [];
  let at = zip.readUInt32LE(zip.lastIndexOf(END_OF_DIRECTORY) + 16);

  while (zip.readUInt32LE(at) === DIRECTORY_ENTRY) {
    modes.push(zip.readUInt16LE(at + 40));
    at += 46 + zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }

  return modes;
}
