// What a free sentence asks for. Each wish has phrases for it, and may have some against it.
// A missing phrase costs a button press, since a model's call then waits for one.
import type { Wish } from "../../clause.ts";
import { Cursor, isOneOf } from "../../time/cursor.ts";
import { tokenize } from "../time/tokens.ts";
import { SLOTS } from "./changes/slots.ts";
import { isDoneBy, isKindWord } from "./names.ts";
import { hasPhrase, isSmallWord } from "./signs.ts";

const MOVED =
  "instead|move|moved|moving to|moves to|reschedule|rescheduled|rebooked|postpone|postponed|push|pushed|change|changed|" +
  "switch|switched|shift|shifted|bump|bumped|forward|extend|extended|delayed";
const ONCE = "this once|just once|only once|this time|one time|next one|one off|one - off";
const ALWAYS = "from now|always|going forward|permanently|in future|these days|nowadays|every time";
const FOR_NOW = `${ONCE}|for now|for a while|for a bit|for the moment|temporarily|pause|skip|it back|until|till|til`;
const PLANNED = "i need to|i have to|i must|ive got to|gotta|remind me to";
const RING =
  "remind|a reminder|ping|nudge|poke|buzz|alert|shout|prod|wake me|heads up|heads - up|tell me|let me know|keep me|" +
  "hold me|let me forget|let it slip|make sure";
const TASK = "task|todo|to - do|my list|deadline|due|owe|owes|deliver|hand in";
const NOT_YET =
  "havent|hasnt|didnt|not yet|not done|not finished|isnt|still need|still have|yet to|almost|nearly";

const WARNINGS = "warn|warning|warnings|heads up|heads - up|notice|notices";
const NAGGING = "nag|nagging|pester|pestering|pushy|badger|hassle|chase|persistent|bugging";
const LESS = "no|not|dont|isnt|stop|remove|drop|without|enough|off|quit|less";

const FOR_GOOD =
  "delete|remove|rid|scrap|ditch|bin|trash|erase|wipe|kill|axe|drop|quit|unsubscribe|unfollow|for good|no longer|" +
  "no more|anymore|any more|can go|dont need|dont want|wont need|not needed|no need|no point|given up|gave up";
const CALLED_OFF =
  "cancel|cancelled|canceled|called off|is off|its off|not happening|isnt happening|fell through|never mind|" +
  "forget|scratch|toss|throw|archive|stop|decided against|not going";
const NOT_REMOVED =
  `${MOVED}|${FOR_NOW}|${PLANNED}|${WARNINGS}|${NAGGING}|drop off|drop by|stop by|stop at|off sick|off work|` +
  "the deadline|priority|step|tag|cancelled her|cancelled his|cancelled their|cancelled a";

const PAUSE = "pause|hold|suspend|mute|disable|silence|freeze|off|break|rest|stop|enough";
const ABSENT =
  "no|cancel|cancelled|canceled|skip|skipping|a miss|away|shut|closed|not on|isnt on|not going|not doing|not happening|" +
  "not this|not next|not today|not tonight|not tomorrow|cant go|cant do|cant make|wont go|wont be|wont make";

const NEW_VALUE =
  `${MOVED}|${ONCE}|${ALWAYS}|cancelled|cant|update|make it|make that|make the|make my|swap|put|bring|set|now|try|rather|` +
  "better|prefer|prefers|suits|works|fit|until|till|til|gave|given|same|can do|actually|really|turns out|should be|should come|should ring|" +
  "to be|will be|could we|can we|could you|can you|please|lets|new time|new slot|due|later|earlier|sorry|meant|" +
  "want it|want the|want my|wants it|like it|like the|like my|have it|have my|do it";

