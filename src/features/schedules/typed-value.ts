import { UserError } from "../../base/errors.ts";
import { phrase, translate } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type ConfigField, checksOf, describeValues, holdsTags } from "../../engine/plugins/config.ts";
import type { JobType } from "../../engine/plugins/job-type.ts";
import { notAnAddress, typedAddress } from "../../io/net/links.ts";
import {
  addressesIn,
  readLimit,
  typedMinutes,
  typedNumber,
  typedTags,
  typedWords,
  typedYesOrNo,
} from "../../language/index.ts";

export function checkValue(jobType: JobType, field: ConfigField, value: unknown): unknown {
  if (!checksOf(jobType).issueWith(field.key, value)) return value;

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
      if (field.key.endsWith("Minutes")) return typedMinutes(text);

      // A limit may be typed as a price, such as €49,99.
      return field.type === "number" && Number.isNaN(typedNumber(text))
        ? (readLimit(text)?.limit ?? Number.NaN)
        : typedNumber(text);
    case "boolean":
      return typedYesOrNo(text) ?? text;
    case "array":
      return typedWords(text);
    default:
      return text;
  }
}

/** Addresses with spaces, commas or line breaks between. A bad one is refused with its line. */
export function typedAddresses(text: string): string[] {
  const lines = text.trim().split(/\r?\n/);

  const addresses = lines.flatMap((line, index) =>
    addressesIn(line).map((word) => {
      try {
        return typedAddress(word);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        if (lines.length === 1) throw notAnAddress(word);

        const values = { line: index + 1, word: oneLine(word, 80) };
        throw new UserError(
          phrase(
            "Line {line} has “{word}”, which is not a web address. Write it like example.com/feed.",
            values,
          ),
        );
      }
    }),
  );

  return [...new Set(addresses)];
}

export function typedOneAddress(text: string): string {
  const [address, second] = typedAddresses(text);
  if (second) throw new UserError(phrase("That is more than one address. This setting takes one."));
  if (!address) throw notAnAddress(text);

  return address;
}
