// The words in which cases say what is right. It is Wednesday 10 March 2027, 12:00, in Berlin.
//
// A case has:
//   given     messages that set the chat up, with no model
//   at        a later time to wait for, after those
//   forward   a text that Ana forwards, and then replies to
//   say       her messages, in `language` unless that is English
//   expect    all that may differ afterwards. Any other item, and any field not named, must stay as it was
//   partly    what may differ instead, if only the first of her messages was carried out
//   asks      true if the right answer is a question
//   calls     what a careful model would call for her first message
//   tempting  wrong calls that a careless one might make
//   reply     what the answer to her last message must hold
//
// The fields of items are in state.ts. A value may be a pattern, a test or `anyOf`, and a list may be in any order.

class AnyOf {
  options;

  constructor(options) {
    this.options = options;
  }
}

/** Any of these values is right. In `expect`, any of these effects or lists of effects. */
export const anyOf = (...options) => new AnyOf(options);
export const maybe = (effect) => anyOf(effect, []);

// What a new reminder must not have unless the case names it.
const PLAIN = { priority: anyOf("normal", "high"), nag: null, warns: [] };

export const adds = (kind, fields) => ({ fields: { kind, ...fields } });
export const reminder = (title, next, rest) => adds("reminder", { title, next, ...PLAIN, ...rest });
export const task = (title, next, rest) => adds("task", { title, next, status: "open", ...rest });
export const schedule = (jobType, next, rest) => adds("schedule", { jobType, next, ...rest });
export const rule = (trigger, action, rest) => adds("rule", { trigger, action, enabled: true, ...rest });
export const note = (title, rest) => adds(anyOf("note", "memory"), { title, ...rest });

/** `which` is a pattern for the item's title, or some of its fields. */
export const changes = (which, fields) => ({
  which: which instanceof RegExp ? { title: which } : which,
  fields,
});
export const removes = (which) => changes(which, null);

/** Each plain list of effects that `expect` allows. */
export function outcomesOf(expect) {
  if (expect instanceof AnyOf) return expect.options.flatMap(outcomesOf);
  if (!Array.isArray(expect)) return [[expect]];

  return expect
    .map(outcomesOf)
    .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => [...head, ...tail])), [[]]);
}

export function matches(expected, actual) {
  if (expected instanceof AnyOf) return expected.options.some((option) => matches(option, actual));
  if (expected instanceof RegExp) return typeof actual === "string" && expected.test(actual);
  if (typeof expected === "function") return expected(actual);

  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((one) => actual.some((other) => matches(one, other)))
    );
  }

  if (typeof expected === "object" && expected !== null)
    return Object.entries(expected).every(([key, value]) => matches(value, actual?.[key]));

  return String(expected).toLowerCase() === String(actual ?? null).toLowerCase();
}
