import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { currenciesFor } from "./currencies.ts";
import { readMinutes } from "./lengths.ts";

/** Something that a rule's condition can test. */
export interface Field {
  name: string;
  type: string;
  operators: string[];
}

export type Tests = Record<string, unknown>;
type Value = string | number | null;

const MORE = "over|above|(?:more|greater|higher|longer) than";
const LESS = "under|below|(?:less|fewer|lower|shorter) than";

/** How people name a field, beside its own name. */
const ALIASES: Record<string, string> = {
  task_title: "title",
  note_title: "title",
  words: "word|text",
  client: "project",
  tags: "tag|tagged",
  url: "link|address",
  merchant: "shop",
  estimate_minutes: "estimate",
  steps_left: "steps",
  days_before: `due in|due(?= (?:within|in)\\b)`,
  days_overdue: "overdue(?: by| for|[ _]days)?",
  waiting_days: `days[ _]waiting|waiting for(?= (?:${MORE}|${LESS}|at least|at most|\\d))|waiting(?![ _]for\\b)`,
};

const COMPARISONS = Object.entries({
  gte: ">=|≥|at least",
  lte: "<=|≤|at most|up to|within",
  gt: `>|${MORE}`,
  lt: `<|${LESS}`,
  contains: "contains?|has|have|includes?|mentions?",
  eq: "={1,3}|:|equals?|exactly|one of",
}).map(([operator, words]) => ({
  operator,
  pattern: new RegExp(`^(?:${words})(?:(?<![a-z])|(?=\\s|$))\\s*`, "i"),
}));

const VERB = /^(?:is|are)(?:\s+|$)/i;
const NEGATION = /^(?:(?:(?:is|are|does|do) ?n[o'’]?t|not|lacks?|has no|have no)(?:\s+|$)|(?:!==?|<>|≠)\s*)/i;
const OR_BEYOND = /\s+or (?:(more|higher)|less|fewer|lower)\b/i;
const VALUE = /\s*(?:"([^"]*)"|[“„]([^“”]*)[“”]|«([^»]*)»|(.+?))\s*(?:,\s*or\s|,|\sor\s|$)/giy;

const QUOTED = /"[^"]*"|[“„][^“”]*[“”]|«[^»]*»/g;
const NO_VALUE = /^(?:null|nil|none|nothing|nobody|no one|empty|blank|unset|missing)$/i;
const ANY_VALUE = /^(?:set|present|exists?)$/i;

/** A field's name as it is typed. */
export function spelt({ name }: Field): string {
  return name.replaceAll("_", " ");
}

export function splitField(fields: Field[], text: string): { field: Field; rest: string } | undefined {
  for (const field of fields) {
    const names = [field.name.replaceAll("_", "[ _]"), ALIASES[field.name] ?? []].flat().join("|");
    const found = new RegExp(`^(?:the )?(?:${names})(?![\\p{L}\\d_])\\s*`, "iu").exec(text);

    if (found) return { field, rest: text.slice(found[0].length) };
  }

  return undefined;
}

export function hasComparison(text: string): boolean {
  return text
    .replace(QUOTED, "quoted")
    .split(/\s+|(?=[<>=])/)
    .map((_, index, words) => words.slice(index).join(" "))
    .some((rest) =>
      [VERB, NEGATION, ...COMPARISONS.map(({ pattern }) => pattern)].some((each) => each.test(rest)),
    );
}

/** Reads what follows a field's name, such as “is not low” or “over 3 days”. */
export function readComparison(field: Field, text: string): Tests {
  if (field.name !== "amount") return readPlain(field, text);

  const currencies = new Set<string>();
  const bare = text.replace(/\p{Sc}|(?<![a-z])[a-z]{3,8}(?![a-z])/giu, (sign) => {
    const codes = currenciesFor(sign);
    for (const code of codes) currencies.add(code);

    return codes.length > 0 ? "" : sign;
  });
  const test = readPlain(field, bare.trim());

  const [currency, another] = currencies;

  // A sign such as $ stands for any of the currencies that share it.
  return currency ? { all: [test, { currency: another ? { in: [...currencies] } : currency }] } : test;
}

function readPlain(field: Field, text: string): Tests {
  const { name, type, operators } = field;
  const isNegated = NEGATION.test(text);
  const afterVerb = text.replace(isNegated ? NEGATION : VERB, "");

  const named = COMPARISONS.find(({ pattern }) => pattern.test(afterVerb));
  const beyond = type === "number" || type === "priority" ? OR_BEYOND.exec(afterVerb) : null;
  const rest = afterVerb.replace(named?.pattern ?? "", "").replace(beyond?.[0] ?? "", "");

  // “Include” is how a test for whole words is shown, so it must read back as one.
  const isWhole = type === "words" && /^includes?\b/i.test(afterVerb);
  const operator = beyond ? (beyond[1] ? "gte" : "lte") : isWhole ? "eq" : (named?.operator ?? "eq");

  // In “words include nothing”, that is a word to look for.
  const readsEmpty = operator === "eq" && type !== "words";
  if (readsEmpty && ANY_VALUE.test(rest)) return { [name]: isNegated ? null : { ne: null } };

  if (!operators.includes(operator)) throw notComparable(field, operator);

  const readBare = (bare: string): Value =>
    readsEmpty && NO_VALUE.test(bare.trim()) ? null : type === "number" ? numberIn(field, bare) : bare;
  const values = type === "number" ? rest.split(/,\s|\sor\s/i).map(readBare) : valuesIn(rest, readBare);
  const [only, second] = values;
  if (only === undefined)
    throw new UserError(phrase("Say what “{field}” is compared with.", { field: spelt(field) }));

  if (second === undefined && operator === "eq") return { [name]: isNegated ? { ne: only } : only };

  const tests = values.map((value) => ({ [name]: { [operator]: value } }));
  const test =
    operator === "eq" ? { [name]: { in: values } } : second === undefined ? { ...tests[0] } : { any: tests };

  return isNegated ? { not: test } : test;
}

function notComparable(field: Field, operator: string): UserError {
  const forOthers =
    operator === "contains" ? "is, is not, over, under, at least, at most" : "is, is not, contains";

  return new UserError(
    phrase("“{field}” cannot be compared in that way. It takes: {words}.", {
      field: spelt(field),
      words: field.type === "status" ? "is, is not" : forOthers,
    }),
  );
}

/** What is in quotes is taken as it stands. */
function valuesIn(text: string, readBare: (bare: string) => Value): Value[] {
  return [...text.matchAll(VALUE)].map(
    ([, straight, curly, angled, bare = ""]) => straight ?? curly ?? angled ?? readBare(bare),
  );
}

function numberIn(field: Field, text: string): Value {
  // A comma before three digits may part thousands or decimals, so it is not read.
  const [, digits, unit] = /^(-?\d+(?:\.\d+|,\d\d?)?)\s*([a-z]+)?$/i.exec(text.trim()) ?? [];
  const number = Number(digits?.replace(",", "."));
  const one = unit ? readMinutes(`1 ${unit}`) : null;

  // An estimate counts working days, so it is not compared with days.
  if (digits && !unit) return number;
  if (digits && one && field.name.includes("days") && one >= 1440) return (number * one) / 1440;
  if (digits && one && field.name.includes("minutes") && one < 1440) return number * one;

  throw new UserError(
    phrase("“{field}” is compared with a plain number, as in “over 3”.", { field: spelt(field) }),
  );
}
