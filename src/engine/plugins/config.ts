import { eq } from "drizzle-orm";
import { z } from "zod";
import { blame, UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase, t, translate } from "../../base/text/t.ts";
import { pluginSettings, type Schedule } from "../../db/tables.ts";
import { checkHost } from "../../io/net/links.ts";
import type { Core } from "../core.ts";
import type { Scope } from "../scope.ts";
import { type Config, type ConfigChecks, checksFor } from "./checks.ts";
import { faultOf, isInstalled, PluginStopped } from "./installed.ts";
import type { JobType } from "./job-type.ts";

export type { Config };

const fieldSchema = z.object({
  type: z.string().optional(),
  title: z.string().optional(),
  description: z.string().optional(),
  enum: z.array(z.string()).optional(),
  /** What to show for a value, such as each of `enum`, which stays as it is in the stored config. */
  labels: z.record(z.string(), z.string()).optional(),
  examples: z.array(z.union([z.string(), z.number()])).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  maxLength: z.number().optional(),
  format: z.string().optional(),
  items: z.object({ format: z.string().optional() }).optional(),
  /** Left out of the walk through a new form, and offered in its preview. */
  advanced: z.boolean().optional(),
  default: z.unknown().optional(),
});

export type ConfigField = z.infer<typeof fieldSchema> & { key: string; title: string; required: boolean };

export function findJobType(core: Core, type: string): JobType {
  const found = core.jobTypes.find((jobType) => jobType.type === type);
  if (found) return found;

  const fault = faultOf(core, type);
  if (fault) throw new PluginStopped(fault);

  const available = core.jobTypes.map((jobType) => jobType.type).join(", ");
  throw new UserError(
    phrase('There is no job type "{type}". The available ones are: {available}.', { type, available }),
  );
}

/** None if its plugin is gone. */
export function jobTypeOf(core: Core, { jobType }: { jobType: string }): JobType | undefined {
  return core.jobTypes.find(({ type }) => type === jobType);
}

export function checkModel(core: Core, { needsModel }: JobType): void {
  if (needsModel && !core.hasModel) {
    throw new UserError(
      phrase(
        "That needs a model, and none is set up (OPENAI_API_KEY or OPENAI_BASE_URL). The weekly review and page watches work without one.",
      ),
      { field: "jobType" },
    );
  }
}

export function isBackground(core: Core, schedule: { jobType: string }): boolean {
  return Boolean(jobTypeOf(core, schedule)?.background);
}

/** Whether its times matter to nobody: it runs however late, and agendas leave it out. */
export function isPolling(core: Core, schedule: { jobType: string }): boolean {
  return isBackground(core, schedule) || Boolean(jobTypeOf(core, schedule)?.polls);
}

// A list of schedules asks for each one's, and it is slow to work out.
const jsonSchemas = new WeakMap<JobType["config"], z.core.JSONSchema.BaseSchema>();

/** Their titles and descriptions are in the current language. */
export function configFields(jobType: JobType): ConfigField[] {
  const schema = jsonSchemas.get(jobType.config) ?? z.toJSONSchema(jobType.config, { io: "input" });
  const { properties = {}, required = [] } = schema;
  jsonSchemas.set(jobType.config, schema);

  return Object.entries(properties).map(([key, property]) => {
    const field = fieldSchema.parse(property);
    const title = translate(field.title ?? key);
    const description = field.description && translate(field.description);

    return { ...field, key, title, description, required: required.includes(key) };
  });
}

/** A schedule's own settings, over those that its chat has set for the job type in /plugins. */
export function configInForce(
  scope: Scope,
  { jobType, config }: Pick<Schedule, "jobType" | "config">,
): Config {
  return { ...scope.rows(pluginSettings).first(eq(pluginSettings.plugin, jobType))?.config, ...config };
}

export function holdsTags({ key, type }: ConfigField): boolean {
  return type === "array" && (key === "tags" || key === "categories");
}

export function checksOf(jobType: JobType): ConfigChecks {
  return isInstalled(jobType) ? jobType.checks : checksFor(jobType.config);
}

/** Returns what to store: the keys that were set, so that the others keep following the plugin's defaults. */
export function checkConfig(scope: Scope, jobType: JobType, config: Config, isPartial = false): Config {
  const valid = Object.keys(jobType.config.shape);
  const unknown = Object.keys(config).find((key) => !valid.includes(key));

  if (unknown !== undefined) {
    const values = { type: jobType.type, unknown, valid: valid.join(", ") };
    throw new UserError(phrase('{type} has no setting "{unknown}". It has: {valid}.', values), {
      field: unknown,
    });
  }
  if (JSON.stringify(config).length > LIMITS.configLength) {
    throw new UserError(
      phrase("Those settings are longer than {most} characters. Shorten them.", {
        most: LIMITS.configLength,
      }),
    );
  }

  const sources = scope.core.sources.map(({ type }) => type);
  if (jobType.findsStories && "source" in config && !sources.includes(String(config.source))) {
    const values = { source: String(config.source), available: sources.join(", ") };
    throw new UserError(
      phrase('There is no source "{source}". The available ones are: {available}.', values),
      { field: "source" },
    );
  }

  const parsed = checksOf(jobType).parse(configInForce(scope, { jobType: jobType.type, config }), isPartial);
  for (const { key, format, items } of configFields(jobType)) {
    if ((items?.format ?? format) !== "uri" || !config[key]) continue;

    blame(key, () => [parsed[key]].flat().map(String).forEach(checkHost));
  }

  return Object.fromEntries(Object.keys(config).map((key) => [key, parsed[key]]));
}

export function formatValue(field: ConfigField | undefined, value: unknown): string {
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (Array.isArray(value)) {
    // A tag that is shown with a space would be typed back as two.
    const isTags = field && holdsTags(field);

    return value.map((item) => (isTags ? String(item).replaceAll(" ", "_") : item)).join(", ");
  }

  const text = String(value);
  if (field?.enum || field?.labels) return translate(field.labels?.[text] ?? text.replaceAll("_", " "));

  return field?.examples?.includes(text) ? translate(text) : text;
}

/** The values that a field takes, as in "This needs a whole number from 1 to 10". */
export function describeValues(field: ConfigField): string {
  const { type, minimum, maximum, maxLength } = field;
  const hasRange = minimum !== undefined && maximum !== undefined && maximum < Number.MAX_SAFE_INTEGER;
  const options = field.enum?.map((option) => formatValue(field, option)).join(", ");

  if (options) return t("one of: {options}", { options });
  if (type === "integer")
    return hasRange
      ? t("a whole number from {minimum} to {maximum}", { minimum, maximum })
      : t("a whole number");
  if (type === "number")
    return hasRange ? t("a number from {minimum} to {maximum}", { minimum, maximum }) : t("a number");
  if (type === "boolean") return t("yes or no");
  if (field.format === "uri") return t("an address that starts with https://");
  if (field.items?.format === "uri") return t("web addresses, with commas between");
  if (type === "array") return t("a shorter list, with commas between its items");

  return maxLength === undefined
    ? t("another value")
    : t("text of at most {maxLength} characters", { maxLength });
}
