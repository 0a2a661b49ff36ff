import { isDeepStrictEqual } from "node:util";
import { and, eq, isNull } from "drizzle-orm";
import { normalTag } from "../../base/text/tags.ts";
import { folded } from "../../base/text/words.ts";
import { type Schedule, schedules } from "../../db/tables.ts";
import { isAskedAgain } from "../../engine/identity.ts";
import {
  type Config,
  type ConfigField,
  configFields,
  configInForce,
  findJobType,
  holdsTags,
} from "../../engine/plugins/config.ts";
import type { Scope } from "../../engine/scope.ts";

type Work = Pick<Schedule, "jobType" | "config">;
type Request = Work & Pick<Schedule, "timing" | "timezone"> & { name: string | undefined };

/**
 * The schedule that the request asks for a second time. One that is on comes before one that is off.
 * A request that names no time fits `anyTime`.
 */
export function findTwin(scope: Scope, request: Request, anyTime = false): Schedule | undefined {
  const wording = Object.entries(wordingSettings(scope, request));

  // A wording setting, such as a tone, must match, or be new to a schedule that is on, so that it replaces nothing.
  const fitsWording = ({ config, enabled }: Schedule): boolean =>
    wording.every(([key, value]) => isDeepStrictEqual(config[key], value) || (enabled && !(key in config)));

  const twins = scope
    .rows(schedules)
    .all(and(eq(schedules.jobType, request.jobType), isNull(schedules.deletedAt)))
    .filter(
      (other) =>
        fitsWording(other) &&
        doSameWork(scope, other, request) &&
        isAskedAgain(scope, other, anyTime ? { ...request, timing: other.timing } : request),
    );

  return twins.find(({ enabled }) => enabled) ?? twins[0];
}

/** The settings that only shape the wording. */
export function wordingSettings(scope: Scope, { jobType, config }: Work): Config {
  const { wordingKeys = [] } = findJobType(scope.core, jobType);

  return Object.fromEntries(Object.entries(config).filter(([key]) => wordingKeys.includes(key)));
}

/** The same job with the same settings, but for its wording. */
export function doSameWork(scope: Scope, one: Work, other: Work): boolean {
  if (one.jobType !== other.jobType) return false;

  const jobType = findJobType(scope.core, one.jobType);
  const [first, second] = [configInForce(scope, one), configInForce(scope, other)];

  return configFields(jobType).every((field) => {
    const { key } = field;
    const valueIn = (config: Config): unknown => comparable(field, config[key] ?? field.default);

    return jobType.wordingKeys?.includes(key) || isDeepStrictEqual(valueIn(first), valueIn(second));
  });
}

/** Ignores case and order, but only in the lists where they are known not to matter. */
function comparable(field: ConfigField, value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  if (holdsTags(field)) return new Set(value.map(String).map(normalTag));
  if (field.key === "include" || field.key === "exclude") return new Set(value.map(String).map(folded));

  return field.items?.format === "uri" ? new Set(value) : value;
}
