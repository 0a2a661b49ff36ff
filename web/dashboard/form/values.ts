import { inEnglish } from "../../../src/base/text/t.ts";
import type { Schedule } from "../../../src/db/tables.ts";
import { type ConfigField, configFields, formatValue } from "../../../src/engine/plugins/config.ts";
import type { JobType } from "../../../src/engine/plugins/job-type.ts";
import { type Scope, timeContext } from "../../../src/engine/scope.ts";
import { editableTiming } from "../../../src/language/editable.ts";
import { zoneLabel } from "../../../src/time/zones.ts";
import type { Typed } from "../typed.ts";

export interface Subject {
  jobType: JobType;
  stored: Schedule | undefined;
  /** The schedule that was being edited is gone, so the form is now for a new one. */
  wasDeleted?: boolean;
}

interface Problem {
  text: string;
  /** The readings to pick from, when the field could mean several things. */
  choices?: string[];
}

/** By the name of the field. `form` is for what is no field's fault. */
export type Problems = Record<string, Problem>;

export const inputName = ({ key }: ConfigField): string => `config.${key}`;
export const choiceName = (name: string): string => `choice.${name}`;
/** Holds the text that a choice was offered for. If that text is edited, the choice no longer counts. */
export const askedName = (name: string): string => `asked.${name}`;

/** The form carries what each field first held, so that saving changes only what was edited. */
export const firstName = (name: string): string => `first.${name}`;

/** False for the fields that the form fills in by itself. */
export const isTypedByHand = (name: string): boolean => !/^(?:press$|(?:choice|asked|first)\.)/.test(name);

/** The plugin's settings. Its schema cannot know which sources are installed. */
export function settingsFields({ core }: Scope, jobType: JobType): ConfigField[] {
  const labels = Object.fromEntries(core.sources.map(({ type, title }) => [type, title]));

  return configFields(jobType).map((field) =>
    jobType.findsStories && field.key === "source" ? { ...field, enum: Object.keys(labels), labels } : field,
  );
}

export function storedValues(scope: Scope, { jobType, stored }: Subject): Typed {
  if (!stored) return {};

  const settings = configFields(jobType)
    .filter(({ key }) => key in stored.config)
    .map((field): [string, string] => [inputName(field), textOf(field, stored.config[field.key])]);
  const values: [string, string][] = [
    ["name", stored.name],
    ["when", editableTiming(stored.timing, timeContext(scope, stored))],
    ["zone", zoneLabel(stored.timezone ?? "")],
    ...settings,
  ];

  return Object.fromEntries([...values, ...values.map(([name, text]) => [firstName(name), text])]);
}

/** The form reads this text back, so it is English in every language. */
export function textOf(field: ConfigField, value: unknown): string {
  if (field.items?.format === "uri" && Array.isArray(value)) return value.join("\n");

  return field.enum ? String(value) : inEnglish(() => formatValue(field, value));
}
