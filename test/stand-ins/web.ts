import { createHttpClient } from "../../src/io/net/client.ts";
import { type HttpClient, WebError } from "../../src/io/net/web.ts";
import { startServer } from "./server.ts";
import { sitesOn } from "./web-sites.ts";

export interface SeenRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string;
}

type Body = string | Uint8Array;
type Answer = Body | { status?: number; headers?: Record<string, string>; body?: Body };

export type Route = Answer | ((request: SeenRequest) => Answer | Promise<Answer>);
export type WebStandIn = Awaited<ReturnType<typeof startWeb>>;

/** Plays every site on one loopback server, where `https://host/path` lives at `/https/host/path`. */
export async function startWeb() {
  const routes = new Map<string, Route>();
  const requests: SeenRequest[] = [];

  const server = await startServer(async ({ url: path, method, headers }, body, response) => {
    const request = { url: toPublic(server.url + path), method, headers, body: String(body) };
    requests.push(request);

    const route = routes.get(request.url) ?? routes.get(request.url.split("?")[0]) ?? NOT_FOUND;
    const answer = spelledOut(typeof route === "function" ? await route(request) : route);
    const { location } = answer.headers;

    if (location !== undefined && isWebAddress(location, request.url)) {
      answer.headers.location = toLocal(new URL(location, request.url));
    }

    response.writeHead(answer.status, answer.headers);
    response.end(answer.body);
  });

  const { host: localHost } = new URL(server.url);
  const real = createHttpClient({ allowPrivateHosts: [localHost] });

  function toLocal({ protocol, host, pathname, search, hash }: URL): string {
    return `${server.url}/${protocol.slice(0, -1)}/${host}${pathname}${search}${hash}`;
  }

  function toPublic(text: string): string {
    return text.replaceAll(`${server.url}/https/`, "https://").replaceAll(`${server.url}/http/`, "http://");
  }

  const client: HttpClient = async (url, request) => {
    if (!isWebAddress(url)) throw new WebError("Only http and https addresses can be read.");

    const page = await real(toLocal(new URL(url)), request).catch((error) => {
      const { host } = new URL(url);

      // The client's messages name the host that it spoke to.
      if (error instanceof WebError)
        error.message = toPublic(error.message).replace(/127\.0\.0\.1(:\d+)?/, host);
      throw error;
    });

    return { ...page, url: toPublic(page.url), permanentUrl: toPublic(page.permanentUrl) };
  };

  /** An address with no query also answers for any query that has no route of its own. */
  function serve(url: string, route: Route): void {
    routes.set(new URL(url).href.split("#")[0], route);
  }

  return {
    client,
    requests,
    serve,
    redirect: (from: string, to: string, status = 302) => serve(from, { status, headers: { location: to } }),
    hang: (url: string) => serve(url, () => new Promise(() => {})),
    ...sitesOn(serve),
    close: server.close,
  };
}

const NOT_FOUND = { status: 404, body: "Not found" };

function isWebAddress(url: string, base?: string): boolean {
  return URL.canParse(url, base) && /^https?:$/.test(new URL(url, base).protocol);
}

function spelledOut(answer: Answer) {
  const isBody = typeof answer === "string" || answer instanceof Uint8Array;
  const { status = 200, headers = {}, body = "" } = isBody ? { body: answer } : answer;
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);

  return { status, headers: { ...guessType(body), ...Object.fromEntries(named) }, body };
}

/** Bytes get no type, so that a test can leave it out. */
function guessType(body: Body): Record<string, string> {
  if (typeof body !== "string") return {};
  if (/^\s*<(\?xml|rss|feed|opml)/.test(body)) return { "content-type": "application/xml; charset=utf-8" };
  if (/^\s*[[{]/.test(body)) return { "content-type": "application/json" };

  return { "content-type": `text/${/^\s*</.test(body) ? "html" : "plain"}; charset=utf-8` };
}
