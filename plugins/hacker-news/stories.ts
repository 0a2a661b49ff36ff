import { type Candidate, phrase, type Web, WebError, z } from "../../src/plugin-api.ts";

const API = "https://hacker-news.firebaseio.com/v0";
const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"' }));

// Only the id is guaranteed, and an item that was just listed can still be null.
const itemSchema = z
  .object({
    title: z.string().nullish(),
    url: z.string().nullish(),
    text: z.string().nullish(),
    deleted: z.boolean().nullish(),
    dead: z.boolean().nullish(),
  })
  .nullable();

export function fetchIds(web: Web, feed: string): Promise<number[]> {
  return fetchJson(web, `${feed}stories`, z.array(z.number().int()));
}

/** Null for what is gone, and for comments and poll options, which have no title. */
export async function fetchStory(web: Web, id: number): Promise<Candidate | null> {
  const item = await fetchJson(web, `item/${id}`, itemSchema);
  if (!item?.title || item.deleted || item.dead) return null;

  return {
    key: String(id),
    url: item.url || `https://news.ycombinator.com/item?id=${id}`,
    title: item.title,
    text: item.text ? plainText(item.text) : undefined,
  };
}

async function fetchJson<T>(web: Web, path: string, schema: z.ZodType<T>): Promise<T> {
  const { bytes } = await web.get(`${API}/${path}.json`);

  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new WebError(phrase("Hacker News gave an answer that could not be read."), { cause });
  }
}

/** Hacker News writes a few tags, a bare `<p>` between paragraphs, and escapes only ASCII. */
function plainText(html: string): string {
  return html
    .replaceAll("<p>", "\n\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(?:#(x[\da-f]{2}|\d{2,3})|(\w+));/gi, (entity, code?: string, name?: string) =>
      code ? String.fromCharCode(Number(`0${code}`)) : (ENTITIES.get(name ?? "") ?? entity),
    )
    .trim();
}
