import { type Page, phrase, type Web, WebError } from "../../src/plugin-api.ts";

export interface Repository {
  repo: string;
  description: string | null;
  language: string | null;
  stars: number | null;
  starsInPeriod: number | null;
}

const ROWS = {
  rows: "article.Box-row",
  fields: {
    // The heading was an h1 until 2023.
    href: { selector: "h2 a, h1 a", attribute: "href" },
    description: { selector: "p" },
    language: { selector: "[itemprop=programmingLanguage]" },
    stars: { selector: 'a[href$="/stargazers"]' },
    starsInPeriod: { selector: "span.float-sm-right" },
  },
};

const CHANGED = phrase(
  "GitHub has changed its Trending page, so it could not be read. Tickler may need an update.",
);

export async function readRepositories(web: Web, page: Page): Promise<Repository[]> {
  const [rows = [], blankSlates = []] = await web.scrape(page, [ROWS, { rows: ".blankslate", fields: {} }]);

  if (rows.length === 0 && blankSlates.length === 0) throw new WebError(CHANGED);

  return rows.map((row) => {
    const repo = row.href?.match(/^(?:https:\/\/github\.com)?\/([\w.-]+\/[\w.-]+)$/)?.[1];
    if (!repo) throw new WebError(CHANGED);

    return {
      repo,
      description: tidy(row.description),
      language: tidy(row.language),
      stars: countIn(row.stars),
      starsInPeriod: countIn(row.starsInPeriod),
    };
  });
}

function tidy(text: string | null | undefined): string | null {
  return text?.replace(/\s+/g, " ").trim() || null;
}

function countIn(text: string | null | undefined): number | null {
  const digits = text?.match(/\d[\d,]*/)?.[0];

  return digits ? Number(digits.replaceAll(",", "")) : null;
}
