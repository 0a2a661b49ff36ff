// "30 tablets left", "got 60 more", "2 per dose".
import type { StockChange, StockWords } from "../../stock.ts";

const LONGEST = 120;
const MOST_PILLS = 4;

const PILLS = "tablet|tab|pill|capsule|caplet";
const UNITS =
  `${PILLS}|dose|unit|patch|sachet|puff|pen|vial|ampoule|injection|shot|syringe|needle|drop|strip|lozenge|gummy|` +
  "suppository|scoop|tin|can|pouch|bag|bottle|pad|pod|filter|lens";
const NUMBERS: Record<string, number> = {
  ...Object.fromEntries(
    "no one two three four five six seven eight nine ten".split(" ").map((word, at) => [word, at]),
  ),
  none: 0,
  half: 0.5,
};

const pluralOf = (unit: string): string =>
  unit
    .replace(/y$/, "ie")
    .replace(/(ch|s)$/, "$1e")
    .concat("s");
const FORMS = [...UNITS.split("|").map((unit) => [unit, pluralOf(unit)]), ["ml", "ml"]];
const formsOfUnit = (word = ""): string[] | undefined =>
  FORMS.find((forms) => forms.includes(word.toLowerCase()));

const UNIT = `(?:${FORMS.flat().join("|")})`;
const N = String.raw`(?:\d{1,3}(?:,\d{3})+|\d+(?:[.,]\d{1,2})?|${Object.keys(NUMBERS).join("|")})`;
const HAVE =
  "(?:(?:i|we|he|she|they)(?:['’]?ve)?(?: only| still| now)?(?: have| has)?(?: got)? |there(?:['’]s| is| are) |have |got )?(?:only |just |about )?";
// "30 insulin pens", "30 tablets of metformin", "30 metformin".
const THINGS = String.raw`(?: ?(?<things>\p{L}[\p{L}\d'’ -]{0,50}?))??`;
const FOR = "(?: (?:of|for|to|in|on) (?<after>.+?))?";
const PER_DOSE = `(?:(?:i|we|he|she|it) (?:takes?|uses?|gets?) )?(?<perDose>${N})(?: a)?(?: ?(?<doseUnit>${UNIT}))? (?:(?:per|a|each|every) dose|each time|at a time|per time)`;
const AND_DOSE = `(?:(?:,| and|, and|;)? ${PER_DOSE})?`;
const BEFORE = "(?:(?<before>.+?)(?:[:,]| -| has| have) )??";
const GOT = "(?:(?:i|we)(?:['’]?ve| have)? )?(?:just )?(?:got|bought|picked up|collected|received|added)";
const REFILLED = "(?:(?:i|we) )?(?:just )?(?:refilled|refill|restocked|topped up|got a refill)";
const WHO = String.raw` (?:do|have|does|has) \p{L}+`;
const HOW_MANY = `(?:(?:${WHO})?(?: have| got| are| is)?(?: there)? left|${WHO} (?:have|got))`;

const form = (pattern: string): RegExp => new RegExp(`^${pattern}[.!?]*$`, "iu");

const CHANGES = [
  `(?:warn|tell|remind|alert) me (?:when|at) (?:theres |${HAVE})(?:only )?(?<warnAt>${N})${THINGS}(?: are| is)? (?:left|remaining)${FOR}`,
  `${BEFORE}${HAVE}(?<left>${N})${THINGS} (?:left|remaining|in stock)${FOR}${AND_DOSE}`,
  `(?<before>.+?) ${HAVE}(?<left>${N})${THINGS} (?:left|remaining)${AND_DOSE}`,
  `${BEFORE}${GOT} (?<added>${N})${THINGS} more(?: (?!of |for |to )(?<more>.+?))??${FOR}`,
  `${BEFORE}${GOT} another (?<added>${N})${THINGS}${FOR}`,
  `${BEFORE}${REFILLED}(?: (?<more>.+?))??(?::|,| with| of| by)? (?<added>${N})${THINGS}${FOR}`,
  `${BEFORE}(?:${GOT} |\\+ ?)(?<added>${N}) ?(?<things>${UNIT})${FOR}`,
  `${GOT} (?<added>${N})(?= \\p{L})${THINGS}`,
  `${GOT} (?<more>.+?)[,:]? (?<added>${N}) ?(?<things>${UNIT})`,
  `(?:(?:i|we)(?:['’]?ve| have)? )?(?:ran|run) (?<out>out) of${THINGS}`,
  `(?:i|we|he|she) takes? (?<perDose>${N})${THINGS} (?:each time|at a time|per dose)`,
  `\\+ ?(?<added>${N})`,
  `${BEFORE}${PER_DOSE}${FOR}`,
  `(?<stops>stop counting|stop tracking(?: the)? stock(?: of)?)(?: (?<things>.+?))??${FOR}`,
].map(form);
const QUESTIONS = [
  `how (?:many|much)${THINGS}${HOW_MANY}${FOR}`,
  `when (?:do|will|does) (?:i |we )?${THINGS} ?run out${FOR}`,
].map(form);

