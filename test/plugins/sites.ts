import { onTestFinished } from "vitest";
import { word } from "../../src/base/text/t.ts";
import { createWeb } from "../../src/io/net/open.ts";
import { startWeb } from "../stand-ins/web.ts";

/** The stand-in, with ways to run a plugin against it. */
export async function openSites() {
  const sites = await startWeb();
  const web = createWeb(sites.client);
  onTestFinished(sites.close);

  const problems: string[] = [];
  const start = (plugin, config = {}) =>
    plugin.discover({
      config: plugin.config.parse(config),
      web,
      report: (text) => problems.push(word(text)),
    });

  async function discover(plugin, config = {}) {
    const candidates = [];
    for await (const candidate of await start(plugin, config)) candidates.push(candidate);

    return candidates;
  }

  const read = (source, url: string) => source.read({ url, web, page: () => web.get(url) });

  return { ...sites, problems, start, discover, read };
}
