import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { type ConfigField, describeValues, holdsTags } from "../../engine/plugins/config.ts";
import type { JobType } from "../../engine/plugins/job-type.ts";
import { typedAddresses, typedOneAddress, typedTags, typedWords } from "./typed-lists.ts";

const POLITENESS = /(?:,? (?:please|thanks|thank you))?[.!]?$/i;

function minutesIn(text: string): number {
  const [, amount, hours] = /^(\d+(?:\.\d+)?) ?(?:m|mins?|minutes?|(h|hrs?|hours?))?\.?$/i.exec(text) ?? [];

  return Number(amount) * (hours ? 60 : 1);
}

export function checkValue(jobType: JobType, field: ConfigField, value: unknown): unknown {
  const schema = jobType.config.shape[field.key];
  if (schema && z.safeParse(schema, value).success) return value;

  throw new UserError(`“${field.title}” needs ${describeValues(field)}. Try again, or /cancel.`);
}

/** What someone types for a setting, as a value of that setting's type. */
export function typedValue(field: ConfigField, text: string): unknown {
  if (field.enum) return text.toLowerCase().replaceAll(" ", "_");

  if (field.format === "uri") return typedOneAddress(text);
  if (field.items?.format === "uri") return typedAddresses(text);
  if (holdsTags(field)) return typedTags(text);

  switch (field.type) {
    case "integer":
    case "number": {
      if (field.key.endsWith("Minutes")) return minutesIn(text);

      // "3 days" is how people answer a question about days.
      const number = /^-?\d+(\.\d+)?(?= ?(days?|notes?|items?|stories)?\.?$)/i.exec(text)?.[0];

      return Number(number);
    }
    case "boolean":
      return z.stringbool().safeParse(text.replace(POLITENESS, "")).data ?? text;
    case "array":
      return typedWords(text);
    default:
      return text;
  }
}
