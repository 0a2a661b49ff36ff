import { createWriteStream } from "node:fs";
import { PassThrough, type Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { phrase } from "../../base/text/t.ts";
import { recordingTooLarge } from "./failures.ts";
import { type Download, WebError } from "./web.ts";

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
