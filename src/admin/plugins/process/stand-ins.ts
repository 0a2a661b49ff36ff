import { z } from "zod";
import { inLanguage, language } from "../../../base/text/t.ts";
import { awaited, patiently } from "../../../engine/patience.ts";
import type { Config, ValueIssue } from "../../../engine/plugins/checks.ts";
import type { Candidate } from "../../../engine/plugins/haul.ts";
import type { InstalledJobType, InstalledSource } from "../../../engine/plugins/installed.ts";
import type { JobResult } from "../../../engine/plugins/job-type.ts";
import type { Sieve } from "../../../engine/plugins/sieve.ts";
import type { Content } from "../../../engine/plugins/source.ts";
import { MINUTE } from "../../../time/units.ts";
import type { Description } from "../load-shape.ts";
import type { Host } from "./host.ts";
import type { Call } from "./start.ts";
import type { RunInput, Task } from "./tasks.ts";

// What the bot holds in place of an installed plugin's objects. They pass each call on to its process.

// A source's context has no signal, and a reading that never settles would keep its process for ever.
const LONGEST_READING = 30 * MINUTE;

const callerOf =
  (host: Host, type: string) =>
  <Result>(task: Task["task"], input: unknown, more?: Pick<Call, "methods" | "signal">): Promise<Result> =>
    host.call({ type, task, input, ...more }) as Promise<Result>;

export function jobTypeStandIn(host: Host, described: Description["jobTypes"][number]): InstalledJobType {
  const { jsonSchema, givesNames, ...fields } = described;
  const call = callerOf(host, fields.type);

  // Settings are checked within a transaction, which cannot wait for the plugin's process.
  function check<Result>(task: Task["task"], input: unknown): Result {
    const spoken = language();

    return awaited(JSON.stringify([fields.type, task, input]), () =>
      inLanguage(spoken, () => call<Result>(task, input)),
    );
  }

  return {
    ...fields,
    config: schemaDescribing(jsonSchema),

    checks: {
      parse: (...input) => check<Config>("parse", input),
      issueWith: (...input) => check<ValueIssue | null>("issueWith", input),
    },

    ...(givesNames && { nameFor: (config) => check<string>("nameFor", config) }),

    press: (value, context) => call("press", value, { methods: () => ({ ...context }) }),

    run({
      name,
      config,
      now,
      zone,
      coveredThrough,
      state,
      tokensSpent,
      lookUps,
      signal,
      notes,
      web,
      sift,
      ...methods
    }) {
      const input: RunInput = {
        name,
        config,
        now,
        coveredThrough,
        state,
        zone,
        tokensSpent,
        lookUps,
        canWrite: methods.write !== undefined,
        canSearch: methods.search !== undefined,
      };

      return call<JobResult>("run", input, {
        signal,
        methods: (ask) => ({
          ...methods,
          // The plugin's process waits for these, so the bot need not.
          briefing: () => patiently(methods.briefing),
          review: () => patiently(methods.review),
          upcomingReminders: (until: number, limit: number) =>
            patiently(() => methods.upcomingReminders(until, limit)),
          ...notes,
          ...web,
          sift: (listed: Candidate[] | null, sieve: Sieve) => sift(listed ?? pulled(ask), sieve),
        }),
      });
    },
  };
}

export function sourceStandIn(host: Host, described: Description["sources"][number]): InstalledSource {
  const { testsUrl, testsPage, ...fields } = described;
  const call = callerOf(host, fields.type);

  return {
    ...fields,
    tests: {
      ...(testsUrl && { matchesUrl: (url) => call<boolean>("matchesUrl", url.href) }),
      ...(testsPage && { matchesPage: (page) => call<boolean>("matchesPage", page) }),
    },

    read: ({ url, web, page }) =>
      call<Content>("read", url, {
        signal: AbortSignal.timeout(LONGEST_READING),
        methods: () => ({ ...web, page }),
      }),
  };
}

function pulled(ask: (method: string) => Promise<unknown>): AsyncIterable<Candidate> {
  return {
    [Symbol.asyncIterator]: () => ({ next: () => ask("pull") as Promise<IteratorResult<Candidate>> }),
  };
}

/** A schema that checks nothing, and gives that JSON Schema back to the forms and the API. */
function schemaDescribing({
  properties = {},
  required = [],
  ...rest
}: z.core.JSONSchema.BaseSchema): z.ZodObject {
  const shape = Object.entries(properties).map(([key, property]) => {
    const field = z.unknown().meta(Object(property));

    return [key, required.includes(key) ? field : field.optional()];
  });

  return z.object(Object.fromEntries(shape)).meta(rest);
}
