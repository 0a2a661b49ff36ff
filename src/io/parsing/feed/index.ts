import { phrase } from "../../../base/text/t.ts";
import { type Feed, type Page, WebError } from "../../net/web.ts";
import { decodePage } from "../decode.ts";
import { webLink } from "../links.ts";
import { findRoot } from "../xml-root.ts";

/** The content decides, as servers give feeds every content type there is. */
export async function readFeed(page: Page): Promise<Feed | null> {
  const text = decodePage(page);
  const address = webLink(page.url);

  if (/^\s*\{/.test(text)) {
    if (!/"version"\s*:\s*"https?:[\\/]+(www\.)?jsonfeed\.org/.test(text)) return null;

    const { readJsonFeed } = await import("./json.ts");
    return orBroken(async () => readJsonFeed(text, address));
  }

  const root = findRoot(text);
  const isRdfFeed = root?.name === "rdf" && /<(\w+:)?channel[\s/>]/.test(text);
  if (!root || !(root.name === "rss" || root.name === "feed" || isRdfFeed)) return null;

  const { readXmlFeed } = await import("./xml.ts");
  return orBroken(() => readXmlFeed(text, root, address));
}

function orBroken(read: () => Promise<Feed>): Promise<Feed> {
  return read().catch((cause: unknown) => {
    throw new WebError(phrase("That feed is damaged or cut off; try again later, or tell its publisher."), {
      cause,
    });
  });
}
