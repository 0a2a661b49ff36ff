import type { Edit } from "../../../edit.ts";
import type { ChangeWords } from "../../../intent/change-words.ts";
import { sentenceMatcher } from "../../../intent/sentence.ts";
import { readRinging } from "../../time/ringing.ts";
import { isDoneBy } from "../names.ts";
import { finishing, narrowed, orAnyDose, withDoerLast } from "./occurrences.ts";
import { asOrder } from "./passives.ts";
import { sameFor, waysToRepeat } from "./same.ts";
import { RULES } from "./sentences/index.ts";
import type { Rule } from "./sentences/rule.ts";
import { SLOTS } from "./slots.ts";
import { type SubjectWords, subjectsIn } from "./subjects.ts";

const MOST_WORDS = 24;
const LONGEST = 300;

const ASKS =
  "(?:can|could|would|will) (?:you|u|we)|(?:can|could|may) i|(?:is it|would it be) (?:possible|ok|okay) to|" +
  "any chance (?:you|we|i) (?:can|could)|pl(?:ease|s|z)";
const OPENING = new RegExp(
  `^(?:(?:${ASKS}|ok(?:ay)?|hey|hi|oh|so|also|and|actually|sorry|oops|wait|yes|yep|yeah|btw|fyi|no(?=,)|kindly|just(?! did)|` +
    "let['’]?s|go ahead and|i(?: want| would like|['’]?d like)(?: you)? to|i need you to)[\\s,.!:]+)+",
  "i",
);
const CLOSING =
  /(?:[\s,]+(?:please|pls|plz|thanks|thank you|thx|ty|for me|then|lol|finally|at last|yay|phew|if possible|if you can))+$/i;
