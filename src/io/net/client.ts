import { lookup } from "node:dns/promises";
import type { Dispatcher } from "undici";
import { phrase } from "../../base/text/t.ts";
import { createAddressRule } from "./addresses.ts";
import type { Resolver, Router } from "./agent.ts";
import { readBody, saveBody } from "./body.ts";
import { cancelled, connectionFailure, proxyFailure, tooSlow } from "./failures.ts";
import { firstHop, type Hop, headersToSend, nextHop, repeatsOnSite, withoutCredentials } from "./hops.ts";
import { hasMediaExtension, isLabelledMedia } from "./media.ts";
import type { Proxies } from "./proxy.ts";
import { type Download, type HttpClient, type Page, WebError } from "./web.ts";

/** For the whole exchange: every redirect, and the body. */
const FETCH_TIMEOUT_MS = 30_000;
/** After decompression. */
export const MAX_PAGE_BYTES = 15 * 1024 * 1024;
const MAX_REDIRECTS = 5;

const DOWNLOAD_TIMEOUT_MS = 30 * 60_000;
// A podcast's address passes through each of the trackers that its publisher uses.
const MAX_RECORDING_REDIRECTS = 15;

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface HttpClientOptions {
  allowPrivateHosts: string[];
  proxies?: Proxies | undefined;
  timeoutMs?: number;
  downloadTimeoutMs?: number;
  maxBytes?: number;
  resolve?: Resolver;
}

const lookups = new Map<string, ReturnType<Resolver>>();

/** Node has two threads for all look-ups, Telegram's included, so a name that hangs may take only one. */
function lookUp(host: string): ReturnType<Resolver> {
  const found = lookups.get(host) ?? lookup(host, { all: true }).finally(() => lookups.delete(host));
  lookups.set(host, found);

  return found;
}

export function createHttpClient({
  allowPrivateHosts,
  proxies,
  timeoutMs = FETCH_TIMEOUT_MS,
  downloadTimeoutMs = DOWNLOAD_TIMEOUT_MS,
  maxBytes = MAX_PAGE_BYTES,
  resolve = lookUp,
}: HttpClientOptions): HttpClient {
  const allows = createAddressRule(allowPrivateHosts);
  let router: Promise<Router> | undefined;

  return async (address, request = {}) => {
    const { download, staysOnSite } = request;
    const hop = firstHop(address, request);

    router ??= import("./agent.ts").then(({ createRouter }) => createRouter(allows, resolve, proxies));
    const route = await router;
    if (request.signal?.aborted) throw cancelled();

    const stop = new AbortController();
    const cancel = (): void => stop.abort(cancelled());
    const timer = setTimeout(
      () => stop.abort(tooSlow(hop.url.host)),
      download ? downloadTimeoutMs : timeoutMs,
    );
    request.signal?.addEventListener("abort", cancel);

    // undici notices an abort only once it has connected.
    const stopped = new Promise<never>((_resolve, reject) => {
      stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
    });

    try {
      return await Promise.race([
        stopped,
        follow(route, address, hop, { maxBytes, download, staysOnSite }, stop.signal),
      ]);
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener("abort", cancel);
    }
  };
}

interface Destination {
  maxBytes: number;
  download: Download | undefined;
  staysOnSite: boolean | undefined;
}

async function follow(
  route: Router,
  address: string,
  first: Hop,
  destination: Destination,
  signal: AbortSignal,
): Promise<Page> {
  const most = destination.download || hasMediaExtension(address) ? MAX_RECORDING_REDIRECTS : MAX_REDIRECTS;
  let hop = first;
  let permanentUrl = address;
  let isPermanent = true;
  let isProxied = false;

  try {
    for (let redirects = 0; redirects <= most; redirects++) {
      const { url, method, body } = hop;
      const way = await route(url);
      isProxied = way.isProxied;

      const answer = await way.agent.request({
        origin: url.origin,
        path: url.pathname + url.search,
        headers: headersToSend(hop),
        method,
        body,
        signal,
      });
      const status = answer.statusCode;
      const [location] = [answer.headers.location].flat();

      if (
        !REDIRECTS.has(status) ||
        !location ||
        (destination.staysOnSite && !repeatsOnSite(hop, status, location))
      ) {
        const { "content-encoding": _coding, "content-length": _length, ...headers } = joined(answer.headers);
        const taken = await takeBody(answer, url, destination).finally(() => discard(answer));

        return { url: withoutCredentials(url), permanentUrl, status, headers, ...taken };
      }

      discard(answer);
      hop = nextHop(hop, status, location);

      isPermanent &&= status === 301 || status === 308;
      if (isPermanent) permanentUrl = hop.url.href;
    }
  } catch (error) {
    throw (isProxied ? proxyFailure : connectionFailure)(hop.url.host, error);
  }

  throw new WebError(
    phrase("{host} redirects more than {most} times; try the final address.", { host: first.url.host, most }),
  );
}

async function takeBody(
  answer: Dispatcher.ResponseData,
  url: URL,
  { maxBytes, download }: Destination,
): Promise<Pick<Page, "bytes" | "isRecording">> {
  const headers = joined(answer.headers);
  const isFound = answer.statusCode >= 200 && answer.statusCode <= 299;

  if (download) {
    if (isFound) await saveBody(answer.body, headers, url.host, download);
    return { bytes: new Uint8Array() };
  }

  const bytes = isLabelledMedia(url.href, headers["content-type"])
    ? null
    : await readBody(answer.body, headers["content-encoding"] ?? "", url.host, maxBytes);

  return bytes ? { bytes } : { bytes: new Uint8Array(), isRecording: true };
}

function discard({ body }: Dispatcher.ResponseData): void {
  body.on("error", () => {}).destroy();
}

function joined(headers: Dispatcher.ResponseData["headers"]): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]),
  );
}
