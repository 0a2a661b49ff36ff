import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { readRepositories } from "../../plugins/github-trending/repositories.ts";
import { fetchStory } from "../../plugins/hacker-news/stories.ts";
import { messageOf } from "../../src/base/errors.ts";
import { createWeb } from "../../src/io/net/open.ts";
import type { Web } from "../../src/io/net/web.ts";
import type { Case, CaseSet } from "./sets.ts";

const expectedSchema = z.record(z.string(), z.object({ repos: z.array(z.unknown()) }));
const itemSchema = z.looseObject({ id: z.number() }).nullable();

export async function siteSets(directory: string): Promise<CaseSet[]> {
  const sites = join(directory, "corpora/sites");
  const expected = expectedSchema.parse(JSON.parse(readFileSync(join(sites, "expected.json"), "utf8")));
  const itemFiles = existsSync(join(sites, "hn")) ? readdirSync(join(sites, "hn")) : [];
  const pages: Case[] = [];
  const items: Case[] = [];

  for (const [name, { repos }] of Object.entries(expected)) {
    const web = webServing(readFileSync(join(sites, name)), "text/html; charset=utf-8");

    pages.push(await judge(name, repos, readRepositories(web, await web.get("https://github.com/trending"))));
  }

  for (const name of itemFiles.filter((file) => file.endsWith(".json"))) {
    items.push(await itemCase(name, readFileSync(join(sites, "hn", name))));
  }

  return [
    { name: "trending", target: 1, cases: pages },
    { name: "hacker-news", target: 1, cases: items },
  ].filter(({ cases }) => cases.length > 0);
}

/** Items come with no labels, so what is expected follows from the API's own `type` field. */
function itemCase(name: string, bytes: Buffer): Promise<Case> {
  const item = itemSchema.parse(JSON.parse(String(bytes)));
  const isListed =
    item && ["story", "job", "poll"].includes(String(item.type)) && !item.deleted && !item.dead;
  const expected = isListed
    ? { title: item.title, url: item.url || `https://news.ycombinator.com/item?id=${item.id}` }
    : null;
  const story = fetchStory(webServing(bytes, "application/json"), item?.id ?? 0);

  return judge(
    name,
    expected,
    story.then((found) => found && { title: found.title, url: found.url }),
  );
}

function webServing(bytes: Buffer, type: string): Web {
  return createWeb(async (url) => ({
    url,
    permanentUrl: url,
    status: 200,
    headers: { "content-type": type },
    bytes: new Uint8Array(bytes),
  }));
}

async function judge(text: string, expected: unknown, reading: Promise<unknown>): Promise<Case> {
  const answer = await reading.catch(messageOf);
  const verdict = isDeepStrictEqual(answer, expected) ? "right" : "wrong";

  return { text, expected: JSON.stringify(expected), answer, verdict };
}
