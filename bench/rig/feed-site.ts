import { send, startServer } from "../../test/stand-ins/server.ts";
import { prose } from "../seed/notes.ts";
import { now } from "./clock.ts";

const OLD_ENTRIES = 20;

/** One feed in ten has two new entries, each with a page. Of the rest, half answer 304 and half come whole. */
export async function startFeedSite(count) {
  const pages = new Map();
  const requests = [];

  const server = await startServer((request, _body, response) => {
    const page = pages.get(request.url);
    requests.push({ path: request.url, at: now() });

    if (!page) send(response, 404, "text/plain", "Not found");
    else if (page.etag && request.headers["if-none-match"] === page.etag) response.writeHead(304).end();
    else send(response, 200, page.type, page.body, page.etag && { etag: page.etag });
  });

  function publish(index) {
    const fresh = index % 10 === 0 ? 2 : 0;
    const paths = Array.from({ length: fresh + OLD_ENTRIES }, (_, entry) => `/posts/${index}-${entry}`);
    const etag = index % 2 === 1 ? `"${index}"` : undefined;

    const items = paths.map(
      (path) =>
        `<item><title>${prose(5, 10)}</title><link>${server.url}${path}</link><description>${prose(40, 120)}</description></item>`,
    );
    const body = `<?xml version="1.0"?><rss version="2.0"><channel><title>Feed ${index}</title>${items.join("")}</channel></rss>`;
    pages.set(`/feeds/${index}`, { type: "application/rss+xml", body, etag });

    for (const path of paths.slice(0, fresh)) pages.set(path, { type: "text/html", body: article() });

    return {
      url: `${server.url}/feeds/${index}`,
      name: `Feed ${index}`,
      etag,
      fresh,
      old: paths.slice(fresh).map((path) => server.url + path),
    };
  }

  return { ...server, requests, feeds: Array.from({ length: count }, (_, index) => publish(index)) };
}

function article() {
  const paragraphs = Array.from({ length: 12 }, () => `<p>${prose(50, 110)}.</p>`);

  return `<!doctype html><html><head><title>${prose(5, 10)}</title></head><body><article>${paragraphs.join("")}</article></body></html>`;
}
