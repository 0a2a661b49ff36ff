import { Api, type ApiClientOptions, GrammyError, HttpError, type Transformer } from "grammy";
import { wordingOf } from "../src/base/errors.ts";
import { inEnglish, phrase, type Wording, word } from "../src/base/text/t.ts";
import { headersToSend, withoutCredentials } from "../src/io/net/hops.ts";
import { asProxyError, ProxyError } from "../src/io/net/proxy.ts";

export const DEFAULT_API_ROOT = "https://api.telegram.org";

// These fail before a byte is sent.
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "EHOSTUNREACH"];

/** How to reach the Bot API. The terminal chat answers in its place through `transformer`. */
export interface TelegramLink {
  token: string;
  apiRoot: string;
  isProxied?: boolean;
  transformer?: Transformer | undefined;
}

export function createApi(link: TelegramLink, timeoutMs: number): Api {
  const api = new Api(link.token, clientOptions(link, timeoutMs));
  if (link.transformer) api.config.use(link.transformer);

  return api;
}

export function clientOptions({ apiRoot, isProxied }: TelegramLink, timeoutMs: number): ApiClientOptions {
  return { apiRoot, timeoutSeconds: timeoutMs / 1000, fetch: isProxied ? fetchThroughProxy : undefined };
}

/** grammY's own client ignores the proxy that the process's `fetch` follows. */
async function fetchThroughProxy(
  address: string,
  request: RequestInit & { headers: Record<string, string> },
): Promise<Response> {
  const url = new URL(address);

  // grammY's signal is an imitation, which `fetch` may refuse.
  const stop = new AbortController();
  request.signal?.addEventListener("abort", () => stop.abort());
  if (request.signal?.aborted) stop.abort();

  try {
    const headers = headersToSend({ url, headers: request.headers });

    return await fetch(withoutCredentials(url), { ...request, headers, signal: stop.signal });
  } catch (error) {
    throw asProxyError(error) ?? (error instanceof Error && error.cause ? error.cause : error);
  }
}

/** After any other network error, the request may have arrived. */
export function neverConnected(error: unknown): boolean {
  return isProxyFailure(error) || NEVER_CONNECTED.includes(networkCode(error) ?? "");
}

export function isProxyFailure(error: unknown): error is HttpError & { error: ProxyError } {
  return error instanceof HttpError && error.error instanceof ProxyError;
}

export function isBadToken(error: unknown): boolean {
  return error instanceof GrammyError && (error.error_code === 401 || error.error_code === 404);
}

function networkCode(error: unknown): string | undefined {
  const cause = error instanceof HttpError ? error.error : undefined;

  return cause instanceof Error && "code" in cause && typeof cause.code === "string" ? cause.code : undefined;
}

/** Leaves out the request's address, which holds the token. */
export function failureOf(error: unknown): Wording {
  if (error instanceof GrammyError) return error.description;
  if (isProxyFailure(error)) return wordingOf(error.error);
  if (error instanceof HttpError) return networkCode(error) ?? phrase("no proper answer");

  return wordingOf(error);
}

/** For logs and the command line. */
export const describeFailure = (error: unknown): string => inEnglish(() => word(failureOf(error)));
