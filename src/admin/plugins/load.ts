import { readdir, readFile, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { z } from "zod";
import { messageOf, WordedError, wordingOf } from "../../base/errors.ts";
import { mapText, phrase, type Wording } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { runModule } from "./load-module.ts";
import { checkPlugins, type Provided, typesOf } from "./load-shape.ts";

export interface InstalledPlugins extends Provided {
  broken: { name: string; reason: Wording }[];
}

/** A broken one has a reason and provides nothing. */
export type InstalledPlugin = Provided & { name: string; reason: Wording | null };

const LOAD_TIMEOUT = 10_000;

const manifestSchema = z.object({ name: z.string().optional(), main: z.string().optional() });

type Manifest = z.infer<typeof manifestSchema>;

export function pluginsFolder(dataDir: string): string {
  return join(dataDir, "plugins");
}

/** Never rejects. */
export async function loadInstalledPlugins(dataDir: string, takenTypes: string[]): Promise<InstalledPlugins> {
  try {
    const plugins = await loadEach(dataDir, await installedNames(dataDir), takenTypes);

    return {
      jobTypes: plugins.flatMap(({ jobTypes }) => jobTypes),
      sources: plugins.flatMap(({ sources }) => sources),
      broken: plugins.flatMap(({ name, reason }) => (reason === null ? [] : [{ name, reason }])),
    };
  } catch (error) {
    return { jobTypes: [], sources: [], broken: [{ name: "plugins", reason: messageOf(error) }] };
  }
}

/** Sorted, so that the same plugin wins a contested type at every start. */
export async function installedNames(dataDir: string): Promise<string[]> {
  const folder = pluginsFolder(dataDir);
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return [];
    throw error;
  });
  const found: string[] = [];

  // An installation in progress is hidden behind a dot.
  for (const name of names.filter((name) => !name.startsWith(".")).sort()) {
    const stats = await stat(join(folder, name)).catch(() => null);
    if (!stats?.isFile()) found.push(name);
  }

  return found;
}

export async function loadEach(
  dataDir: string,
  names: string[],
  takenTypes: string[],
): Promise<InstalledPlugin[]> {
  const plugins: InstalledPlugin[] = [];

  for (const name of names) {
    try {
      const taken = [...takenTypes, ...plugins.flatMap(typesOf)];

      plugins.push({ name, reason: null, ...(await loadPlugin(join(pluginsFolder(dataDir), name), taken)) });
    } catch (error) {
      const reason = mapText(wordingOf(error), (text) => oneLine(text, 300));

      plugins.push({ name, reason, jobTypes: [], sources: [] });
    }
  }

  return plugins;
}

/** Rejects with the reason that the plugin is broken. */
export async function loadPlugin(
  folder: string,
  takenTypes: string[],
  timeout = LOAD_TIMEOUT,
): Promise<Provided> {
  const entry = await entryOf(folder, await readManifest(folder));

  return checkPlugins(await runModule(entry, timeout), takenTypes);
}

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

async function entryOf(folder: string, manifest: Manifest | null): Promise<string> {
  const main = manifest?.main || "index.js";
  const entry = resolve(folder, main);

  if (!entry.startsWith(resolve(folder) + sep))
    throw new WordedError(phrase("Its main, {main}, is not inside its folder.", { main }));

  const stats = await stat(entry).catch(() => null);
  if (!stats?.isFile()) throw new WordedError(phrase("It has no file {main}.", { main }));

  return entry;
}
