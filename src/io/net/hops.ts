import { unescape as percentDecode } from "node:querystring";
import { phrase } from "../../base/text/t.ts";
import { WebError, type WebRequest } from "./web.ts";

const USER_AGENT = "Mozilla/5.0 (compatible; Tickler/0.1; self-hosted feed reader)";

/** One request in a chain of redirects. */
export interface Hop {
  /** With its credentials, if it has any. */
  url: URL;
  method: "GET" | "POST";
  headers: Record<string, string>;
  body: string | Uint8Array | null;
}

export function firstHop(address: string, request: WebRequest): Hop {
  const url = URL.parse(address);
  if (!isWebUrl(url))
    throw new WebError(phrase("That is not a web address; it must start with http:// or https://."));

  const given = Object.entries(request.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  const headers = {
    "user-agent": USER_AGENT,
    accept: "*/*",
    ...Object.fromEntries(given),
    "accept-encoding": request.download ? "identity" : "gzip, deflate, br",
  };

  return { url, method: request.method ?? "GET", headers, body: request.body ?? null };
}

export function nextHop(hop: Hop, status: number, location: string): Hop {
  // Header values arrive as Latin-1, but sites write UTF-8 in this one.
  const escaped = location.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const url = URL.parse(escaped, withoutCredentials(hop.url));
  if (!isWebUrl(url)) {
    throw new WebError(
      phrase("{host} redirects to something that is no web page; check the address.", { host: hop.url.host }),
    );
  }

  const headers = { ...hop.headers };

  if (url.origin !== hop.url.origin) {
    for (const name of ["authorization", "proxy-authorization", "cookie", "host"]) delete headers[name];
  } else if (!url.username && !url.password) {
    url.username = hop.url.username;
    url.password = hop.url.password;
  }

  if (status === 307 || status === 308) return { ...hop, url, headers };

  delete headers["content-type"];
  delete headers["content-length"];
  return { url, method: "GET", headers, body: null };
}

/** Other redirects turn a POST into a GET, or would hand its body and headers to another site. */
export function repeatsOnSite({ url }: Hop, status: number, location: string): boolean {
  return (status === 307 || status === 308) && URL.parse(location, url.href)?.origin === url.origin;
}

export function headersToSend({ url, headers }: Pick<Hop, "url" | "headers">): Record<string, string> {
  if (!url.username && !url.password) return headers;

  const credentials = Buffer.from(percentDecode(`${url.username}:${url.password}`));
  return { authorization: `Basic ${credentials.toString("base64")}`, ...headers };
}

export function withoutCredentials(url: URL): string {
  return url.origin + url.pathname + url.search + url.hash;
}

function isWebUrl(url: URL | null): url is URL {
  return url?.protocol === "http:" || url?.protocol === "https:";
}