const SIGNS: Record<Wish, [phrases: string, against?: string]> = {
  add: [`${PLANNED}|${RING}|add|create|set up|another|a second|a new|as well|a task|todo|forget|owe`, MOVED],
  ring: [RING],
  task: [TASK],
  note: ["jot|note|write down|write this|remember|in mind|keep that|keep this|save|for the record|fyi"],
  steps: ["steps|checklist|break|plan|subtasks|list"],
  another: [
    "remind me to|a reminder|new reminder|another reminder|as well|about the|about my|about a|ping me to|nudge me to|poke me to|tell me to",
  ],
  likewise: ["same|also|too|as well|then|that|this|instead|again|actually"],
  ruleOut: [
    `${ABSENT}|cant|cannot|wont|dont|doesnt|isnt|not free|not good|busy|is off|too early|too late|clashes`,
    "until|till|til",
  ],

  move: [NEW_VALUE, "also|as well|weekends too|saturdays too|sundays too|am too|pm too"],
  moved: [MOVED],
  once: [ONCE, ALWAYS],
  always: [ALWAYS],
  later: [
    "later|postpone|postponed|delay|delayed|push|pushed|back|more|another|extra|extend|extended|extension|late|off|snooze",
    "earlier|sooner|forward|takes|lasts|look|looks|looking|go back|goes back|cover|covers",
  ],
  earlier: ["earlier|sooner|forward|early|up", "later|late|back|remind"],

  remove: [`${FOR_GOOD}|${CALLED_OFF}`, NOT_REMOVED],
  removeRepeat: [FOR_GOOD, NOT_REMOVED],
  skipDays: [
    `${ABSENT}|${PAUSE}|except|without|spare me|drop|scrap|delete|remove|leave out|dont need|dont want|dont remind|dont send|dont bother`,
    `${MOVED}|for good|anymore|any more|no longer|after|from now|back on|again|resume|make it`,
  ],
  skipNext: [`skip|a miss|${ONCE}`, `${MOVED}|two|three|four|few|couple|2|3|4`],
  pause: [PAUSE, `${MOVED}|${ONCE}|skip|delete|rid|off my|off sick|drop off|stop by`],
  resume: [
    "resume|unpause|restart|enable|reactivate|again|back|turn on|switch on|start|starts|miss it|after all",
    "pause|stop|skip|for now|no|not|cant",
  ],
  end: ["end|ends|last one|last day|after|finishes|only until|only till", `${MOVED}|pause|skip|back`],
  finish: [
    "done|i did|just did|did the|did my|did it|did that|finished|complete|completed|sorted|handled|dealt|tick|" +
      "ticked|cross|off my|out of the way|taken care|took care|i already|ive already|handed|wrapped|over with|went out|gone out|submitted",
    `${NOT_YET}|${MOVED}|${PLANNED}|not|never|cant|will|ill|should|going to|gonna|want to|half|halfway|partly|` +
      "started|cancelled|once|when",
  ],
  reopen: ["not|isnt|havent|untick|uncheck|undo|reopen|again|no longer"],
  wait: ["wait|waiting|waits|blocked|stuck|until|till|til|on hold"],
  run: ["run|now|send|show|see|give|try", `${PAUSE}|for now|from now`],
  read: ["read", NOT_YET],

  rename: [
    "rename|retitle|title|name|call it|be called|should say|should read|reword|meant|typo|spelled|spelt",
  ],
  rewrite: [
    `${NEW_VALUE}|edit|correct|fix|add|new|wrong|write|look|focus|include|cover|only|just|without|hide|filter|` +
      "leave out|no more|stop|want|take|takes|is for|tag|keep|use",
  ],
  clear: ["clear|remove|drop|reset|default|no deadline|no due|no date|no longer|no more|without|anymore"],
  urgent: [
    "urgent|urgently|important|asap|critical|crucial|vital|essential|priority",
    "not|isnt|no longer|no rush|less|low|lower|minor|normal|can wait",
  ],
  notUrgent: [
    "low|lower|minor|normal|can wait|no rush|no hurry|not urgent|isnt urgent|not important|isnt important|" +
      "not that|not so|no longer urgent|less urgent|less important",
    "high|top",
  ],
  warn: [
    `${WARNINGS}|before|beforehand|ahead|advance|minutes to go|hour to go|hours to go|day to go|days to go`,
    LESS,
  ],
  unwarn: [WARNINGS],
  nag: [
    `${NAGGING}|bug|keep on|keep at|keep reminding|keep ringing|keep pinging|insist|until its done|until done`,
    LESS,
  ],
  unnag: [`${NAGGING}|keep|repeating`],
  amount: [
    "two|three|four|five|six|seven|eight|nine|ten|twenty|half|hour|hours|day|days|week|weeks|fortnight|month|year|yesterday",
  ],
};

/** These have the phrases of their opposites, with a word for less. */
const OPPOSITES: Wish[] = ["unwarn", "unnag"];

