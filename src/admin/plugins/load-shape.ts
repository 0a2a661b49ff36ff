import { z } from "zod";
import { WordedError, wordingOf } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { JobType } from "../../engine/plugins/job-type.ts";
import type { Source } from "../../engine/plugins/source.ts";

export interface Provided {
  jobTypes: JobType[];
  sources: Source[];
}

type Named = Pick<JobType, "type" | "title" | "description">;

/** What a plugin provides, without its code. */
export interface Description {
  jobTypes: (Omit<JobType, "config" | "run" | "onButton" | "nameFor"> & {
    jsonSchema: z.core.JSONSchema.BaseSchema;
    givesNames: boolean;
  })[];
  sources: (Named & { testsUrl: boolean; testsPage: boolean })[];
}

function method<T>(): z.ZodType<T> {
  return z.custom<T>((value) => typeof value === "function", "must be a function");
}

const named = z.looseObject({
  type: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,23}$/, "must be up to 24 of a-z, 0-9 and _, starting with a letter"),
  title: z.string().trim().min(1).max(64),
  description: z.string().trim().min(1).max(500),
});

const jobTypeSchema = named.extend({
  words: z.array(z.string().trim().min(1)).default([]),
  config: z.custom<z.ZodObject>((value) => value instanceof z.ZodObject, "must be a z.object()"),
  wordingKeys: z.array(z.string()).optional(),
  usualMinutes: z.int().min(1).optional(),
  shortestMinutes: z.int().min(1).optional(),
  needsModel: z.boolean().optional(),
  tellsFailures: z.boolean().optional(),
  nameFor: method<JobType["nameFor"]>().optional(),
  run: method<JobType["run"]>(),
  onButton: method<JobType["onButton"]>().optional(),
  discover: method().optional(),
});

const sourceSchema = named.extend({
  matchesUrl: method<Source["matchesUrl"]>().optional(),
  matchesPage: method<Source["matchesPage"]>().optional(),
  read: method<Source["read"]>(),
});

export function typesOf({ jobTypes, sources }: Provided): string[] {
  return [...jobTypes, ...sources].map(({ type }) => type);
}

/** Throws at the first fault, as half of a plugin may not work without the rest. */
export function checkPlugins(returned: unknown): Provided {
  const provided: Provided = { jobTypes: [], sources: [] };

  for (const plugin of [returned].flat()) {
    if (typeof plugin !== "object" || plugin === null) {
      throw new WordedError(
        phrase("Its default export must return a job type, a discovery or a source, or a list of them."),
      );
    }

    if ("read" in plugin) provided.sources.push(parse(sourceSchema, plugin, "source"));
    else provided.jobTypes.push(parse(jobTypeSchema, plugin, "jobType"));
  }

  if (typesOf(provided).length === 0)
    throw new WordedError(phrase("Its default export returned an empty list."));

  return provided;
}

export function describe({ jobTypes, sources }: Provided): Description {
  return {
    jobTypes: jobTypes.map(({ type, title, description, words, config, ...rest }) => ({
      type,
      title,
      description,
      words,
      wordingKeys: rest.wordingKeys ?? [],
      findsStories: Boolean(rest.findsStories),
      background: Boolean(rest.background),
      polls: Boolean(rest.polls),
      usualMinutes: rest.usualMinutes ?? 0,
      shortestMinutes: rest.shortestMinutes ?? 0,
      needsModel: Boolean(rest.needsModel),
      tellsFailures: Boolean(rest.tellsFailures),
      givesNames: rest.nameFor !== undefined,
      jsonSchema: asForm(type, () => z.toJSONSchema(config, { io: "input" })),
    })),

    sources: sources.map(({ type, title, description, matchesUrl, matchesPage }) => ({
      type,
      title,
      description,
      testsUrl: matchesUrl !== undefined,
      testsPage: matchesPage !== undefined,
    })),
  };
}

/** Words the failure of a step from a job type's config to its form. */
export function asForm<Result>(type: string, step: () => Result): Result {
  try {
    return step();
  } catch (cause) {
    const detail =
      cause instanceof z.ZodError ? phrase("a field is of a kind that forms lack") : wordingOf(cause);

    throw new WordedError(
      phrase('The config of "{type}" cannot become a form: {detail}.', { type, detail }),
      {
        cause,
      },
    );
  }
}

function parse<T>(schema: z.ZodType<T>, plugin: object, kind: "source" | "jobType"): T {
  const result = schema.safeParse(plugin);
  if (result.success) return result.data;

  const faults = result.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new WordedError(
    phrase("It is not a valid {kind, select, source {source} other {job type}} ({faults}).", {
      kind,
      faults: faults.join("; "),
    }),
  );
}
