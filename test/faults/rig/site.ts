import { send, startServer } from "../../stand-ins/server.ts";

/** A loopback site with a feed for each chat, and a page for each entry. */
export async function startSite() {
  const feeds = new Map();

  function feedOf(chatId) {
    if (!feeds.has(chatId)) feeds.set(chatId, { tags: [], fetched: 0 });

    return feeds.get(chatId);
  }

  function serveFeed(feed, request, response) {
    const etag = `"${feed.tags.length}"`;
    if (request.headers["if-none-match"] === etag) return send(response, 304, "text/plain", "", { etag });

    const items = feed.tags
      .toReversed()
      .map((tag) => `<item><title>Post ${tag}</title><link>${server.url}/posts/${tag}</link></item>`);
    const body = `<rss version="2.0"><channel><title>Blog</title>${items.join("")}</channel></rss>`;

    feed.fetched = feed.tags.length;
    send(response, 200, "application/rss+xml", body, { etag });
  }

  const server = await startServer((request, _body, response) => {
    const [, folder, name] = request.url.split("/");
    if (folder === "feeds") return serveFeed(feedOf(Number(name)), request, response);
    if (folder !== "posts") return send(response, 404, "text/plain", "Not found");

    const page = `<html><head><title>Post ${name}</title></head><body><article><p>All about ${name}.</p></article></body></html>`;
    send(response, 200, "text/html", page);
  });

  return {
    host: new URL(server.url).host,
    close: server.close,
    feedUrl: (chatId) => `${server.url}/feeds/${chatId}`,
    publish: (chatId, tag) => feedOf(chatId).tags.push(tag),
    unfetched: (chatId) => feedOf(chatId).tags.length - feedOf(chatId).fetched,
  };
}
