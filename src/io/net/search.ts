import { z } from "zod";
import { phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { createHttpClient } from "./client.ts";
import { webAddress } from "./links.ts";
import type { Proxies } from "./proxy.ts";
import { type SearchResult, WebError } from "./web.ts";

/** Rejects with a `WebError`. */
export type WebSearch = (query: string, signal?: AbortSignal) => Promise<SearchResult[]>;

const MOST_RESULTS = 20;

const replySchema = z.object({
  results: z.array(
    z.object({ url: z.string().catch(""), title: z.string().catch(""), content: z.string().catch("") }),
  ),
  unresponsive_engines: z.array(z.unknown()).catch([]),
});

/** SearXNG reads "!" as an order, and answers "!!" with a redirect to another site. */
export const plainQuery = (query: string): string => oneLine(query.replaceAll("!", " "), 200);

/** It has a client of its own, so that its private address is open to searches and to nothing that a chat names. */
export function createSearxng(baseUrl: string, proxies: Proxies | undefined): WebSearch {
  const base = new URL(baseUrl);
  const http = createHttpClient({ allowPrivateHosts: [base.host], proxies, maxBytes: 2 ** 20 });

  return async (query, signal) => {
    const url = new URL(base);
    url.pathname = base.pathname.replace(/(\/search)?\/*$/, "/search");
    url.search = new URLSearchParams({ q: plainQuery(query), format: "json" }).toString();

    const { status, bytes } = await http(url.href, { signal, staysOnSite: true }).catch((cause: unknown) => {
      throw new WebError(phrase("The search server cannot be reached; check SEARXNG_URL."), { cause });
    });
    if (status === 403)
      throw new WebError(
        phrase("The search server refused. Add json to search.formats in its settings.yml."),
      );
    if (status !== 200)
      throw new WebError(phrase("The search server answered {status}.", { status: String(status) }));

    const reply = replyIn(bytes);
    if (reply.results.length === 0 && reply.unresponsive_engines.length > 0)
      throw new WebError(phrase("The search server got no answer from its engines."));

    return reply.results
      .filter((result) => webAddress(result.url) && /^\S{1,400}$/.test(result.url))
      .slice(0, MOST_RESULTS)
      .map(({ url: found, title, content }) => ({
        url: found,
        title: oneLine(title, 200),
        text: oneLine(content, 1000),
      }));
  };
}

function replyIn(bytes: Uint8Array): z.infer<typeof replySchema> {
  try {
    return replySchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new WebError(phrase("The search server sent no results; check SEARXNG_URL."), { cause });
  }
}
