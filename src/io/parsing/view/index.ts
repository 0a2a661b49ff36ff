import { phrase } from "../../../base/text/t.ts";
import { type Page, type PageView, WebError } from "../../net/web.ts";
import { decodePage } from "../decode.ts";
import { cleanText } from "../plain-text.ts";
import { viewOfHtml } from "./html.ts";
import { viewOfJson } from "./json.ts";

const BLANK: PageView = {
  title: null,
  language: null,
  text: "",
  main: "",
  price: "",
  selected: [],
  data: [],
};

export function readView({ page, selector }: { page: Page; selector: string | undefined }): PageView {
  const source = decodePage(page).trim();
  const type = page.headers["content-type"] ?? "";
  if (source === "") return BLANK;

  // Pictures, sound and archives hold this character, and text does not.
  if (source.slice(0, 1024).includes("\0"))
    throw new WebError(phrase("That address holds a file with no text to read."));

  if (source.startsWith("<") || (type.includes("html") && !/^[[{]/.test(source)))
    return viewOfHtml(source, selector);

  try {
    return { ...BLANK, ...viewOfJson(JSON.parse(source), selector) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (type.includes("json")) throw new WebError(phrase("That page's JSON is cut off or broken."));

    return { ...BLANK, text: cleanText(source), main: cleanText(source) };
  }
}
