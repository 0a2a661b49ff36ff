import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../src/base/errors.ts";
import { createHttpClient } from "../../src/io/net/client.ts";
import { createWeb } from "../../src/io/net/open.ts";
import type { Page, Web } from "../../src/io/net/web.ts";
import { parseOffThread } from "../../src/io/parsing/pool.ts";
import type { Case, CaseSet } from "./sets.ts";

const feedLabel = z.object({
  encoding: z.string(),
  count: z.number(),
  firstTitle: z.string().nullable(),
  firstLink: z.string().nullable(),
  traits: z.array(z.string()),
});
const opmlLabel = z.object({ distinctXmlUrls: z.number() });
const articleLabel = z.object({ title: z.string(), phrase: z.string() });

interface Corpus<Label> {
  name: string;
  label: z.ZodType<Label>;
  contentType(label: Label): string;
  /** What was expected and what was read, in the same shape. */
  compare(web: Web, page: Page, label: Label): Promise<[unknown, unknown]>;
}

const feeds: Corpus<z.infer<typeof feedLabel>> = {
  name: "feeds",
  label: feedLabel,
  contentType: ({ traits, encoding }) =>
    traits.includes("undeclared-encoding") ? `text/xml; charset=${encoding}` : "application/octet-stream",
  async compare(web, page, { count, firstTitle, firstLink }) {
    const entries = (await web.readFeed(page))?.entries;
    // The labels leave relative links unresolved.
    const resolved = (link?: string | null): string | null => (link ? new URL(link, page.url).href : null);

    return [
      { count, title: firstTitle && collapsed(firstTitle), url: resolved(firstLink) },
      { count: entries?.length, title: entries?.[0]?.title ?? null, url: URL.parse(entries?.[0]?.url ?? "") },
    ];
  },
};

const opml: Corpus<z.infer<typeof opmlLabel>> = {
  name: "opml",
  label: opmlLabel,
  contentType: () => "text/x-opml",
  async compare(web, page, { distinctXmlUrls }) {
    return [distinctXmlUrls, (await parseOffThread("opml", await web.readText(page))).length];
  },
};

const articles: Corpus<z.infer<typeof articleLabel>> = {
  name: "articles",
  label: articleLabel,
  // The pages are stored as UTF-8, whatever their own markup says.
  contentType: () => "text/html; charset=utf-8",
  async compare(web, page, { title, phrase }) {
    const article = await web.readArticle(page);

    return [
      { title: collapsed(title), phrase },
      { title: article.title, phrase: collapsed(article.text).includes(collapsed(phrase)) ? phrase : null },
    ];
  },
};

/** Each file is fetched from a loopback server and parsed as the bot does it. */
export async function webSets(directory: string): Promise<CaseSet[]> {
  return [await check(directory, feeds), await check(directory, opml), await check(directory, articles)];
}

async function check<Label>(directory: string, corpus: Corpus<Label>): Promise<CaseSet> {
  const read = (file: string): Buffer => readFileSync(join(directory, "corpora", corpus.name, file));
  const labels = z.record(z.string(), corpus.label).parse(JSON.parse(read("expected.json").toString()));
  const cases: Case[] = [];

  for (const [file, label] of Object.entries(labels)) {
    const [expected, answer] = await serving(read(file), corpus.contentType(label), async (web, url) =>
      corpus.compare(web, await web.get(url), label),
    ).catch((error: unknown) => [label, messageOf(error)]);

    const verdict = JSON.stringify(expected) === JSON.stringify(answer) ? "right" : "wrong";
    cases.push({ text: file, expected: JSON.stringify(expected), answer, verdict });
  }

  return { name: corpus.name, target: 1, cases };
}

async function serving<Result>(
  bytes: Buffer,
  contentType: string,
  use: (web: Web, url: string) => Promise<Result>,
): Promise<Result> {
  const server = createServer((_request, response) => {
    response.writeHead(200, { "content-type": contentType, connection: "close" }).end(bytes);
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  try {
    return await use(createWeb(createHttpClient({ allowPrivateHosts: [host] })), `http://${host}/`);
  } finally {
    server.close();
  }
}

function collapsed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
