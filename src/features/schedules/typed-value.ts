import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase, translate } from "../../base/text/t.ts";
import { type ConfigField, describeValues, holdsTags } from "../../engine/plugins/config.ts";
import type { JobType } from "../../engine/plugins/job-type.ts";
import { typedMinutes, typedNumber, typedTags, typedWords, typedYesOrNo } from "../../language/index.ts";
import { typedAddresses, typedOneAddress } from "./typed-lists.ts";

export function checkValue(jobType: JobType, field: ConfigField, value: unknown): unknown {
  const schema = jobType.config.shape[field.key];
  if (schema && z.safeParse(schema, value).success) return value;

  throw new UserError(
    phrase("“{setting}” needs {values}. Try again, or /cancel.", {
      setting: translate(field.title),
      values: describeValues(field),
    }),
  );
}

/** What someone types for a setting, as a value of that setting's type. */
export function typedValue(field: ConfigField, text: string): unknown {
  if (field.enum) return text.toLowerCase().replaceAll(" ", "_");

  if (field.format === "uri") return typedOneAddress(text);
  if (field.items?.format === "uri") return typedAddresses(text);
  if (holdsTags(field)) return typedTags(text);

  switch (field.type) {
    case "integer":
    case "number":
      return field.key.endsWith("Minutes") ? typedMinutes(text) : typedNumber(text);
    case "boolean":
      return typedYesOrNo(text) ?? text;
    case "array":
      return typedWords(text);
    default:
      return text;
  }
}