/** Time, money and what is still to do are left too. */
const NO_STOCK =
  /^(?:(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|night|week|month|year|time|task|step|thing|item|euro|dollar|pound|buck)s?|[hm]|percent|one)$/i;

function numberOf(word: string | undefined): number | undefined {
  return word
    ? (NUMBERS[word.toLowerCase()] ?? Number(word.replace(/,(?=\d{3})/g, "").replace(",", ".")))
    : undefined;
}

function changeIn(
  { left, added, perDose, stops, out, warnAt }: Record<string, string>,
  unit: string | undefined,
): StockChange {
  return stops
    ? { stops: true }
    : {
        left: out ? 0 : numberOf(left),
        added: numberOf(added),
        perDose: numberOf(perDose),
        warnAt: numberOf(warnAt),
        unit,
      };
}

export function readStock(text: string): StockWords | null {
  const find = (forms: RegExp[]): Record<string, string> | undefined =>
    text.length > LONGEST ? undefined : forms.map((each) => each.exec(text)?.groups).find(Boolean);
  const asked = find(QUESTIONS);
  const found = asked ?? (text.endsWith("?") ? undefined : find(CHANGES));
  if (!found) return null;

  const { before, things, more, after, doseUnit } = found;
  const words = [before, more, things, after].flatMap((part) => part?.split(" ") ?? []);
  if (NO_STOCK.test(things ?? more ?? "")) return null;

  const unitWord = [things, more].flatMap((part) => part?.split(" ") ?? []).findLast(formsOfUnit);
  const unit = formsOfUnit(unitWord ?? doseUnit)?.[1];
  const name = words
    .filter((word) => word !== unitWord && !/^(?:the|my|our|of|them|it)$/i.test(word))
    .join(" ");
  const noun = name === things && /^\p{L}+s$/u.test(name) ? name.toLowerCase() : undefined;

  return {
    change: asked ? undefined : changeIn(found, unit),
    name: name || undefined,
    unit,
    noun,
    isCount: found.left !== undefined,
  };
}

/** What starts the next part of a request: its time, an alert, a nag or an exception. */
const GOES_ON =
  "and|then|every|daily|at|from|starting|until|till|except|tell|text|let|alert|notify|warn|nag|keep|if";

const IN_REQUEST = new RegExp(
  String.raw`(?:[,;.] ?| -| \(| )(?:and |with )?${HAVE}(?<left>${N})(?: ?(?<unit>${UNIT}))? (?:left|remaining)${AND_DOSE}(?:\)|\.?$|(?=[,;]|\. | !| (?:${GOES_ON})\b))`,
  "iu",
);
const DOSE_IN_REQUEST = new RegExp(`(?:[,;]| and)? ${PER_DOSE}`, "iu");

/** Takes "30 tablets left" out of a request for a reminder. */
export function stockInRequest(text: string): { text: string; stock: StockChange } | undefined {
  const found = IN_REQUEST.exec(text);
  // "Turn at junction 3 left" has neither a unit nor a comma.
  if (!found?.groups || !(found.groups.unit || /^(?:[,;.]| [-(])/.test(found[0]))) return undefined;

  const rest = text.replace(found[0], "");
  const groups = { ...found.groups, ...DOSE_IN_REQUEST.exec(rest)?.groups };

  return {
    text: rest.replace(DOSE_IN_REQUEST, ""),
    stock: changeIn(groups, formsOfUnit(found.groups.unit)?.[1]),
  };
}

const DOSE_IN_TITLE = new RegExp(
  String.raw`(?<![\w.,/])(${N})(?: a)?(?: (?!mc?g |g |iu )\p{L}+)?? ?(${UNIT})\b`,
  "iu",
);
const PILL = new RegExp(`^(?:${PILLS})`);

/** A pill is a tablet, but a bottle is not. */
export function mayBeSameUnit(one: string | null | undefined, other: string | null | undefined): boolean {
  return !one || !other || one === other || (PILL.test(one) && PILL.test(other));
}

/** "Take 2 tablets" uses two of the tablets, but "10 units" is not ten of the pens. */
export function doseInTitle(title: string, unit: string | null): number | undefined {
  const [, number, word] = DOSE_IN_TITLE.exec(title) ?? [];
  const own = formsOfUnit(word)?.[1] ?? "";
  const isSame = unit === null ? PILL.test(own) : mayBeSameUnit(own, unit);

  const count = numberOf(number) ?? 0;

  // A larger number before a pill is its strength.
  return isSame && count > 0 && (count <= MOST_PILLS || !PILL.test(own)) ? count : undefined;
}

export const unitFor = (count: number, unit: string): string =>
  (count === 1 && formsOfUnit(unit)?.[0]) || unit;
