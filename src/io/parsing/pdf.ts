// Pinned, as the PDF.js in later versions does not run on Node 20.

import { getDocumentProxy, getMeta } from "unpdf";
import { phrase } from "../../base/text/t.ts";
import { type Article, type Page, WebError } from "../net/web.ts";
import { PARSE_LIMITS } from "./limits.ts";
import { cleanText, cleanTitle } from "./plain-text.ts";

export async function readPdf(page: Page): Promise<Article> {
  const { title, text } = await extract(page.bytes).catch((error: Error) => {
    throw new WebError(
      error.name === "PasswordException"
        ? phrase("That PDF is locked with a password; try an unlocked copy.")
        : phrase("That PDF is damaged and could not be read; try another copy."),
      { cause: error },
    );
  });

  if (text === "")
    throw new WebError(phrase("That PDF has no text, and may be a scan; open it in a PDF reader."));

  return { title, text, canonicalUrl: null };
}

async function extract(bytes: Uint8Array): Promise<Pick<Article, "title" | "text">> {
  // Its warnings would go to standard output.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, isEvalSupported: false });

  try {
    const { info } = await getMeta(pdf);
    const lastPage = Math.min(pdf.numPages, PARSE_LIMITS.pdfPages);
    let text = "";

    for (let number = 1; number <= lastPage && text.length < PARSE_LIMITS.textLength; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const runs = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : ""));

      text += `${runs.join("")}\n\n`;
    }

    return { title: cleanTitle(info.Title), text: cleanText(text) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
