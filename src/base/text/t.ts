import { AsyncLocalStorage } from "node:async_hooks";
import { IntlMessageFormat } from "intl-messageformat";
import { type Part, type Rich, rich } from "./rich.ts";

export interface Language {
  /** A BCP 47 tag, for plurals and for `Intl`. */
  tag: string;
  /** Translations, by their English. One that is missing shows in English. */
  messages: Record<string, string>;
}

/** A message that is worded later, in the language of whoever reads it. It survives JSON. */
export interface Phrase {
  /** The English message, which is also the key of its translations. */
  code: string;
  values?: Values | undefined;
}

/** A plain string shows as it is: it comes from outside, or was stored before there were phrases. */
export type Wording = Phrase | string;

export type Values = Record<string, Wording | number | boolean>;

/** Only a message that is written out at the call can be extracted for translators. */
type Literal<Text extends string> = string extends Text ? never : Text;

export const ENGLISH: Language = { tag: "en-GB", messages: {} };

const current = new AsyncLocalStorage<Language>();
const formats = new WeakMap<Language, Map<string, IntlMessageFormat>>();

export function language(): Language {
  return current.getStore() ?? ENGLISH;
}

/** Whatever `work` words, at once or after an `await`, is in that language. */
export function inLanguage<Result>(chosen: Language, work: () => Result): Result {
  return chosen === language() ? work() : current.run(chosen, work);
}

/** For the command line, the API and the model. */
export function inEnglish<Result>(work: () => Result): Result {
  return inLanguage(ENGLISH, work);
}

/** Words an ICU message now. Never call it while a module loads, when no chat's language is known. */
export function t<Text extends string>(message: Literal<Text>, values?: Values): string {
  return word({ code: message, values });
}

/** As `t`, with values that are formatted text. */
t.rich = <Text extends string>(
  message: Literal<Text>,
  values: Record<string, Part | number | boolean>,
): Rich => rich(...t.parts<Text, Part>(message, values));

/** As `t`, with values of any type, such as HTML, left whole between the pieces of text. */
t.parts = <Text extends string, Value>(
  message: Literal<Text>,
  values: Record<string, Value | string | number | boolean>,
): (Value | string)[] => [formatOf(message).format(values)].flat() as (Value | string)[];

export function phrase<Text extends string>(message: Literal<Text>, values?: Values): Phrase {
  return values ? { code: message, values } : { code: message };
}

export function word(wording: Wording): string {
  if (typeof wording === "string") return wording;

  const values = Object.entries(wording.values ?? {}).map(([name, value]) => [
    name,
    typeof value === "object" ? word(value) : String(value),
  ]);
  return formatOf(wording.code).format(Object.fromEntries(values)) as string;
}

/** Whether it is that phrase, with any values. */
export function isSamePhrase(wording: Wording | null, { code }: Phrase): boolean {
  return (typeof wording === "string" ? wording : wording?.code) === code;
}

/** Changes the outside text in a wording, as to redact or shorten it, and leaves the message whole. */
export function mapText(wording: Wording, change: (text: string) => string): Wording {
  if (typeof wording === "string") return change(wording);
  if (!wording.values) return wording;

  const values = Object.entries(wording.values).map(([name, value]) => [
    name,
    typeof value === "number" || typeof value === "boolean" ? value : mapText(value, change),
  ]);
  return { code: wording.code, values: Object.fromEntries(values) };
}

/** Marks fixed text that must stay a string, such as a title in a zod schema. `translate` words it. */
export function translatable<Text extends string>(text: Literal<Text>): string {
  return text;
}

export function translate(text: string): string {
  const { messages } = language();

  return (Object.hasOwn(messages, text) && messages[text]) || text;
}

/** "a, b and c", or with "or". */
export function listOf(items: string[], joiner: "and" | "or" = "and"): string {
  const type = joiner === "and" ? "conjunction" : "disjunction";

  return new Intl.ListFormat(language().tag, { type }).format(items);
}

function formatOf(code: string): IntlMessageFormat {
  const chosen = language();
  const known = formats.get(chosen) ?? new Map<string, IntlMessageFormat>();
  // With tags on, "<b>" in a message would be read as markup.
  const format =
    known.get(code) ?? new IntlMessageFormat(translate(code), chosen.tag, {}, { ignoreTag: true });

  formats.set(chosen, known.set(code, format));
  return format;
}
