import { promisify } from "node:util";
import zlib from "node:zlib";
import { phrase } from "../../base/text/t.ts";
import { tooLarge } from "./failures.ts";
import { SIGNATURE_BYTES, startsAsMedia } from "./media.ts";
import { WebError } from "./web.ts";

const MAX_CODINGS = 3;

/** The cap holds on the wire and again after each decompression. Null when the body turns out to be a recording. */
export async function readBody(
  body: AsyncIterable<Buffer>,
  contentEncoding: string,
  host: string,
  maxBytes: number,
): Promise<Uint8Array | null> {
  const chunks: Buffer[] = [];
  let size = 0;

  for await (const chunk of body) {
    chunks.push(chunk);
    if (size < SIGNATURE_BYTES && startsAsMedia(Buffer.concat(chunks))) return null;

    size += chunk.length;
    if (size > maxBytes) throw tooLarge(host, maxBytes);
  }

  let bytes: Buffer = Buffer.concat(chunks);
  // A 304 may name a coding and have no body. Other labels, such as "none" or "utf-8", mean nothing.
  const codings = size === 0 ? [] : (contentEncoding.toLowerCase().match(/\b(gzip|deflate|br)\b/g) ?? []);

  try {
    for (const coding of codings.slice(-MAX_CODINGS).reverse()) bytes = await expand(bytes, coding, maxBytes);
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(host, maxBytes);

    throw new WebError(phrase("{host} sent a damaged compressed answer; try again later.", { host }));
  }

  return bytes;
}

function expand(bytes: Buffer, coding: string, maxOutputLength: number): Promise<Buffer> {
  if (coding === "br") return promisify(zlib.brotliDecompress)(bytes, { maxOutputLength });

  // Some servers send "deflate" without its zlib header.
  const isRaw = coding === "deflate" && ((bytes[0] ?? 0) & 0x0f) !== 8;

  return promisify(isRaw ? zlib.inflateRaw : zlib.unzip)(bytes, { maxOutputLength });
}
