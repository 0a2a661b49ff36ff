import { readFile, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { z } from "zod";
import { WordedError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";

const manifestSchema = z.object({ name: z.string().optional(), main: z.string().optional() });

export type Manifest = z.infer<typeof manifestSchema>;

/** Null when the folder has no package.json. */
export async function readManifest(folder: string): Promise<Manifest | null> {
  try {
    const text = new TextDecoder().decode(await readFile(join(folder, "package.json")));

    return manifestSchema.parse(JSON.parse(text));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") return null;

    throw new WordedError(phrase("Its package.json is not readable JSON with text for name and main."), {
      cause,
    });
  }
}

export async function entryOf(folder: string, manifest: Manifest | null): Promise<string> {
  const main = manifest?.main || "index.js";
  const entry = resolve(folder, main);

  if (!entry.startsWith(resolve(folder) + sep))
    throw new WordedError(phrase("Its main, {main}, is not inside its folder.", { main }));

  const stats = await stat(entry).catch(() => null);
  if (!stats?.isFile()) throw new WordedError(phrase("It has no file {main}.", { main }));

  return entry;
}
