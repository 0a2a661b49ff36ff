import Parser from "rss-parser";
import type { Feed } from "../../net/web.ts";
import { webLink } from "../links.ts";
import type { XmlRoot } from "../xml-root.ts";
import { baseWithin, firstOf, titleIn, type XmlElement } from "./elements.ts";
import { alternateOf, dateOf, linkOf, readEntry } from "./entry.ts";
import { newestEntries } from "./newest.ts";

interface Kept {
  children?: XmlElement[];
  attributes?: XmlElement["$"];
}

/** rss-parser's own fields drop link relations, xml:base and the order of inline XHTML, so keep the elements. */
const KEPT_FIELDS = [
  ["$$", "children", { keepArray: true }],
  ["$", "attributes", { keepArray: true }],
] as unknown as (keyof Kept)[];

export async function readXmlFeed(text: string, root: XmlRoot, address: string | null): Promise<Feed> {
  const parser = new Parser<Kept, Kept>({
    defaultRSS: 2,
    customFields: { feed: KEPT_FIELDS, item: KEPT_FIELDS },
    xml2js: {
      explicitChildren: true,
      preserveChildrenOrder: true,
      charsAsChildren: true,
      includeWhiteChars: true,
      tagNameProcessors: [(name: string): string => usualName(name, root)],
      // rss-parser rejects a whole feed for a link without attributes, or for a bad date given as a string.
      validator: (_path: string, _siblings: unknown, element: XmlElement): XmlElement => ({
        $: {},
        _: "",
        ...element,
      }),
    },
  });

  const xml = escapeAmpersands(text.slice(root.index));
  const parsed = await parser.parseString(xml);
  const channel = elementOf(parsed);

  const location = address ?? webLink(linkOf(channel, "self", null)) ?? webLink(alternateOf(channel, null));
  // rss-parser keeps nothing of the <rss> element, where Drupal puts its base.
  const outerBase = /^<rss\s[^>]*?xml:base=["']([^"']*)/.exec(xml)?.[1];
  const base = baseWithin(channel, webLink(outerBase, location) ?? location);

  return {
    title: firstOf(channel, ["title", "dc:title"], titleIn),
    siteUrl: webLink(alternateOf(channel, base)),
    entries: newestEntries(parsed.items, (item) => dateOf(elementOf(item))).map((item) =>
      readEntry(elementOf(item), base),
    ),
  };
}

function elementOf({ children, attributes }: Kept): XmlElement {
  return { $$: children, $: attributes };
}

/** A document may choose its own namespace prefixes, and rss-parser knows only the usual ones. */
function usualName(name: string, root: XmlRoot): string {
  if (root.name === "rdf") return /^(\w+:)?RDF$/.test(name) ? "rdf:RDF" : name.replace(/^rss:/, "");
  if (root.prefix && name.startsWith(root.prefix)) return name.slice(root.prefix.length);

  return name.replace(/^(a10|atom10):/, "atom:");
}

/** The commonest fault in hand-made feeds. */
function escapeAmpersands(xml: string): string {
  return xml.replace(/<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|&(?!#?\w{1,32};)/g, (match) =>
    match === "&" ? "&amp;" : match,
  );
}
