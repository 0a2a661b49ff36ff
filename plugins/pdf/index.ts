import { type Content, defineSource, translatable } from "../../src/plugin-api.ts";

export const pdf = defineSource({
  type: "pdf",
  title: translatable("PDF"),
  description: translatable("The text of a PDF file."),

  matchesPage({ headers, bytes }): boolean {
    // Many servers call every download application/octet-stream.
    const hasSignature = new TextDecoder().decode(bytes.subarray(0, 5)) === "%PDF-";

    return hasSignature || /^\s*application\/(x-)?pdf\b/i.test(headers["content-type"] ?? "");
  },

  async read({ web, page }): Promise<Content> {
    const fetched = await page();
    const { title, text } = await web.readPdf(fetched);

    return { title, text, url: fetched.url };
  },
});
