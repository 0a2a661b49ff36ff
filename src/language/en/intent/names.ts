// What the matcher of titles needs to know about English words.

export const setOf = (words: string): Set<string> => new Set(words.split(" "));

/** They tell no item from another, whether typed or in a title. */
const FILLERS = setOf(
  "the a an my our your his her their this that it s w to for of with about at on in and re up out off some",
);

/** People add these to a name, though the title may lack them: "my dentist appointment". */
const KINDS = setOf(
  "reminder remind alarm alert notification task todo schedule item entry event thing one deadline " +
    "appointment appt apt session visit dose",
);

const IRREGULAR = new Map(
  (
    "paid:pay payed:pay sent:send bought:buy fed:feed made:make went:go gone:go gave:give given:give wrote:write " +
    "written:write told:tell rang:ring brought:bring ate:eat eaten:eat drank:drink met:meet ran:run took:take " +
    "taken:take got:get saw:see seen:see spoke:speak spoken:speak sold:sell hung:hang swam:swim drove:drive " +
    "swept:sweep built:build found:find threw:throw left:leave"
  )
    .split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);

/** The words of a group stand for each other. */
const SYNONYMS = new Map(
  [
    "mum mom mam mummy mommy mother",
    "dad daddy father",
    "call phone ring speak talk",
    "doctor dr doc gp",
    "pill tablet med medicine medication",
    "bin trash rubbish garbage",
    "birthday bday",
    "appointment appt apt",
    "pay payment",
    "renew renewal",
    "file submit",
    "buy get",
    "pick pickup collect",
    "week weekly",
  ].flatMap((group) => group.split(" ").map((word): [string, string] => [word, `=${group}`])),
);

/** What titles often start with. Sharing only one of these does not make two things alike. */
export const VERBS = new Set([
  ...IRREGULAR.values(),
  ...setOf(
    "call phone text email check book water clean wash walk pick cancel renew order read watch file submit fix " +
      "return collect prepare review print sign ask move change put drop plan draft",
  ),
]);

export const BILLS = setOf("rent bill bills mortgage tax");

const MEDICINE =
  /\b(?:pills?|tablets?|meds?|medicines?|medications?|doses?|antibiotics?|vitamins?|insulin|injections?|inhaler|drops|painkillers?|steroids?|supplements?|capsules?)\b/i;

export const namesMedicine = (text: string): boolean => MEDICINE.test(text);
export const isFillerWord = (word: string): boolean => FILLERS.has(word);
export const isKindWord = (word: string): boolean => KINDS.has(word.replace(/s$/, ""));
export const isCommonVerb = (word: string): boolean => formsOf(word).some((form) => VERBS.has(form));

/** The verbs that a word may be the past of: "called", "phoned", "dropped", "emptied". */
export function pastOf(word: string): string[] {
  const irregular = IRREGULAR.get(word);

  return irregular ? [irregular] : stemsBefore(/^(.{2,}[^e]|.[^e](?=ed$)(?<=us))ed$/, word);
}

/** Two words are the same if they share a form: "calling", "called" and "calls" all have "call". */
export function formsOf(word: string): string[] {
  const singular = /^.+[^s]s$/.test(word)
    ? [word.slice(0, -1), word.replace(/(?<=[sxzh])es$/, ""), word.replace(/ies$/, "y")]
    : [];
  const forms = [word, ...singular, ...pastOf(word), ...stemsBefore(/^(.*[aeiouy].*)ing$/, word)];

  return [...forms, ...forms.flatMap((form) => SYNONYMS.get(form) ?? [])];
}

/** "Caring" is of "care" and not of "car", which would double its last letter. */
function stemsBefore(ending: RegExp, word: string): string[] {
  const stem = ending.exec(word)?.[1];
  if (!stem) return [];
  if (/^[^aeiou]*[aeiou][^aeiouwxy]$/.test(stem)) return [`${stem}e`];

  return [stem, `${stem}e`, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y")];
}

/** Verbs that go without saying in a title that has none: rent is paid, and an invoice is sent. */
export function impliedWords(title: string[]): string[] {
  if (VERBS.has(title[0] ?? "")) return [];

  return title.some((word) => BILLS.has(word)) ? ["pay", "send"] : ["send", "submit", "go"];
}

/** What people call each kind of item. */
export const KIND_NAMES = { reminder: "reminder", task: "task todo deadline", schedule: "schedule" };

/** Whether a verb in the past is the title's own: "paid" for "pay rent", and for "rent". */
export function isDoneBy(past: string, title: string): boolean {
  const words = title.toLowerCase().match(/\p{L}+/gu) ?? [];
  const own = [...formsOf(words[0] ?? ""), ...impliedWords(words)];
  // Medicine is taken or given, whichever its title says, and a title of one word may be its name.
  const isOtherDeed = VERBS.has(words[0] ?? "") && !own.includes("take") && !own.includes("give");
  const isDose = !isOtherDeed && (namesMedicine(title) || words.length === 1);
  const verbs = isDose ? [...own, "take", "give"] : own;

  if (words[0] === "pick" || words[0] === "collect") verbs.push("get");

  return formsOf(past.toLowerCase()).some((form) => verbs.includes(form));
}

export const isPayment = (title: string): boolean => isDoneBy("paid", title);
