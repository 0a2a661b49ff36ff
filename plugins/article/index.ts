import { type Content, defineSource, translatable } from "../../src/plugin-api.ts";

const HTML_TYPE = /^\s*(text\/html|application\/xhtml\+xml)\b/i;
const HTML_START = /^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body)\b/is;

export const article = defineSource({
  type: "article",
  title: translatable("Article"),
  description: translatable("The main text of a web page."),

  matchesPage({ headers, bytes }): boolean {
    const type = headers["content-type"];
    const start = new TextDecoder().decode(bytes.subarray(0, 1024));

    // Download scripts often leave their server's default type on a PDF.
    if (start.startsWith("%PDF-")) return false;

    return type ? HTML_TYPE.test(type) : HTML_START.test(start);
  },

  async read({ web, page }): Promise<Content> {
    const fetched = await page();
    const { title, text, canonicalUrl } = await web.readArticle(fetched);

    return { title, text, url: canonicalUrl ?? fetched.url };
  },
});
