import { lookup } from "node:dns/promises";
import type { Dispatcher } from "undici";
import { createAddressRule } from "./addresses.ts";
import type { Resolver } from "./agent.ts";
import { readBody } from "./body.ts";
import { cancelled, connectionFailure, tooSlow } from "./failures.ts";
import { firstHop, type Hop, headersToSend, nextHop, withoutCredentials } from "./hops.ts";
import { type HttpClient, type Page, WebError } from "./web.ts";

/** For the whole exchange: every redirect, and the body. */
export const FETCH_TIMEOUT_MS = 30_000;
/** After decompression. */
export const MAX_PAGE_BYTES = 15 * 1024 * 1024;
export const MAX_REDIRECTS = 5;

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface HttpClientOptions {
  allowPrivateHosts: string[];
  timeoutMs?: number;
  maxBytes?: number;
  resolve?: Resolver;
}

export function createHttpClient({
  allowPrivateHosts,
  timeoutMs = FETCH_TIMEOUT_MS,
  maxBytes = MAX_PAGE_BYTES,
  resolve = (host) => lookup(host, { all: true }),
}: HttpClientOptions): HttpClient {
  const allows = createAddressRule(allowPrivateHosts);
  let agent: Promise<Dispatcher> | undefined;

  return async (address, request = {}) => {
    const hop = firstHop(address, request);

    agent ??= import("./agent.ts").then(({ createAgent }) => createAgent(allows, resolve));
    const dispatcher = await agent;
    if (request.signal?.aborted) throw cancelled();

    const stop = new AbortController();
    const cancel = (): void => stop.abort(cancelled());
    const timer = setTimeout(() => stop.abort(tooSlow(hop.url.host)), timeoutMs);
    request.signal?.addEventListener("abort", cancel);

    // undici notices an abort only once it has connected.
    const stopped = new Promise<never>((_resolve, reject) => {
      stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
    });

    try {
      return await Promise.race([stopped, follow(dispatcher, address, hop, maxBytes, stop.signal)]);
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener("abort", cancel);
    }
  };
}

async function follow(
  dispatcher: Dispatcher,
  address: string,
  first: Hop,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Page> {
  let hop = first;
  let permanentUrl = address;
  let isPermanent = true;

  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { url, method, body } = hop;
      const answer = await dispatcher.request({
        origin: url.origin,
        path: url.pathname + url.search,
        headers: headersToSend(hop),
        method,
        body,
        signal,
      });
      const status = answer.statusCode;
      const [location] = [answer.headers.location].flat();

      if (!REDIRECTS.has(status) || !location) {
        const { "content-encoding": coding = "", "content-length": _, ...headers } = joined(answer.headers);
        const bytes = await readBody(answer.body, coding, url.host, maxBytes);

        return { url: withoutCredentials(url), permanentUrl, status, headers, bytes };
      }

      answer.body.on("error", () => {}).destroy();
      hop = nextHop(hop, status, location);

      isPermanent &&= status === 301 || status === 308;
      if (isPermanent) permanentUrl = hop.url.href;
    }
  } catch (error) {
    throw connectionFailure(hop.url.host, error);
  }

  throw new WebError(`${first.url.host} redirects more than ${MAX_REDIRECTS} times; try the final address.`);
}

function joined(headers: Dispatcher.ResponseData["headers"]): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]),
  );
}
