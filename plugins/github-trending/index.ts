import { type Candidate, defineDiscovery, z } from "../../src/plugin-api.ts";
import { type Repository, readRepositories } from "./repositories.ts";

const PERIODS = { daily: "today", weekly: "this week", monthly: "this month" };

const trendingConfig = z.object({
  since: z.enum(["daily", "weekly", "monthly"]).default("daily").meta({
    title: "Period",
    description: "Trending today, this week or this month.",
  }),
  language: z
    .string()
    .trim()
    .max(50)
    .optional()
    .meta({
      title: "Language",
      description: "A programming language. Unset, any.",
      examples: ["TypeScript", "Python", "Rust"],
    }),
  spokenLanguage: z
    .string()
    .trim()
    .regex(/^[A-Za-z]{2}$/, "Use a two-letter code, such as en")
    .optional()
    .meta({
      title: "Spoken language",
      description: "A two-letter code. Unset, any.",
      examples: ["en", "zh"],
    }),
});

type TrendingConfig = z.infer<typeof trendingConfig>;

export const githubTrending = defineDiscovery({
  type: "github_trending",
  title: "GitHub Trending",
  description: "Saves repositories that are trending on GitHub.",
  words: ["github trending", "trending repos", "trending repositories", "github trending repos"],
  config: trendingConfig,

  async discover({ config, web }): Promise<Candidate[]> {
    const repositories = await readRepositories(web, await web.get(addressOf(config)));

    return repositories.map((repository) => ({
      key: repository.repo,
      url: `https://github.com/${repository.repo}`,
      title: repository.repo,
      text: describe(repository, PERIODS[config.since]),
    }));
  },
});

function addressOf({ since, language, spokenLanguage }: TrendingConfig): string {
  const path = language ? `/${encodeURIComponent(language.toLowerCase().replace(/\s+/g, "-"))}` : "";
  const spoken = spokenLanguage ? `&spoken_language_code=${spokenLanguage.toLowerCase()}` : "";

  return `https://github.com/trending${path}?since=${since}${spoken}`;
}

function describe({ description, language, stars, starsInPeriod }: Repository, period: string): string {
  const facts = [
    language,
    stars !== null && `★ ${stars.toLocaleString("en-US")}`,
    starsInPeriod !== null && `+${starsInPeriod.toLocaleString("en-US")} ${period}`,
  ];

  return [description, facts.filter(Boolean).join(" · ")].filter(Boolean).join("\n");
}
