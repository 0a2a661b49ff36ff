import { z } from "zod";
import type { Core } from "../../../engine/core.ts";
import { configFields } from "../../../engine/plugins/config.ts";
import type { JobType } from "../../../engine/plugins/job-type.ts";
import { sieveSchema } from "../../../engine/plugins/sieve.ts";
import type { Scope } from "../../../engine/scope.ts";
import { hintsAtJob, leansToJob } from "../../../language/index.ts";
import { tellingWords, wordsSharedWith } from "../../../language/mentions.ts";
import { repeats } from "../../../language/time/parts.ts";
import { partsOf, type Said, timesIn } from "../checks/heard.ts";

type Schema = z.core.JSONSchema.JSONSchema;

const isShared = ({ findsStories }: JobType, key: string): boolean =>
  findsStories === true && key in sieveSchema.shape;

const isNeeded = ({ config }: JobType, key: string): boolean =>
  z.toJSONSchema(config, { io: "input" }).required?.includes(key) === true;

/** One line for each job type, with the settings that are its own. */
export function describeJobTypes(core: Core): string[] {
  return core.jobTypes.map((jobType) => {
    const own = configFields(jobType).filter(({ key }) => !isShared(jobType, key));
    const keys = own.map(({ key }) => key).join(", ");

    return `${jobType.type}${jobType.findsStories ? "*" : ""}: ${jobType.description}${keys && ` (${keys})`}`;
  });
}

/** Every job type's settings in one object, since some servers send only the properties that are listed. */
export function jobProperties(core: Core): { jobType: Schema; config: Schema } {
  const settings = core.jobTypes.flatMap((jobType) =>
    Object.entries(z.toJSONSchema(jobType.config, { io: "input" }).properties ?? {}).map(([key, setting]) => {
      const { description, ...schema } = setting as Schema;
      const isPlain = isShared(jobType, key) || schema.enum || /url/i.test(key);

      return {
        jobType,
        key,
        shared: isShared(jobType, key),
        schema: isPlain ? schema : { ...schema, description },
      };
    }),
  );

  const properties: Record<string, Schema> = {};
  for (const { jobType, key, shared, schema } of settings.toSorted(
    (a, b) => Number(a.shared) - Number(b.shared),
  )) {
    const known = properties[key];
    const isSame = known?.type === schema.type && String(known?.enum) === String(schema.enum);

    if (!known) properties[key] = schema;
    else if (!isSame && !(shared && known.anyOf))
      properties[key] = { anyOf: [...(known.anyOf ?? [known]), schema] };
    // Two types may mean different things by one key, and one that cannot do without it has its say.
    else if (known.description && schema.description && isNeeded(jobType, key))
      known.description += ` For jobType ${jobType.type}: ${schema.description}`;
  }

  return {
    jobType: { type: "string", enum: core.jobTypes.map(({ type }) => type) },
    config: { type: "object", properties },
  };
}

/** The job type that the message has the most words for. */
export function jobNamed({ core }: Scope, text: string): JobType | undefined {
  const shared = wordsSharedWith(text);
  // A type such as "review" is an everyday word, so it counts only where the job lists no words, or finds stories.
  const namesOf = ({ words = [], type, findsStories }: JobType): string[] =>
    words.length > 0 && !findsStories ? words : [...words, type.split("_")[0] ?? ""];
  const fitOf = (jobType: JobType): number =>
    Math.max(
      0,
      ...namesOf(jobType).map((name) =>
        shared(name).length >= tellingWords(name).length ? shared(name).length : 0,
      ),
    );
  const [best, next] = core.jobTypes.toSorted((one, other) => fitOf(other) - fitOf(one));

  return best && fitOf(best) > (next ? fitOf(next) : 0) ? best : undefined;
}

/** A watch or a standing question, which people ask for without naming it. */
export function jobDescribed(scope: Scope, { text, clauses }: Said): JobType | undefined {
  const isRepeat = timesIn(clauses ?? []).some((time) => repeats(partsOf([time]) ?? {}));
  const type = clauses && leansToJob(text, isRepeat);

  return type && !jobNamed(scope, text) ? scope.core.jobTypes.find((job) => job.type === type) : undefined;
}

/** Whether the text names a job type, or has a word such as "news" that several could answer. */
export const speaksOfJob = (scope: Scope, text: string): boolean =>
  hintsAtJob(text) || jobNamed(scope, text) !== undefined;
