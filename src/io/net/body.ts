import { createWriteStream } from "node:fs";
import { PassThrough, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import zlib, { createGunzip } from "node:zlib";
import { phrase } from "../../base/text/t.ts";
import { recordingTooLarge, tooLarge } from "./failures.ts";
import { SIGNATURE_BYTES, startsAsMedia } from "./media.ts";
import { type Download, WebError } from "./web.ts";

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

/** A failure leaves part of a file, for the caller to remove. */
export async function saveBody(
  body: Readable,
  headers: Record<string, string>,
  host: string,
  { path, maxBytes }: Download,
): Promise<void> {
  const length = headers["content-length"];

  if (Number(length) > maxBytes) throw recordingTooLarge(host, maxBytes);
  if (length === undefined && Object.keys(headers).some((name) => name.startsWith("icy-")))
    throw new WebError(
      phrase("{host} sends a live stream, which has no end; send a recording instead.", { host }),
    );

  async function* capped(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let size = 0;

    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > maxBytes) throw recordingTooLarge(host, maxBytes);

      yield chunk;
    }
  }

  // A file that was stored compressed is sent so, whatever was asked for.
  const expand = /gzip/i.test(headers["content-encoding"] ?? "") ? createGunzip() : new PassThrough();

  await pipeline(body, expand, capped, createWriteStream(path, { mode: 0o600, flush: true }));
}
