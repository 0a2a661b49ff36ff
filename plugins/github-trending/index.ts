import { type Candidate, defineDiscovery, t, translatable, z } from "../../src/plugin-api.ts";
import { type Repository, readRepositories } from "./repositories.ts";

const trendingConfig = z.object({
  since: z
    .enum(["daily", "weekly", "monthly"])
    .default("daily")
    .meta({
      title: translatable("Period"),
      labels: {
        daily: translatable("daily"),
        weekly: translatable("weekly"),
        monthly: translatable("monthly"),
      },
      description: translatable("Trending today, this week or this month."),
    }),
  language: z
    .string()
    .trim()
    .max(50)
    .optional()
    .meta({
      title: translatable("Language"),
      description: translatable("A programming language. Unset, any."),
      examples: ["TypeScript", "Python", "Rust"],
    }),
  spokenLanguage: z
    .string()
    .trim()
    .regex(/^[A-Za-z]{2}$/, translatable("Use a two-letter code, such as en"))
    .optional()
    .meta({
      title: translatable("Spoken language"),
      description: translatable("A two-letter code. Unset, any."),
      examples: ["en", "zh"],
    }),
});

type TrendingConfig = z.infer<typeof trendingConfig>;

export const githubTrending = defineDiscovery({
  type: "github_trending",
  title: translatable("GitHub Trending"),
  description: translatable("Saves repositories that are trending on GitHub."),
  words: ["github trending", "trending repos", "trending repositories", "github trending repos"],
  config: trendingConfig,

  async discover({ config, web }): Promise<Candidate[]> {
    const repositories = await readRepositories(web, await web.get(addressOf(config)));

    return repositories.map((repository) => ({
      key: repository.repo,
      url: `https://github.com/${repository.repo}`,
      title: repository.repo,
      text: describe(repository, config.since),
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
    stars !== null && t("★ {stars, number}", { stars }),
    starsInPeriod !== null &&
      t("+{starsInPeriod, number} {period, select, daily {today} weekly {this week} other {this month}}", {
        starsInPeriod,
        period,
      }),
  ];

  return [description, facts.filter(Boolean).join(" · ")].filter(Boolean).join("\n");
}
