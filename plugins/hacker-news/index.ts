import {
  type Candidate,
  defineDiscovery,
  phrase,
  translatable,
  WebError,
  wordingOf,
  z,
} from "../../src/plugin-api.ts";
import { fetchIds, fetchStory } from "./stories.ts";

const BATCH = 5;

export const hackerNews = defineDiscovery({
  type: "hacker_news",
  title: translatable("Hacker News"),
  description: translatable("Saves stories from Hacker News."),
  words: ["hacker news", "hackernews", "hn", "hacker news stories", "top hacker news stories"],

  config: z.object({
    feed: z
      .enum(["top", "new", "best", "ask", "show", "job"])
      .default("top")
      .meta({
        title: translatable("Which list"),
        labels: {
          top: translatable("top"),
          new: translatable("new"),
          best: translatable("best"),
          ask: translatable("ask"),
          show: translatable("show"),
          job: translatable("job"),
        },
        description: translatable("Top, new or best stories, Ask HN, Show HN or jobs."),
      }),
  }),

  async *discover({ config, web, report }): AsyncGenerator<Candidate> {
    const ids = await fetchIds(web, config.feed);

    for (let start = 0; start < ids.length; start += BATCH) {
      const batch = ids.slice(start, start + BATCH);
      const results = await Promise.allSettled(batch.map((id) => fetchStory(web, id)));

      for (const [index, result] of results.entries()) {
        if (result.status === "rejected")
          report(phrase("Item {id}: {error}", { id: String(batch[index]), error: wordingOf(result.reason) }));
        else if (result.value) yield result.value;
      }

      // A whole batch that fails is an outage, and hundreds more requests would fail alike.
      if (batch.length === BATCH && results.every(({ status }) => status === "rejected")) {
        if (start === 0) throw new WebError(phrase("Hacker News listed its stories but gave none of them."));
        return;
      }
    }
  },
});
