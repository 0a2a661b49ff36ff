import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { crc32, createInflateRaw, inflateRawSync } from "node:zlib";

// An export with audio is too large for memory, and fflate's streaming reader finds the end of a file
// by searching for four bytes that an MP3 can hold. So files are found by the directory (APPNOTE 4.3).

export interface Zipped {
  name: string;
  isPacked: boolean;
  crc: number;
  size: number;
  packedSize: number;
  headerAt: number;
}

const END_RECORD = Buffer.from("PK\x05\x06", "latin1");
const LONGEST_END_RECORD = 22 + 0xffff;
const LARGEST_DIRECTORY = 64 * 1024 * 1024;
const IN_ZIP64 = 0xffffffff;

export function readAt(path: string, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const file = openSync(path, "r");

  try {
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  } finally {
    closeSync(file);
  }
}

function directoryOf(zip: string): Buffer {
  const tail = readAt(zip, Math.max(0, statSync(zip).size - LONGEST_END_RECORD), LONGEST_END_RECORD);
  const end = tail.lastIndexOf(END_RECORD);
  if (end < 0) throw new Error("its list of files is missing");

  let [size, start] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
  if (size === IN_ZIP64 || start === IN_ZIP64) {
    const record = readAt(zip, Number(tail.readBigUInt64LE(end - 12)), 56);
    [size, start] = [Number(record.readBigUInt64LE(40)), Number(record.readBigUInt64LE(48))];
  }
  if (size > LARGEST_DIRECTORY) throw new Error("its list of files is too long");

  return readAt(zip, start, size);
}

export function listZip(zip: string): Zipped[] {
  const entries: Zipped[] = [];

  for (let rest = directoryOf(zip); rest.length > 0; ) {
    const extraAt = 46 + rest.readUInt16LE(28);
    const commentAt = extraAt + rest.readUInt16LE(30);
    const wide = zip64Values(rest.subarray(extraAt, commentAt));
    const [size = 0, packedSize = 0, headerAt = 0] = [24, 20, 42]
      .map((at) => rest.readUInt32LE(at))
      .map((value) => (value === IN_ZIP64 ? wide.shift() : value));

    entries.push({
      name: rest.toString("utf8", 46, extraAt).replaceAll("\\", "/"),
      isPacked: rest.readUInt16LE(10) !== 0,
      crc: rest.readUInt32LE(16),
      size,
      packedSize,
      headerAt,
    });
    rest = rest.subarray(commentAt + rest.readUInt16LE(32));
  }

  return entries;
}

function zip64Values(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;

    return Array.from({ length: extra.readUInt16LE(at + 2) / 8 }, (_, index) =>
      Number(extra.readBigUInt64LE(at + 4 + index * 8)),
    );
  }

  return [];
}

function startOf(zip: string, { headerAt }: Zipped): number {
  const header = readAt(zip, headerAt, 30);

  return headerAt + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
}

const wrongSize = ({ name }: Zipped): Error => new Error(`${name} is not of the size that it declares`);

function check(entry: Zipped, size: number, crc: number): void {
  if (size !== entry.size) throw wrongSize(entry);
  if (crc !== entry.crc) throw new Error(`${entry.name} fails its checksum`);
}

/** The size that a zip declares may be a lie, so no more than that is unpacked. */
function inflate(packed: Buffer, entry: Zipped): Buffer {
  try {
    return inflateRawSync(packed, { maxOutputLength: entry.size + 1 });
  } catch (error) {
    throw error instanceof RangeError ? wrongSize(entry) : error;
  }
}

export function readZipped(zip: string, entry: Zipped): Buffer {
  const packed = readAt(zip, startOf(zip, entry), entry.packedSize);
  const bytes = entry.isPacked ? inflate(packed, entry) : packed;

  check(entry, bytes.length, crc32(bytes));
  return bytes;
}

export async function* streamZipped(zip: string, entry: Zipped): AsyncGenerator<Buffer> {
  const start = startOf(zip, entry);
  const packed = createReadStream(zip, { start, end: start + entry.packedSize - 1 });
  // A failure ends the loop below, so the callback has nothing to do.
  const chunks: AsyncIterable<Buffer> = entry.isPacked
    ? pipeline(packed, createInflateRaw(), () => {})
    : packed;
  let [size, crc] = [0, 0];

  for await (const chunk of chunks) {
    size += chunk.length;
    crc = crc32(chunk, crc);
    if (size > entry.size) break;

    yield chunk;
  }

  check(entry, size, crc);
}
