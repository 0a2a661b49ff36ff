import { BILLS, namesMedicine, pastOf, setOf, VERBS } from "./names.ts";

const DONE = setOf("done did finished completed sorted handled");
const TOOK = setOf("took taken had swallowed");
/** What may follow "took my", whatever the medicine is called. */
const MEDICINE = setOf("pill pills tablet tablets med meds medicine medication dose doses");
const ALL = setOf("them em both all those these everything");
const FILLER = setOf(
  "ok okay k yes yep yeah yup thanks thx ty cheers already just now i im ive we weve have has been is its " +
    "thats it that this one my mine the her him up out off and love dear darling mate",
);

const ASKS_OR_DENIES = /[?❌👎]|^(?:(?:did|have) (?:i|we)|is|has)\b/iu;
const IS_OVER = /(?<!\b(?:it|that|this)) (?:is|are) (?:all |now )?(?:finished|complete)\b/i;
const COURSE_DONE =
  /^(?=.*\b(?:antibiotics|course)\b).*\b(?:finished|completed?|done with|all done|are done)\b/i;
const LONGEST = 80;

export interface Done {
  /** Whether the words say that the reminder or task with this title, and this number in a ring, is done. */
  fits(title: string, number?: number): boolean;
  /** "All done", "took them" and "done 1 and 2" are about everything that they fit. "Done" is about one thing. */
  meansAll: boolean;
  /** "All done" and "both done", with no word that ties them to a title. */
  fitsAnyList: boolean;
  /** "Both" needs two. */
  saysBoth: boolean;
  /** Whether it says which: by number, by name, or all. */
  saysWhich: boolean;
}

/** "Done", "ok did it 👍", "took my pills", or a title's own verb in the past: "paid" for "pay rent". */
export function readDone(text: string): Done | null {
  if (text.length > LONGEST || ASKS_OR_DENIES.test(text) || mayEndCourse(text)) return null;

  const all = wordsIn(
    text.replace(/[✅✔☑✓]/gu, " done ").replace(/\bthank you\b|\bwith (it|that|this)\b/gi, ""),
  );
  const words = all.filter((word) => !FILLER.has(word) && !ALL.has(word));
  const rest = words.filter((word) => !DONE.has(word));
  if (words.includes("done") && rest.length > 0 && rest.every((word) => /^\d\d?$/.test(word)))
    return {
      fits: (_, number) => rest.includes(String(number)),
      meansAll: true,
      fitsAnyList: false,
      saysBoth: false,
      saysWhich: true,
    };

  // With an amount, "paid 50 rent" is a charge.
  if (words.some((word) => /\d/.test(word))) return null;
  if (!words.some((word) => DONE.has(word) || TOOK.has(word) || pastOf(word).length > 0)) return null;

  function fits(title: string): boolean {
    const named = wordsIn(title);
    // A title that starts with another verb is not something to take.
    const isTaken = named.includes("take") || !VERBS.has(named[0] ?? "");
    // "Rent" is paid, though the title does not say "pay".
    const verbs = named.some((word) => BILLS.has(word)) ? [...named, "pay"] : named;
    const saysDone = (word: string): boolean =>
      DONE.has(word) || (TOOK.has(word) && isTaken) || pastOf(word).some((verb) => verbs.includes(verb));
    const namesIt = (word: string): boolean =>
      named.includes(word) || (MEDICINE.has(word) && isTaken && !named.includes("out"));

    return words.some(saysDone) && words.every((word) => saysDone(word) || namesIt(word));
  }

  const meansAll = all.some((word) => ALL.has(word));

  return {
    fits,
    meansAll,
    fitsAnyList: meansAll && rest.length === 0,
    saysBoth: all.includes("both"),
    saysWhich: meansAll || rest.some((word) => !TOOK.has(word)),
  };
}

/** "The antibiotics are finished" may be about the whole course, and not one dose. */
export function mayEndCourse(text: string): boolean {
  return IS_OVER.test(text) || (/\bfinished\b/i.test(text) && namesMedicine(text)) || COURSE_DONE.test(text);
}

function wordsIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** For "took all my meds": which titles are among them. */
export function allMedicinesIn(text: string): ((title: string) => boolean) | null {
  const done = readDone(text);
  const words = done ? wordsIn(text) : [];

  return done && words.some((word) => MEDICINE.has(word)) && words.some((word) => /^(?:all|both)$/.test(word))
    ? (title) => done.fits(title) && (namesMedicine(title) || wordsIn(title)[0] === "take")
    : null;
}

/** The words for the item in "I didn't take the metformin". Empty for "it". */
export function deniedIn(text: string): string | undefined {
  return /^(?:(?:no|oops|sorry|wait|actually),? )*(?:i )?(?:(?:did|have)(?:n['’]?t| not)|never) (?:actually |really )?(?:take|taken|took|do|done) (.{1,60}?)(?: yet| after all| actually)?[.!]*$/i
    .exec(text)?.[1]
    ?.replace(/^(?:it|them|that|this)$/i, "");
}