const REASON = /(?:,? (?:because|cos|cause|since)|(?:,| -) (?:i['’]?m|i am|we['’]re)) .*/i;
const EXCUSE = new RegExp(
  [
    "^(?:(?!\\b(?:if|not|don['’]?t|said|says)\\b).){5,60}? so ",
    "^(?:i['’]?m|i am|we['’]re) \\w+(?: \\w+)?, ",
    "^(?!if |when )(?:\\w+ )?(?:i['’]?m|\\w+['’]s|\\w+ (?:is|are|am)|feeling) (?:ill|sick|unwell|poorly|closed|shut|away)[,.]? (?:so )?(?=no |skip|cancel|move|pause|push|postpone)",
    "^(?:the |my )?(?:doctor|doc|dr|gp|vet|nurse|pharmacist) (?:says|said|told me) (?:to )?(?=stop|skip|pause|end|move)",
  ].join("|"),
  "i",
);
const DONE_EXCEPT =
  /^(?:all|everything)(?: is|['’]s)? done,? (?:except(?: for)?|but(?: not)?|apart from) (.+)$/i;
const WISH =
  /^(?:i |we )?(?:need to|have to|gotta|should|must|might|may) (?=move|resched|postpone|push|skip|pause)/i;
const ONCE =
  /,? (?:(?:just|only) (?:for )?)?this (?:once|time)(?: only)?$|(?<!^)\b(?:just|only) (?=for |on |to(?:day|morrow|night)|this |\w+day)| only$/i;
const ALWAYS =
  /^from now on,? |,? (?:from now on|permanently|for good|for ?ever|going forward|every time|altogether|completely|entirely)$/i;

/** In "move piano to 5pm this week", the week says which lesson. */
const HOUR_IN_WEEK = / (to \d[\d:.]* ?(?:[ap]m)?) +(?:for )?(this week) *$/i;

/** Every way to read the text as a change to something, the likeliest first. */
export function readChanges(text: string): ChangeWords[] {
  if (text.length > LONGEST || /[❌👎\n]/u.test(text)) return [];

  const isQuestion = /\?\W*$/.test(text) && !new RegExp(`\\b(?:${ASKS})\\b`, "i").test(text);
  const passive = asOrder(text.replace(OPENING, "").replace(/\?+$/, ""));
  if (passive?.isAsked) return readActive(passive.order);
  if (isQuestion) return [];

  return passive ? readActive(passive.order).map((way) => ({ ...way, isOrder: false })) : readActive(text);
}

function readActive(text: string): ChangeWords[] {
  const plain = text
    .replace(/[✅✔☑✓]\uFE0F?/gu, /\bdone\b/i.test(text) ? " " : " done ")
    .trim()
    .replace(OPENING, "");
  const sentence = plain.replace(/[\s.!?]+$/, "").replace(CLOSING, "");
  const bare = sentence
    .replace(/\bpast[ -]due\b/i, "overdue")
    .replace(DONE_EXCEPT, "everything except $1 done")
    .replace(REASON, "")
    .replace(EXCUSE, "")
    .replace(/(?:[\s.!\p{Extended_Pictographic}]|\p{Emoji_Modifier}|\uFE0F|\u200D)+$/u, "")
    .replace(CLOSING, "")
    .replace(/(?<=^\w+|\bdone):/, "");
  const reach = ONCE.test(bare) ? "one" : ALWAYS.test(bare) ? "all" : undefined;

  const ringing = ringingIn(text);
  if (ringing.length > 0) return ringing;

  // A new title is kept as it was typed.
  const asTyped = readSentence(sentence, undefined);
  const renames = asTyped.filter(({ edit, force }) => edit.kind === "rename" && force === "plain");
  if (renames.length > 0) return renames;

  const core = withDoerLast(
    bare.replace(WISH, "").replace(ONCE, " ").replace(ALWAYS, "").replace(HOUR_IN_WEEK, " $2 $1"),
  );
  const ways = core === sentence && !reach ? asTyped : readSentence(core, reach);

  return WISH.test(bare) ? ways.map((way) => ({ ...way, force: "hint", isOrder: false })) : ways;
}

/** For "same for the dentist": the ways to make a change to that too. Undefined for other words. */
export function readSame(text: string): ((edit: Edit) => ChangeWords[]) | undefined {
  const sentence = text.length > LONGEST ? "" : text.replace(OPENING, "").replace(/[\s.!?]+$/, "");
  const words = sameFor(sentence.replace(CLOSING, ""));

  return words ? (edit) => waysToRepeat(edit, words) : undefined;
}

/** "Dentist Friday 4pm", read as a new time for the dentist. */
export const readAsMove = (text: string): ChangeWords[] => readChanges(`move ${text}`);

const CHORE = /^(?:move|change|switch|update|clear|remove|delete|cancel|stop|pause|end) (.+)$/i;
const OF_A_CHANGE =
  /\b(?:to|till?|until|from|for|by|after|back|up|every(?:thing| one)|all|appointment|appt)\b|[→>]/i;

/** What follows the verb of "change the sheets Sunday 10am". Undefined if the words can only be about an item. */
export function afterChoreVerb(text: string): string | undefined {
  // "Cancel the vet tomorrow 3pm" gives the time that the vet is thought to have.
  const presumesItem = /^(?:cancel|delete|remove|stop|pause|end) (?:the|my) (?!.*\bevery\b)/i.test(text);

  return presumesItem || OF_A_CHANGE.test(text) ? undefined : CHORE.exec(text)?.[1];
}

/** The sentences of "move the dentist to Friday and skip gym". */
export function clausesIn(text: string): string[] {
  const clauses = text.split(/\s*(?:\n|[;,.] (?:and |then )?| and (?:then |also )?)\s*/i).filter(Boolean);
  const verb = /^(?:move|push|postpone|reschedule|change) /i.exec(text.replace(OPENING, ""))?.[0];

  // In "move Sarah to Tuesday and eggs to tomorrow", the verb is for both.
  return clauses.map((clause, at) =>
    verb &&
    at > 0 &&
    at < MOST_WORDS &&
    / to /i.test(clause) &&
    !readChanges(clause).some(({ force }) => force === "plain")
      ? verb + clause
      : clause,
  );
}

/** "Nag me about the rent", "also an hour before". What names nothing may still be a new reminder. */
function ringingIn(text: string): ChangeWords[] {
  const { edit, name } = readRinging(text) ?? {};
  const subjects = edit ? subjectsIn(name || "it") : [];

  return subjects.flatMap(({ subject, on }) =>
    edit && !on ? { subject, edit, force: "plain", isOrder: false } : [],
  );
}

function readSentence(sentence: string, reach: SubjectWords["reach"]): ChangeWords[] {
  const words = sentence
    .replace(/,(?= |$)/g, " ,")
    .split(/\s+/)
    .filter(Boolean);
  if (words.length > MOST_WORDS) return [];

  const match = sentenceMatcher(words, SLOTS);

  return RULES.flatMap(({ pattern, edit: editOf, force, isOrder }) =>
    match(pattern).flatMap((slots) => {
      // "In 2 weeks" is a time and no length, so its "in" is not the end of the name.
      const splitsTime =
        / in$/i.test(slots.name ?? "") && (slots.length ?? (slots.days && "length" in slots.days));
      const whole = splitsTime ? undefined : editOf(slots);
      const verb = slots.did ?? slots.got;

      const subjects = subjectsIn(slots.name ?? slots.thing).flatMap((said) => orAnyDose(said, verb));

      return subjects.flatMap((said): ChangeWords | [] => {
        const { subject, on, isLabel } = said;
        const edit =
          whole?.kind === "finish"
            ? finishing(whole, said, sentence, isOrder)
            : whole && narrowed(whole, on, reach ?? said.reach, said.reach === "one");
        // "Gym Monday to Friday" is no move, and "cleaned everything" finishes nothing.
        const isTooLoose = on && force === "loose" && !(isLabel && edit?.kind === "cancel");
        if (!edit || isTooLoose || (verb && subject.is === "selection")) return [];
        // "Every Monday" is a repeat, and not all that is on Monday.
        if (subject.is === "selection" && /^every(?: \S*day|$)/i.test(slots.name ?? "")) return [];

        return {
          subject,
          edit,
          force: forceOf(force, edit, Boolean(reach) && subject.is === "named"),
          isOrder,
          suits: verb ? (title) => isDoneBy(verb, title) : undefined,
        };
      });
    }),
  );
}

function forceOf(force: Rule["force"], edit: Edit, saysReach: boolean): Rule["force"] {
  if (edit.kind !== "move") return force;

  // In "move the car Friday 9am" the time is hardly the old one. "Gym is at 8 from now on" is no mere remark.
  if (edit.on && !edit.to) return "hint";
  return force === "hint" && saysReach ? "plain" : force;
}

/** "Friday", "daily" or "an hour earlier", said of something that has a time. A limit such as "until Friday" is none. */
export function readMove(words: string): Extract<Edit, { kind: "move" | "shift" }> | undefined {
  const ways = /^(?:until|till?|for|not|except)\b/i.test(words) ? [] : readChanges(`move it ${words}`);
  const edit = ways.find(({ subject }) => subject.is === "it")?.edit;

  return edit?.kind === "shift" || (edit?.kind === "move" && edit.to) ? edit : undefined;
}
