import { parseHTML } from "linkedom";

// The project compiles without the browser's types, so this is the part of the DOM that it uses.

export interface DomNode {
  nodeType: number;
  nodeName: string;
  textContent: string | null;
  childNodes: DomNode[];
  previousSibling: DomNode | null;
}

export interface DomElement extends DomNode {
  localName: string;
  children: DomElement[];
  parentElement: DomElement | null;
  attributes: { name: string; value: string }[];
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  querySelector(selector: string): DomElement | null;
  querySelectorAll(selector: string): DomElement[];
  closest(selector: string): DomElement | null;
  matches(selector: string): boolean;
  append(node: DomNode | string): void;
  remove(): void;
}

export interface DomDocument extends DomElement {
  head: DomElement;
  body: DomElement;
}

const HEAD_TAGS = new Set(["title", "meta", "link", "base", "style", "script"]);

/**
 * HTML lets a page leave out or misplace its html, head and body tags, and linkedom does not repair
 * that as a browser does. So every page gets the same frame.
 */
export function parseFragment(html: string): DomDocument {
  const content = html.replace(/<(?:!doctype|\?xml|\/?(?:html|head|body))(?:\s[^<>]*)?>/gi, "");

  return parseHTML(`<!doctype html><html><head></head><body>${content}</body></html>`).document;
}

export function parseDocument(html: string): DomDocument {
  const document = parseFragment(html);

  for (const element of document.body.children) {
    if (!HEAD_TAGS.has(element.localName)) break;
    document.head.append(element);
  }

  const strayTitle = document.body.querySelectorAll("title").find((title) => !title.closest("svg"));
  if (strayTitle) document.head.append(strayTitle);

  // linkedom also keeps the case of attribute names, and old pages write HREF.
  for (const element of document.querySelectorAll("*")) {
    for (const { name, value } of [...element.attributes]) {
      if (name !== name.toLowerCase()) element.setAttribute(name.toLowerCase(), value);
    }
  }

  return document;
}
