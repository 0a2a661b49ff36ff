import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { UserError } from "../../base/errors.ts";
import { withZip, type Zipped } from "../../io/zip.ts";

/** Contents by relative path, with forward slashes. */
export type Files = Map<string, Uint8Array>;

const MAX_MEGABYTES = 50;
const MAX_FILES = 10_000;

// `node_modules/.bin` is all links, which only npm scripts use.
const CLUTTER = /(^|\/)(__MACOSX|\.DS_Store|\.git|node_modules\/\.bin)(\/|$)/;

export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}

export function checkSize(bytes: number, files: number): void {
  if (bytes > MAX_MEGABYTES * 2 ** 20) throw new UserError(`It is larger than ${MAX_MEGABYTES} MB.`);
  if (files > MAX_FILES) throw new UserError(`It has more than ${MAX_FILES} files.`);
}

/** Refuses what would escape on any system, so that a plugin is judged alike everywhere. */
function checkPath(path: string): void {
  if (/^\/|[\\:\0]/.test(path) || path.split("/").includes("..")) {
    throw new UserError(`The entry ${JSON.stringify(path)} could lead outside the plugin's folder.`);
  }
}

function notAFile(path: string): UserError {
  return new UserError(`The entry ${JSON.stringify(path)} is a link or a device. Put the file itself there.`);
}

export async function readFolder(root: string): Promise<Files> {
  const files: Files = new Map();
  let bytes = 0;

  async function walk(prefix: string): Promise<void> {
    for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (isClutter(path)) continue;

      checkPath(path);

      if (entry.isDirectory()) {
        await walk(`${path}/`);
        continue;
      }
      if (!entry.isFile()) throw notAFile(path);

      bytes += (await stat(join(root, path))).size;
      checkSize(bytes, files.size + 1);
      files.set(path, await readFile(join(root, path)));
    }
  }

  await walk("");
  return files;
}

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
