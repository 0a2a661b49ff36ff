// The changes that a message asks of one item, read by code alone. Each is the arguments of a call to change_item,
// with the user's own words for the time.
import { orRefusal, UserError } from "../../../base/errors.ts";
import type { Named } from "../../../engine/named.ts";
import { parseInput } from "../../../engine/operation.ts";
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import type { Clause, TimeWords, Wish } from "../../../language/clause.ts";
import { asNewTime, holdsBack, onlyAsks, saysDone, wishesFor } from "../../../language/index.ts";
import { mentions, tellingWords } from "../../../language/mentions.ts";
import { hasOnly, namesDay, namesHour, repeats as namesRepeat } from "../../../language/time/parts.ts";
import { repeats } from "../../../time/occurrences.ts";
import { changeInput, editOf } from "../tools/change.ts";
import { readProposal, ringAlike, timedAs } from "../tools/proposal.ts";
import type { Args } from "../tools/tool.ts";
import { contains, partsOf, type Said, textOf, timesIn, wordsOf } from "./heard.ts";
import { type Aim, hasJustRung } from "./items.ts";

/** These may come beside another change: "move it to 5pm and warn me an hour before". */
export const EXTRAS = ["warn", "unwarn", "nag", "unnag", "urgent", "not_urgent", "rename"];

const RINGING = ["warn", "unwarn", "nag", "unnag"] as const;

interface Reader {
  said: Said;
  aim: Aim;
  item: Named;
  isRinging: boolean;
  wishes(clauses: Clause[], wish: Wish): boolean;
  /** Without those that only tell which item is meant: its title's, and the time that it has. */
  times(clauses: Clause[]): TimeWords[];
}

/** A remark about "cancel Netflix" does not ask to cancel anything. */
export function wordingOf(clauses: Clause[], title: string): string {
  const words = tellingWords(title);

  return textOf(clauses.map(({ text }) => text)).replace(/\p{L}+/gu, (word) =>
    words.includes(word.toLowerCase()) ? "…" : word,
  );
}

export const isRequest = (said: Said, { clauses, title }: Aim): boolean =>
  clauses.length > 0 && !onlyAsks(said.text) && !holdsBack(wordingOf(clauses, title));

/** "The edit of the reel is done" ticks a step, and does not finish the task. */
export function stepsNamed({ item, clauses, title }: Aim): string[] {
  const steps = "checklist" in item ? item.checklist.map(({ text }) => text) : [];

  return steps.filter((step) => mentions(wordingOf(clauses, title), step));
}

/** The likeliest comes first. */
export function askedChanges(scope: Scope, said: Said, aim: Aim): Args[] {
  const { item, title } = aim;
  if (!("jobType" in item || "dueAt" in item) || !isRequest(said, aim)) return [];

  const reader: Reader = {
    said,
    aim,
    item,
    isRinging: hasJustRung(scope, item),
    wishes: (clauses, wish) => wishesFor(wordingOf(clauses, title), wish),
    times: (clauses) =>
      timesIn(clauses).filter(
        (time) => !isMereNumber(time) && !contains(title, time.words) && !isPresent(scope, item, time),
      ),
  };
  const isRead = ({ unread }: Clause): boolean => unread.every(({ words }) => contains(title, words));

  const ringings = aim.clauses.flatMap((clause) => {
    const when = wordsOf(reader.times([clause])) || undefined;
    const nags = clause.times.some(({ parts }) => hasOnly(parts, "nag", "untilDone"));
    const action = nags
      ? "nag"
      : RINGING.find((wish) => reader.wishes([clause], wish) && (when || wish !== "warn"));

    return action ? { clause, args: { action, when } } : [];
  });
  const rest = aim.clauses.filter((clause) => !ringings.some((ringing) => ringing.clause === clause));
  // A reminder that this message has just set ahead of its event needs no warning as well.
  const isSetAhead = said.isActedOn && reader.times(rest).length > 0;

  return [
    ...([...rest, ...aim.asides].every(isRead) ? mainChanges(reader, rest) : []),
    ...ringings.flatMap(({ clause, args }) => ((isRead(clause) || !args.when) && !isSetAhead ? args : [])),
    ...(reader.wishes(rest, "urgent") ? [{ action: "urgent" }] : []),
    ...(reader.wishes(rest, "notUrgent") ? [{ action: "not_urgent" }] : []),
  ].filter(
    (args) => !(orRefusal(() => editOf(parseInput(changeInput, args), zoneOf(scope))) instanceof UserError),
  );
}

/** The "one" of "that one". */
export const isMereNumber = ({ weight, parts }: TimeWords): boolean =>
  weight === "faint" && Boolean(parts.faint && parts.clocks);

/** Of a repeat, a day always picks one of its times. */
function isPresent(scope: Scope, item: Named, { words, parts, weight }: TimeWords): boolean {
  const target = timedAs(undefined, item);
  if (
    !target.stored ||
    weight === "length" ||
    (repeats(item.timing) && namesDay(parts) && !namesRepeat(parts))
  )
    return false;

  const reading = orRefusal(() =>
    readProposal(scope, { when: words }, { ...target, isTask: "kind" in item && item.kind === "task" }),
  );
  return (
    !(reading instanceof UserError) &&
    ringAlike(scope, reading ?? undefined, { kind: "understood", timing: target.stored }, target)
  );
}

