import type { z } from "zod";
import type { Wording } from "../../base/text/t.ts";
import type { Web } from "../../io/net/web.ts";
import type { Candidate } from "./haul.ts";
import type { JobResult, JobType } from "./job-type.ts";
import { sieveSchema } from "./sieve.ts";

export interface DiscoveryContext<Config> {
  config: Config;
  /** Its requests end when the run is out of time. */
  web: Web;
  /** Notes a problem that the run gets past, such as one item that could not be fetched. */
  report(problem: Wording): void;
}

export interface Discovery<Schema extends z.ZodObject>
  extends Pick<JobType, "type" | "title" | "description"> {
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
      const problems: Wording[] = [];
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
