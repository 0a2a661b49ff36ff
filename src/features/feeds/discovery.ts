import type { z } from "zod";
import type { JobResult, JobType } from "../../engine/plugins/job-type.ts";
import type { Web } from "../../io/net/web.ts";
import { sieveSchema } from "./stories/sieve.ts";

export interface Candidate {
  /** Names the item within its plugin. A story is known by its address, and by this only if it has none. */
  key: string;
  url: string | null;
  title: string;
  /** What the listing says of it. Filters read it, and it is kept if the page cannot be read. */
  text?: string | undefined;
  /** Where it came from, for the message. The plugin's title by default. */
  via?: string | undefined;
  /** Its audio or video, which is transcribed in place of the page where that can be done. */
  mediaUrl?: string | null | undefined;
  /** Set on each item of an array that is one feed, where a link may be used again or change. */
  entry?: { feedUrl: string; siteUrl: string | null; id: string | null; publishedAt: number | null };
}

export interface DiscoveryContext<Config> {
  config: Config;
  /** Its requests end when the run is out of time. */
  web: Web;
  /** Notes a problem that the run gets past, such as one item that could not be fetched. */
  report(problem: string): void;
}

export interface Discovery<Schema extends z.ZodObject> {
  type: string;
  title: string;
  description: string;
  words?: string[];
  /** Its own keys. Those that every discovery shares are added. */
  config: Schema;
  /** Best first. An async iterable is read only as far as the cap needs. */
  discover(context: DiscoveryContext<z.output<Schema>>): Promise<Candidate[]> | AsyncIterable<Candidate>;
}

const MOST_PROBLEMS = 20;

export function defineDiscovery<Schema extends z.ZodObject>(
  discovery: Discovery<Schema>,
): JobType & Pick<Discovery<Schema>, "discover"> {
  if (!discovery.config?.extend) throw new Error("A discovery needs a config, such as z.object({}).");

  return {
    words: [],
    ...discovery,
    config: discovery.config.extend(sieveSchema.shape),
    findsStories: true,

    async run({ config, web, sift }): Promise<JobResult> {
      const problems: string[] = [];
      const candidates = await discovery.discover({
        config: config as z.output<Schema>,
        web,
        report: (problem) => void problems.push(problem),
      });
      const haul = await sift(candidates, sieveSchema.parse(config));

      return { haul: { ...haul, errors: [...problems.slice(0, MOST_PROBLEMS), ...haul.errors] } };
    },
  };
}
