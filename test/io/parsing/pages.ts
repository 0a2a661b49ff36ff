import { createWeb } from "../../../src/io/net/open.ts";

/** The real parsers in their worker, with no network behind them. */
export const web = createWeb(() => Promise.reject(new Error("These tests fetch nothing.")));

export function pageOf(content, { url = "https://blog.test/posts/here", type = "" } = {}) {
  const headers = type ? { "content-type": type } : {};

  return { url, permanentUrl: url, status: 200, headers, bytes: Buffer.from(content) };
}

export const rss = (items) => `<rss version="2.0"><channel><title>Blog</title>${items}</channel></rss>`;
export const atom = (entries, attributes = "") =>
  `<feed xmlns="http://www.w3.org/2005/Atom" ${attributes}><title>Blog</title>${entries}</feed>`;

/** A PDF with one page for each content stream. */
export function pdfOf(streams, filter = "") {
  const kids = streams.map((_stream, index) => `${5 + index * 2} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids}] /Count ${streams.length} /MediaBox [0 0 600 800] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    "<< /Title (On bees) >>",
    ...streams.flatMap((stream, index) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${6 + index * 2} 0 R /Resources << /Font << /F 3 0 R >> >> >>`,
      `<< /Length ${stream.length} ${filter} >>\nstream\n${stream}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");

  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R /Info 4 0 R >>\n%%EOF`, "latin1");
}
