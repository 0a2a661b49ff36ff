import { promisify } from "node:util";
import { crc32, deflateRaw } from "node:zlib";
import { Zip, type ZipInputFile, ZipPassThrough } from "fflate";
import { UserError } from "../../errors.ts";

/** Text is packed. Bytes are sound, which packs no further, and pass through piece by piece. */
export type ZipEntry = [name: string, content: string | AsyncIterable<Uint8Array>];

// Past these, fflate writes a zip that cannot be read, and says nothing.
const MOST_BYTES = 2 ** 32 - 1;
const MOST_FILES = 65_535;

// Setting up to deflate a short note costs much and saves little.
const SMALL_FILE = 1024;
const DEFLATED = 8;

export async function* zipOf(entries: AsyncIterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let bytes = 0;
  let files = 0;

  const zip = new Zip((error, chunk) => {
    if (error) throw error;

    bytes += chunk.length;
    ready.push(chunk);
  });

  function drain(): Uint8Array {
    if (bytes > MOST_BYTES || files > MOST_FILES) {
      throw new UserError(
        'That is more than a zip holds (4 GB, or 65,535 files). Export one chat with --chat, leave out the audio by naming a .json file, or use "tickler backup".',
      );
    }

    return Buffer.concat(ready.splice(0));
  }

  for await (const [filename, content] of entries) {
    files += 1;

    if (typeof content === "string") {
      await addText(zip, filename, Buffer.from(content));
    } else {
      const file = new ZipPassThrough(filename);
      zip.add(file);

      for await (const chunk of content) {
        file.push(chunk);
        yield drain();
      }
      file.push(new Uint8Array(), true);
    }
    yield drain();
  }

  zip.end();
  yield drain();
}

/** zlib packs on another thread, so no reminder waits. */
async function addText(zip: Zip, filename: string, text: Buffer<ArrayBuffer>): Promise<void> {
  const isSmall = text.length < SMALL_FILE;
  const file: ZipInputFile = {
    filename,
    size: text.length,
    crc: crc32(text),
    compression: isSmall ? 0 : DEFLATED,
  };

  zip.add(file);
  file.ondata?.(null, isSmall ? text : new Uint8Array(await promisify(deflateRaw)(text)), true);
}
