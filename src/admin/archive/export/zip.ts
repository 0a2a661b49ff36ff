import { addAbortSignal, type PassThrough, Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { ZipFile } from "yazl";

/** Text is packed. A stream is sound, which packs no further. */
export type ZipEntry = [name: string, content: string | Readable];

// Setting up to deflate a short note costs much and saves little.
const SMALL_FILE = 1024;

export async function* zipOf(entries: AsyncIterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const zip = new (await import("yazl")).ZipFile();
  const output = zip.outputStream as PassThrough;
  const reading = new AbortController();

  fill(zip, entries, reading.signal).catch((error: Error) => output.destroy(error));

  try {
    yield* output;
  } finally {
    reading.abort();
  }
}

/** One stream at a time, or yazl would hold every file open and deflate every note at once. */
async function fill(zip: ZipFile, entries: AsyncIterable<ZipEntry>, signal: AbortSignal): Promise<void> {
  for await (const [name, content] of entries) {
    const isText = typeof content === "string";

    if (isText && content.length < SMALL_FILE) {
      zip.addBuffer(Buffer.from(content), name, { compress: false });
      continue;
    }

    const stream = isText ? Readable.from(Buffer.from(content)) : content;
    zip.addReadStream(stream, name, { compress: isText });
    await finished(addAbortSignal(signal, stream));
  }

  zip.end();
}
