import { phrase } from "../../../base/text/t.ts";
import { readOpml } from "../opml.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./library.ts";
import { checkCount } from "./limits.ts";
import { isWebAddress, label, whyNoLink } from "./links.ts";

export function isOpml(head: string): boolean {
  const root = /<([a-z][\w:.-]*)/i.exec(head.replace(/<!--.*?-->/gs, ""))?.[1];

  return root?.toLowerCase() === "opml";
}

export function readFeedList(text: string): Library {
  const library = emptyLibrary(phrase("OPML list"));
  const feeds = readOpml(text);
  checkCount(feeds.length);

  for (const feed of feeds) {
    // Apple's readers write feed://host and feed:https://host.
    const url = feed.url.replace(/^feed:(?=https?:)/i, "").replace(/^feed:\/\//i, "http://");

    if (isWebAddress(url)) library.feeds.push({ title: feed.title, url });
    else library.leftOut.push({ what: label(feed.title ?? url), why: whyNoLink(url) });
  }

  if (!/<\/opml\s*>/i.test(text)) {
    library.leftOut.push({
      what: phrase("Anything after the last feed"),
      why: phrase("The file seems to be cut short. If feeds are missing, export it again."),
    });
  }

  return library;
}
