import { type Content, defineSource, oneLine, phrase, translatable, WebError } from "../../src/plugin-api.ts";

const TEXT_TYPE = /^\s*text\/(plain|markdown|x-markdown)\b/i;
const UNKNOWN_TYPE = /^\s*($|(application|binary)\/octet-stream)/i;
const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---\r?\n/s;

export const text = defineSource({
  type: "text",
  title: translatable("Plain text"),
  description: translatable("A text or Markdown file, as it is."),

  matchesPage({ url, headers, bytes }): boolean {
    const type = headers["content-type"] ?? "";

    if (new TextDecoder().decode(bytes.subarray(0, 5)) === "%PDF-") return false;

    return (
      TEXT_TYPE.test(type) || (UNKNOWN_TYPE.test(type) && /\.(txt|md|markdown)$/i.test(new URL(url).pathname))
    );
  },

  async read({ web, page }): Promise<Content> {
    const fetched = await page();
    const content = (await web.readText(fetched)).trim();

    if (content.includes("\0")) throw new WebError(phrase("The file is not text."));
    if (content === "") throw new WebError(phrase("The file is empty."));

    return { title: titleOf(content.slice(0, 4000)), text: content, url: fetched.url };
  },
});

/** The title in the front matter, else the first line that has words. */
function titleOf(start: string): string | null {
  const declared = FRONT_MATTER.exec(start)?.[1]?.match(/^title: *["']?(.+?)["']?\r?$/m)?.[1];
  const firstLine = start
    .replace(FRONT_MATTER, "")
    .split("\n")
    .find((line) => /\p{L}/u.test(line) && !/^\s*(<|\[?!\[)/.test(line));
  const title = declared ?? firstLine?.replace(/^#+ /, "");

  return title ? oneLine(title, 120) : null;
}