function mainChanges(reader: Reader, clauses: Clause[]): Args[] {
  const { aim, item } = reader;
  const wishes = (wish: Wish): boolean => reader.wishes(clauses, wish);
  const isDone = wishes("finish") || saysDone(textOf(clauses.map(({ text }) => text)), aim.title);

  const own = reader.times(clauses);
  const times = own.length > 0 ? own : reader.times(aim.asides);
  const areBehind = times.every(({ parts }) => (parts.daysAhead ?? 1) <= 0 && !parts.clocks);

  const move = !(isDone && (reader.isRinging || areBehind)) && newTime(reader, clauses);
  if (move) return [move];

  const when = wordsOf(times) || undefined;
  const isRepeat = repeats(item.timing);
  const areDays =
    isRepeat &&
    when &&
    times.every(({ parts, weight }) => weight === "length" || !namesHour(parts) || namesDay(parts));
  const isPaused = !item.enabled || item.breaks.length > 0;

  const changes: [unknown, Args][] = [
    [isPaused && wishes("resume"), { action: "resume", when }],
    [areDays && wishes("end"), { action: "end", when }],
    [areDays && wishes("skipDays"), { action: "skip", when }],
    [isRepeat && !when && wishes("skipNext"), { action: "skip" }],
    [!when && wishes(isRepeat ? "removeRepeat" : "remove"), { action: "delete" }],
    [isRepeat && !when && wishes("pause"), { action: "pause" }],
    [
      areBehind && isDone && "dueAt" in item && stepsNamed(aim).length === 0,
      { action: "finish", when: isRepeat ? when : undefined },
    ],
  ];

  // "Done with yoga for good" ends the repeat, and does not finish one of its times.
  const asked = changes.flatMap(([isAsked, args]) => (isAsked ? [args] : []));
  return isRepeat ? asked.slice(0, 1) : asked.reverse();
}

function newTime(reader: Reader, clauses: Clause[]): Args | undefined {
  const { said, aim, item, isRinging } = reader;
  const wishes = (wish: Wish): boolean => reader.wishes(clauses, wish);
  const isRepeat = repeats(item.timing);
  const reach = wishes("always") ? "all" : wishes("once") || isRinging ? "one" : undefined;

  const against: Wish[] = isRepeat ? ["ruleOut", "skipDays", "end"] : ["ruleOut"];
  const giving = clauses.filter((clause) => !against.some((wish) => reader.wishes([clause], wish)));
  const given = reader
    .times(giving)
    .filter(({ weight, parts }) => weight !== "faint" || (parts.monthDays && !isRepeat));
  const last = given.at(-1);
  // "From 3pm to 5pm" may be how long it takes.
  const isStretch = given.some(({ parts }) => parts.window || parts.start) && !wishes("moved");
  if (!last || isStretch || (!item.enabled && wishes("resume"))) return undefined;

  if (given.some(({ weight }) => weight === "length")) {
    const action = wishes("earlier") ? "earlier" : (wishes("later") || isRinging) && "later";

    return action && given.length === 1 ? { action, when: asNewTime(last.words), reach } : undefined;
  }

  // "Olga comes on Sunday" does not move "buy Olga a present", and "ping me at 5 about Olga" is something new.
  const isAsked =
    wishes("move") || hasOnlyTime(giving, aim.title) || ("jobType" in item && namesRepeat(last.parts));
  if (!said.isCorrection && (!(isAsked || isRinging) || wishesFor(said.text, "add"))) return undefined;

  // In "move Friday's swim to 7pm" the first time picks one of a repeat's.
  const [picked, ...more] = reader.times(clauses).filter((time) => time !== last);
  const picks =
    isRepeat && picked && namesDay(picked.parts) && !namesRepeat(picked.parts) && more.length === 0;
  const isWhole = partsOf(given) && given.filter(({ parts }) => namesDay(parts)).length < 2;
  const mayAddMore = reader
    .times(aim.asides)
    .some(({ parts }) => namesDay(parts) !== namesDay(partsOf(given) ?? {}));
  if (mayAddMore || (!picks && (!isWhole || (isRepeat && picked && !given.includes(picked)))))
    return undefined;

  const action = isRinging && reach === "one" ? "later" : "move";
  return picks
    ? { action, when: last.words, on: picked.words, reach }
    : { action, when: asNewTime(wordsOf(given)), reach };
}

/** "The vet is on Friday at 5pm" has nothing but the item and its time. */
function hasOnlyTime(clauses: Clause[], title: string): boolean {
  return clauses.every(({ text, times }) => {
    const known = `${title} ${wordsOf(times)}`;

    return times.length === 0 || tellingWords(text).every((word) => mentions(known, word));
  });
}
