import { buffer } from "node:stream/consumers";
import { UserError } from "../../base/errors.ts";
import { withZip, type Zipped } from "../../io/zip.ts";
import { checkPath, checkSize, type Files, isClutter, notAFile } from "./install-files.ts";

/** `top` names the one folder that held everything, if there was one. Paths are relative to it. */
export async function readZip(zipPath: string): Promise<{ files: Files; top: string | null }> {
  const entries = await withZip(zipPath, unpack).catch((cause: unknown) => {
    if (cause instanceof UserError) throw cause;

    throw new UserError("It is neither a folder nor a readable zip file.", { cause });
  });
  const top = entries[0]?.[0].split("/")[0];

  if (!top || !entries.every(([path]) => path.startsWith(`${top}/`)))
    return { files: new Map(entries), top: null };

  return { files: new Map(entries.map(([path, bytes]) => [path.slice(top.length + 1), bytes])), top };
}

async function unpack(listed: AsyncIterable<Zipped>): Promise<[string, Uint8Array][]> {
  const files: [string, Uint8Array][] = [];
  let count = 0;
  let bytes = 0;

  for await (const { name, size, isLink, read } of listed) {
    count += 1;
    bytes += size;
    checkPath(name);
    checkSize(bytes, count);

    if (isClutter(name)) continue;
    if (isLink) throw notAFile(name);
    if (!name.endsWith("/")) files.push([name, await buffer(read())]);
  }

  return files;
}
