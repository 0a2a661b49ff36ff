import { send, sendJson, startServer } from "./server.ts";

/** SearXNG's search API, on a private address as a real one usually is. */
export async function startSearxng() {
  const server = await startServer((request, _body, response) => {
    const { pathname, searchParams } = new URL(request.url, server.url);
    const query = searchParams.get("q");

    if (pathname !== "/search") return send(response, 404, "text/html", "<h1>Page not found</h1>");
    if (searchParams.get("format") !== "json") return send(response, 200, "text/html", "<h1>SearXNG</h1>");
    if (!searxng.hasJson) return send(response, 403, "text/html", "<h1>Forbidden</h1>");

    searxng.queries.push(query);
    sendJson(response, 200, { query, results: searxng.results, unresponsive_engines: searxng.unresponsive });
  });

  const searxng = {
    url: server.url,
    close: server.close,
    /** False is a fresh install. */
    hasJson: true,
    /** Each is `{ url, title, content }`. */
    results: [],
    /** Each is `[engine, why]`. */
    unresponsive: [],
    queries: [],
  };

  return searxng;
}