export function wishesFor(text: string, wish: Wish): boolean {
  const [phrases, against] = SIGNS[wish];
  if (OPPOSITES.includes(wish) && !hasPhrase(text, LESS)) return false;

  return hasPhrase(text, phrases) && !(against && hasPhrase(text, against));
}

/** These change nothing in what a request means. */
const FILLERS =
  "hey|hi|oh|ah|hm|hmm|ugh|oops|yes|yeah|yep|well|right|thanks|thank you|plz|u|go ahead|after all|at all|from now on|" +
  "finally|anyway|ahead|been|being|does|doing|need|needs|wants|ill|theyve|weve|thats|theyre|those|these|them|" +
  "us|him|her|he|she|thing|whole|next|time|mark|turn|take|leave|give|bit|little|much|way|too|very|than|over|into|" +
  "says|said|say|rang|phoned|called|texted|emailed|asked|come|comes|coming|ring|rings|arrive|go|goes|going|" +
  "posts|mention|mentions|i think|sleep|or|all good|his|people|business|stuff|know|slot|date|theyll|needed|become|start|starts|starting|running|reminding|can wait|off my plate";
/** Whoever comes before these only passes the change on: "my boss wants it by Friday". */
const PASSES_ON = "says|said|wants|needs|now wants|now needs|gave me|gave us";

const ALL = Object.keys(SIGNS) as Wish[];

/** The words that are in no phrase for those wishes, and that may tell something. */
export function wordsBeyond(text: string, wishes = ALL): string[] {
  const tokens = tokenize(text);
  const known = [FILLERS, ...wishes.map((wish) => SIGNS[wish][0])];
  let reached = 0;

  return tokens.flatMap(({ kind, text: word }, at) => {
    for (const phrases of known) {
      const cursor = new Cursor(tokens, at);
      if (cursor.accept(phrases)) reached = Math.max(reached, cursor.position);
    }

    const isKnown = at < reached || isSmallWord(word) || isKindWord(word);

    return (kind !== "word" && kind !== "number") || isKnown || new Cursor(tokens, at + 1).sees(PASSES_ON)
      ? []
      : word;
  });
}

/** Whether it has the title's own verb in the past: "paid the rent", "the rent is paid", but not "the bank rang". */
export function saysDone(text: string, title: string): boolean {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const isOwnDeed = (word: string, at: number): boolean =>
    at === 0 || /^(?:i|ve|we|just|finally|already)$/.test(words[at - 1] ?? "")
      ? Boolean(SLOTS.did(word))
      : Boolean(SLOTS.got(word)) && /^(?:is|s|are|been|all)$/.test(words[at - 1] ?? "");

  return (
    words.some((word, at) => isOwnDeed(word, at) && isDoneBy(word, title)) &&
    !hasPhrase(text, `${SIGNS.finish[1]}|ive got`)
  );
}

const SUPPOSES =
  /\b(?:maybe|might|perhaps|unless|whether|wonder|would have|(?:should|shall) i|(?<!asked )if(?! you| poss| that))\b/i;
const FORBIDS =
  /(?:n['’]?t|\bnot|\bnever|\bno need)(?: \w+){0,3} (?:delet|remov|cancel|drop|skip|paus|stop|mov|chang|touch|forg[eo]t|miss|mark|postpon|resched)/i;
const KEEPS = "still on|leave it|leave the|keep it|as is|as it is|as planned|as usual|stays";

/** Whether it only supposes a change, or forbids one: "if they cancel", "don't delete it". */
export const holdsBack = (text: string): boolean =>
  SUPPOSES.test(text) || FORBIDS.test(text) || hasPhrase(text, KEEPS);

const DENIALS = "cant|cannot|wont|not|isnt|doesnt|didnt|couldnt";
const PAST = "was|were|came|went|had|saw|did|left|used to|since";

/** Whether a time in it may be one that is over or ruled out: "he came on Monday", "I can't talk at 3pm". */
export function deniesTime(text: string): boolean {
  const tokens = tokenize(text);
  const tellsDeed = tokens.some((word, at) => isOneOf(tokens[at - 1], "i|we") && SLOTS.did(word.text));

  return (tellsDeed && !hasPhrase(text, "to|id|would|for")) || hasPhrase(text, `${DENIALS}|${PAST}`);
}
