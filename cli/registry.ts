import { BUILT_IN_JOB_TYPES, BUILT_IN_SOURCES } from "../plugins/index.ts";
import { type InstalledPlugins, loadInstalledPlugins } from "../src/admin/plugins/load.ts";
import { readAddress } from "../src/features/notes/pages/sources.ts";
import { createHttpClient } from "../src/io/net/client.ts";
import { createWeb } from "../src/io/net/open.ts";
import { applyProxies } from "./network.ts";
import type { PreviewParts } from "./preview.ts";
import type { Settings } from "./settings.ts";

export const builtInTypes = (): string[] =>
  [...BUILT_IN_JOB_TYPES, ...BUILT_IN_SOURCES].map(({ type }) => type);

/** An installed source is asked before the built-in ones, which between them match nearly everything. */
export async function allPlugins(dataDir: string): Promise<InstalledPlugins> {
  const { jobTypes, sources, broken } = await loadInstalledPlugins(dataDir, builtInTypes());

  return {
    jobTypes: [...BUILT_IN_JOB_TYPES, ...jobTypes],
    sources: [...sources, ...BUILT_IN_SOURCES],
    broken,
  };
}

export async function previewParts(settings: Settings): Promise<PreviewParts> {
  await applyProxies(settings);

  const web = createWeb(createHttpClient(settings));
  const { sources } = await allPlugins(settings.dataDir);

  return { web, readUrl: (url, page) => readAddress(web, sources, { url, page }) };
}
