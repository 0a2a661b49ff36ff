import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";

export interface Zipped {
  name: string;
  size: number;
  isLink: boolean;
  read(): AsyncIterable<Buffer>;
}

// Far more than an export has. The list is held in memory.
const MOST_FILES = 500_000;

const UTF8_NAME = 0x800;
const FILE_KIND = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Opens a zip by its path or its bytes. The files can be listed once, and read until `work` ends. */
export async function withZip<Result>(
  source: string | Uint8Array,
  work: (files: AsyncIterable<Zipped>) => Promise<Result>,
): Promise<Result> {
  const { openPromise, fromBufferPromise, getFileNameLowLevel } = await import("yauzl");
  // Names are only looked up, so an odd one need not fail the zip. Sizes are checked with the checksum.
  const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
  const zip = await (typeof source === "string"
    ? openPromise(source, options)
    : fromBufferPromise(Buffer.from(source.buffer, source.byteOffset, source.byteLength), options));

  async function* files(): AsyncGenerator<Zipped> {
    for await (const entry of zip.eachEntry()) {
      // macOS writes names in UTF-8 without setting the flag for it.
      const name = getFileNameLowLevel(
        isUtf8(entry.fileNameRaw) ? UTF8_NAME : entry.generalPurposeBitFlag,
        entry.fileNameRaw,
        entry.extraFields,
        false,
      );

      const isLink = ((entry.externalFileAttributes >>> 16) & FILE_KIND) === SYMBOLIC_LINK;

      yield { name, size: entry.uncompressedSize, isLink, read: () => checked(zip, entry, name) };
    }
  }

  try {
    if (zip.entryCount > MOST_FILES) throw new Error("its list of files is too long");

    return await work(files());
  } finally {
    zip.close();
  }
}

/** The size that a zip declares may be a lie, so no more than that is unpacked. yauzl reads no checksums. */
async function* checked(zip: ZipFile, entry: Entry, name: string): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = await zip.openReadStreamPromise(entry);
  let [size, crc] = [0, 0];

  for await (const chunk of chunks) {
    size += chunk.length;
    crc = crc32(chunk, crc);
    if (size > entry.uncompressedSize) break;

    yield chunk;
  }

  if (size !== entry.uncompressedSize) throw new Error(`${name} is not of the size that it declares`);
  if (crc !== entry.crc32) throw new Error(`${name} fails its checksum`);
}
