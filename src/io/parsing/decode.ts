import { decodeBuffer } from "encoding-sniffer";
import type { Page } from "../net/web.ts";

export function decode(bytes: Uint8Array, contentType?: string): string {
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    transportLayerEncodingLabel: contentType?.match(/charset\s*=\s*["']?([\w:.-]+)/i)?.[1],
    defaultEncoding: "utf-8",
  });
}

export function decodePage(page: Page): string {
  return decode(page.bytes, page.headers["content-type"]);
}
