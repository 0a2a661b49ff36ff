import type { DomDocument } from "./dom.ts";
import { PARSE_LIMITS } from "./limits.ts";

/** An absolute http(s) address, or null. One that is already whole keeps its spelling. */
export function webLink(reference: string | null | undefined, base?: string | null): string | null {
  const written = reference?.trim();
  if (!written || written.length > PARSE_LIMITS.urlLength) return null;

  const url = URL.parse(written, base ?? undefined);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return null;

  return /^https?:\/\/[^\s\p{C}\\]+$/u.test(written) ? written : url.href;
}

/** A feed read from a file may give nothing to resolve against, and then a relative link stays relative. */
export function entryLink(reference: string | undefined, base: string | null): string | null {
  const link = webLink(reference, base);
  if (link || base) return link;

  const written = reference?.trim() ?? "";
  if (written.startsWith("//")) return webLink(`https:${written}`);

  const isRelative = !/[\s\p{C}]/u.test(written) && !URL.canParse(written);
  return isRelative && webLink(written, "https://base.invalid/") ? written : null;
}

export function baseOf(document: DomDocument, pageUrl: string): string | null {
  const own = webLink(pageUrl);

  return webLink(document.querySelector("base[href]")?.getAttribute("href"), own) ?? own;
}
