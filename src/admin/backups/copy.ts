import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { sizeOf } from "../../base/files.ts";

/** Unlike `copyFile`, this does not carry over the mode. */
export function copying(source: string): (target: string) => Promise<void> {
  return (target) => writeFile(target, createReadStream(source), { mode: 0o600 });
}

/** The latest commits of a database that was not closed are still in its log. */
export function hasLog(path: string): boolean {
  return Boolean(sizeOf(`${path}-wal`));
}

export async function copyWithLog(source: string, target: string): Promise<void> {
  await copying(source)(target);
  if (hasLog(source)) await copying(`${source}-wal`)(`${target}-wal`);
}
