import { decodeEntities, htmlToText } from "../html-text.ts";
import { cleanText, cleanTitle } from "../plain-text.ts";

const MARKUP = /<\/[a-z][a-z\d]*\s*>|<(br|hr)\s*\/?>|<(img|a)\s+[a-z-]+=/i;

/** For a title that does not say whether it is HTML. `Vec<T>` and "the <dialog> element" are not. */
export function looseTitle(text: string | undefined = ""): string | null {
  return cleanTitle(MARKUP.test(text) ? htmlToText(text) : decodeEntities(text));
}

/** Likewise for a description, whose line breaks count if it is plain. */
export function looseText(text: string | undefined = ""): string {
  return MARKUP.test(text) || /<(p|li|div)[\s>]/i.test(text)
    ? htmlToText(text)
    : cleanText(decodeEntities(text));
}
