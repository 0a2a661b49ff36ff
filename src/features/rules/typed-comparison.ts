import { UserError } from "../../base/errors.ts";
import { FIELDS, type Trigger } from "../../db/shapes/trigger.ts";
import {
  type Condition,
  fieldType,
  type Operator,
  operatorsFor,
  type Value,
} from "../../engine/events/conditions.ts";
import { currenciesFor } from "../../language/index.ts";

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
  operator: operator as Operator,
  pattern: new RegExp(`^(?:${words})(?:(?<![a-z])|(?=\\s|$))\\s*`, "i"),
}));

const VERB = /^(?:is|are)(?:\s+|$)/i;
const NEGATION = /^(?:(?:(?:is|are|does|do) ?n[o'’]?t|not|lacks?|has no|have no)(?:\s+|$)|(?:!==?|<>|≠)\s*)/i;
const OR_BEYOND = /\s+or (?:(more|higher)|less|fewer|lower)\b/i;
const VALUE = /\s*(?:"([^"]*)"|[“„]([^“”]*)[“”]|«([^»]*)»|(.+?))\s*(?:,\s*or\s|,|\sor\s|$)/giy;

const QUOTED = /"[^"]*"|[“„][^“”]*[“”]|«[^»]*»/g;
const NO_VALUE = /^(?:null|nil|none|nothing|nobody|no one|empty|blank|unset|missing)$/i;
const ANY_VALUE = /^(?:set|present|exists?)$/i;

const IN_DAYS: Record<string, number> = { d: 1, day: 1, week: 7 };
const IN_MINUTES: Record<string, number> = { m: 1, min: 1, minute: 1, h: 60, hr: 60, hour: 60 };

export function fieldLabel(field: string): string {
  return field.replaceAll("_", " ");
}

export function splitField(trigger: Trigger, text: string): { field: string; rest: string } | undefined {
  for (const field of Object.keys(FIELDS[trigger])) {
    const names = [field.replaceAll("_", "[ _]"), ALIASES[field] ?? []].flat().join("|");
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
export function readComparison(trigger: Trigger, field: string, text: string): Condition {
  if (field !== "amount") return readPlain(trigger, field, text);

  const currencies = new Set<string>();
  const bare = text.replace(/\p{Sc}|(?<![a-z])[a-z]{3,8}(?![a-z])/giu, (sign) => {
    const codes = currenciesFor(sign);
    for (const code of codes) currencies.add(code);

    return codes.length > 0 ? "" : sign;
  });
  const test = readPlain(trigger, field, bare.trim());

  const [currency, another] = currencies;

  // A sign such as $ stands for any of the currencies that share it.
  return currency ? { all: [test, { currency: another ? { in: [...currencies] } : currency }] } : test;
}

function readPlain(trigger: Trigger, field: string, text: string): Condition {
  const type = fieldType(trigger, field);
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
  if (readsEmpty && ANY_VALUE.test(rest)) return { [field]: isNegated ? null : { ne: null } };

  if (!operatorsFor(type).includes(operator)) {
    const valid =
      type === "status"
        ? "is, is not"
        : operator === "contains"
          ? "is, is not, over, under, at least, at most"
          : "is, is not, contains";
    throw new UserError(`“${fieldLabel(field)}” cannot be compared in that way. It takes: ${valid}.`);
  }

  const readBare = (bare: string): Value =>
    readsEmpty && NO_VALUE.test(bare.trim()) ? null : type === "number" ? numberIn(field, bare) : bare;
  const values = type === "number" ? rest.split(/,\s|\sor\s/i).map(readBare) : valuesIn(rest, readBare);
  const [only, second] = values;
  if (only === undefined) throw new UserError(`Say what “${fieldLabel(field)}” is compared with.`);

  if (second === undefined && operator === "eq") return { [field]: isNegated ? { ne: only } : only };

  const tests = values.map((value) => ({ [field]: { [operator]: value } }));
  const test =
    operator === "eq" ? { [field]: { in: values } } : second === undefined ? { ...tests[0] } : { any: tests };

  return isNegated ? { not: test } : test;
}

/** What is in quotes is taken as it stands. */
function valuesIn(text: string, readBare: (bare: string) => Value): Value[] {
  return [...text.matchAll(VALUE)].map(
    ([, straight, curly, angled, bare = ""]) => straight ?? curly ?? angled ?? readBare(bare),
  );
}

function numberIn(field: string, text: string): Value {
  // A comma before three digits may part thousands or decimals, so it is not read.
  const [, digits, unit] = /^(-?\d+(?:\.\d+|,\d\d?)?)\s*(?:([a-z]+?)s?)?$/i.exec(text.trim()) ?? [];
  const units = field.includes("days") ? IN_DAYS : field.includes("minutes") ? IN_MINUTES : {};
  const factor = unit === undefined ? 1 : units[unit.toLowerCase()];

  if (digits === undefined || typeof factor !== "number") {
    throw new UserError(`“${fieldLabel(field)}” is compared with a plain number, as in “over 3”.`);
  }

  return Number(digits.replace(",", ".")) * factor;
}
