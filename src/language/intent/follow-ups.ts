// Readers of words that point at something earlier: "done", "in an hour", "actually make it 4pm".
import { phrase } from "../../base/text/t.ts";
import type { TimeContext } from "../../time/context.ts";
import { HOUR, MINUTE } from "../../time/units.ts";
import { toWall } from "../../time/wall.ts";
import type { Edit } from "../edit.ts";
import {
  acknowledges,
  allMedicinesIn,
  asDone,
  asksForQuiet,
  asksToSkip,
  asksToSnooze,
  deniedIn,
  doneNumbersIn,
  pointsAtRing,
  putsOff,
  readDone,
  readMove,
  readRequest,
  readSecondThought,
  regrets,
  restoredIn,
  takesBack,
  withoutExcuse,
} from "../index.ts";
import type { Intent, IntentOf, NewTime, Target } from "../intent.ts";
import { hasAny, hasOnly, namesDay, repeats } from "../time/parts.ts";
import type { TimeReading } from "../time/reading.ts";
import { fieldsOf } from "../time/resolve/calendar.ts";
import type { Reader, Ring, Situation } from "./situation.ts";

/** After this long, "actually make it…" may as well be about a reminder that has rung since. */
const STILL_IN_MIND = 30 * MINUTE;

export const replyToRing: Reader = (text, situation) => {
  const rings = situation.replied?.rings ?? [];

  return (
    finishing(text, () => rings) ??
    repeating(text, rings) ??
    snoozing(text, situation, rings) ??
    quieting(text, situation, rings)
  );
};

/** "Never mind" leaves a question or a form. Right after a receipt, it takes that change back. */
export const takingBack: Reader = (text, { question, replied, justChanged, lastSet }) => {
  // After something was set, "oops, no" may lead up to a correction. After a Delete or a Done there is none to make.
  const isMeant = takesBack(text) || (regrets(text) && !lastSet()?.targets.length);

  return isMeant && !question && !replied && justChanged()
    ? { kind: "command", name: "undo", text: "" }
    : null;
};

/** "I didn't take it" takes back the Done of the ring that is meant, and never an older one. */
export const notDone: Reader = (text, { question, replied, itemsNamed, inMind, doneRing, finishedAs }) => {
  const words = question ? undefined : deniedIn(text);
  if (words === undefined) return null;

  const items = words ? itemsNamed(words).fitting : inMind().isSure ? inMind().items : [];
  const [runId = words ? finishedAs(words) : undefined, other] =
    !words && replied?.rings.length
      ? replied.rings.flatMap((ring) => (isOpen(ring) ? [] : ring.runId))
      : items.flatMap(({ kind, id }) => (kind === "task" && doneRing(id)) || []);
  if (other)
    return { kind: "refuse", reason: phrase("Which one? Name it, or press its Undo. Nothing was changed.") };

  return runId ? { kind: "notDone", runId } : null;
};

export const restoring: Reader = (text, { deletionOf, itemsNamed }) => {
  const words = restoredIn(text);
  const changeId = words && !itemsNamed(words).isWhole ? deletionOf(words) : undefined;

  return changeId === undefined ? null : { kind: "restore", changeId };
};

/** Right after a ring, most people type without replying to it. */
export const afterRing: Reader = (typed, situation) => {
  const { replied, question, justSnoozed, justRung } = situation;
  const answer = question?.wants === "ring" && asDone(typed);
  const text = answer || typed;
  const isAboutNothing = replied?.rings.length === 0 && !replied.item && replied.noteId === undefined;
  // "Done 2" may reply to the question that asked which.
  if (replied && !(isAboutNothing && readDone(text)?.saysWhich)) return null;
  if (!answer && isOfList(text, situation)) return null;

  // "Done" and "snooze" can mean nothing else, so they also reach a ring further up the chat.
  const done =
    allMedicines(text, situation) ??
    finishing(text, justSnoozed) ??
    finishing(text, () => justRung(true)) ??
    finishing(text, () => stillInView(text, situation)) ??
    doneAgain(text, situation);
  if (done) return done;

  const recent = justRung(asksToSnooze(typed) || asksToSkip(typed) || putsOff(typed) !== undefined);
  const rings = recent.length === 0 && asksToSnooze(typed) ? longerAgo(situation) : recent;
  // Under a card of the triage, "snooze" is not about a ring further up.
  if (rings.length === 0 || situation.inView().triage) return null;

  return (
    retiming(typed, situation, rings) ??
    snoozing(typed, situation, rings) ??
    quieting(typed, situation, rings)
  );
};

/** In reply to the card of a reminder or a task, a time moves it. */
export const replyToCard: Reader = (text, { replied, inMind, readChange, context }) => {
  const item = replied?.item;
  if (!item) return null;

  const [shown] = inMind().items;
  if (shown && readDone(text)?.fits(item.name))
    return { kind: "edit", edits: [{ item: shown, edit: { kind: "finish" } }] };

  const edited = asEdit(item, timeIn(text), context);
  if (edited) return edited;

  const reading = readChange(item, timeIn(text));

  return reading.kind === "unclear"
    ? null
    : { kind: "retime", options: [{ ...item, reading, edit: readMove(timeIn(text)) }] };
};

/** A model is left what is doubtful, and the answers to its own questions. */
export const secondThought: Reader = (text, situation) => {
  const intent = situation.replied ? null : retiming(text, situation, []);
  if (!intent || !situation.hasModel) return intent;

  const isPlain =
    intent.kind === "edit" ||
    (intent.options.length === 1 && intent.options[0]?.reading.kind === "understood");

  return isPlain && !situation.modelAwaitsAnswer() ? intent : null;
};

/** "5pm", right after a receipt. It yields to a question that still waits for its time. */
export const bareHour: Reader = (text, { replied, justChanged, lastSet, readChange, context }) => {
  const move = !replied && justChanged() && readMove(text);
  const isHour = move && move.kind === "move" && move.to && hasOnly(move.to, "clocks");
  const [only, other] = (isHour && lastSet()?.targets) || [];
  if (!only || other) return null;

  return (
    asEdit(only, text, context) ?? { kind: "retime", options: [{ ...only, reading: readChange(only, text) }] }
  );
};

const timeIn = (text: string): string => readSecondThought(text)?.time ?? text;
const isOpen = ({ state }: Ring): boolean => state !== "closed";
const isRinging = ({ state }: Ring): boolean => state === "ringing";

/** Whether "done 1 2" or "all done" is said to a list that is not the newest ring. */
function isOfList(text: string, { listed, lastRung, inMind, justChanged }: Situation): boolean {
  const isForAllShown = readDone(text)?.meansAll && inMind().items.length > 1 && !justChanged();
  if (!isForAllShown && !doneNumbersIn(text)) return false;

  const { rings } = lastRung();

  return listed().some(({ number, runId }) => rings[number - 1]?.runId !== runId || runId === undefined);
}

/** An older ring that is still the last message. Words that say which reach it for an hour more, after "Which?". */
function stillInView(text: string, { lastRung, context }: Situation): Ring[] {
  const { rings, followedAt } = lastRung();

  return followedAt === null || (readDone(text)?.saysWhich && context.now - followedAt < HOUR) ? rings : [];
}

/** The newest ring, however old, while it is the last message or still waits for Done. */
function longerAgo({ lastRung, stillWaiting }: Situation): Ring[] {
  const { rings, followedAt } = lastRung();
  const waiting = new Set(stillWaiting().map(({ runId }) => runId));

  return rings.filter(({ runId }) => followedAt === null || waiting.has(runId));
}

/** "Took all my meds" also reaches those that rang in other messages. */
function allMedicines(text: string, { stillWaiting, justRung }: Situation): Intent | null {
  const isAmong = allMedicinesIn(text);
  if (!isAmong) return null;

  const newest = justRung(true).filter((ring) => isOpen(ring) && readDone(text)?.fits(ring.title));
  const rings = [...newest, ...stillWaiting().filter(({ title }) => isAmong(title))];
  const runIds = [...new Set(rings.map(({ runId }) => runId))];

  return runIds.length > 1 ? { kind: "finishRings", runIds } : null;
}

function finishing(text: string, rings: () => Ring[]): Intent | null {
  const done = readDone(text);
  const all = done ? rings() : [];
  const meant = all.filter((ring, index) => isOpen(ring) && done?.fits(ring.title, index + 1));
  const [first, second] = meant;
  if (!first) return null;
  if (!second && done?.saysBoth && all.length === 1)
    return {
      kind: "edit",
      edits: [{ item: { kind: "task", id: first.taskId }, edit: { kind: "finish", which: "several" } }],
    };
  if (!second || done?.meansAll) return { kind: "finishRings", runIds: meant.map(({ runId }) => runId) };

  return { kind: "whichRing", number: all.indexOf(first) + 1 };
}

/** When the newest ring is done already, another "done" is for the one before it. */
function doneAgain(text: string, { justRung, stillRinging }: Situation): Intent | null {
  return finishing(text, stillRinging) ?? (readDone(text) && repeating(text, justRung(true)));
}

/** "Done" for a ring that is done must never reach the next one. */
function repeating(text: string, rings: Ring[]): Intent | null {
  const runIds = rings
    .filter((ring, index) => !isOpen(ring) && readDone(text)?.fits(ring.title, index + 1))
    .map(({ runId }) => runId);

  return runIds.length > 0 ? { kind: "alreadyDone", runIds } : null;
}

/** "Skip" lets a ring pass, and "stop" ends its nagging. Said to a plain repeat, "stop" is asked about. */
function quieting(text: string, { inMind }: Situation, rings: Ring[]): Intent | null {
  const [only, other] = rings.filter(isOpen);
  if (only && !other && asksToSkip(text)) return { kind: "skipRings", runIds: [only.runId] };

  const open = asksForQuiet(text) ? rings.filter(isOpen) : [];
  const runIds = open.filter(({ isPlainRepeat }) => !isPlainRepeat).map(({ runId }) => runId);
  if (runIds.length > 0) return { kind: "skipRings", runIds };

  const items = open.length > 0 ? inMind().items : [];

  return items.length > 0 ? { kind: "whichItem", edit: { kind: "end" }, items } : null;
}

/** A time snoozes the ring whose menu is open, or else those that are unanswered, or else all. */
function snoozing(text: string, situation: Situation, rings: Ring[]): Intent | null {
  if (rings.length > 0 && acknowledges(text)) return { kind: "thank", isForRing: true };

  const open = rings.filter(isOpen);
  const reading = open[0] && snoozeTime(text, situation, open[0]);
  if (!reading) return null;

  const { question } = situation;
  const inMenu = open.filter(({ runId }) => question?.wants === "time" && question.snoozes === runId);
  const meant = [inMenu, open.filter(isRinging)].find((some) => some.length > 0) ?? open;

  return {
    kind: "snoozeRings",
    runIds: meant.map(({ runId }) => runId),
    reading,
    closesMenu: inMenu.length > 0,
  };
}

/** "In an hour", and also "remind me again in an hour". */
function snoozeTime(text: string, situation: Situation, { runId }: Ring): TimeReading | null {
  const time = putsOff(text) ?? timeIn(text);
  const bare = situation.readSnooze(runId, withoutExcuse(time));
  if (bare.kind !== "unclear") return bare;

  const request = time === text ? situation.reminders()[0]?.reading : readRequest(time, situation.context);
  const isTimed = request?.kind === "understood" || request?.kind === "question";

  return isTimed && pointsAtRing(request.title) ? request : null;
}

/**
 * A new time for what the person last set or snoozed. Unless the words are plainly a correction,
 * they may also mean what has rung since, and then both are offered.
 */
function retiming(
  text: string,
  { lastSet, readChange, context }: Situation,
  rung: Ring[],
): IntentOf<"retime" | "edit"> | null {
  const said = readSecondThought(text);
  const last = said && lastSet();
  // A reminder that has itself just rung is snoozed, not moved.
  if (!last || rung.some(({ taskId }) => taskId === last.taskId)) return null;

  const [only, other] = last.targets;
  const edited = only && !other && !rung.some(isRinging) && asEdit(only, said.time, context);
  if (edited) return edited;

  // A correction completes the change before it, so it is no change that could be repeated by itself.
  const edit = said.isCorrection ? undefined : readMove(said.time);
  const newTimes = (targets: Target[]): NewTime[] =>
    targets
      .map((target) => ({ ...target, reading: readChange(target, said.time), edit }))
      .filter(({ reading }) => reading.kind !== "unclear");

  const own = newTimes(last.targets);
  if (own.length === 0) return null;

  const isCorrection = said.isCorrection && context.now - last.at <= STILL_IN_MIND;
  const ringing = (isCorrection ? [] : rung.filter(isRinging)).map(
    ({ title, runId }): Target => ({ name: title, purpose: { for: "snooze", runId } }),
  );

  return { kind: "retime", options: [...own, ...newTimes(ringing)] };
}

/** For words that keep part of the old time, as "daily" keeps the hour, or that may be about one time of a repeat. */
function asEdit(
  { purpose, series }: Target,
  words: string,
  { now, zone }: TimeContext,
): IntentOf<"edit"> | null {
  const move = purpose.for !== "snooze" && readMove(words);
  if (!move || !("input" in purpose)) return null;

  const item = { kind: purpose.for === "schedule" ? "schedule" : "task", id: purpose.input.id } as const;
  const editing = (edit: Edit): IntentOf<"edit"> => ({ kind: "edit", edits: [{ item, edit }] });
  const to = move.kind === "move" ? move.to : undefined;

  // An edit asks whether "2pm on Fridays" keeps the other days.
  if (series && (move.on?.recurs || (to?.recurs && to.weekdays && hasAny(to, "clocks", "periods"))))
    return editing(move);
  if (to && repeats(to)) return hasOnly(to, "every") ? editing(move) : null;
  // An edit asks whether today's weekday is today or in a week.
  if (!series) return to?.weekdays?.[0] === fieldsOf(toWall(now, zone)).weekday ? editing(move) : null;
  if (series.on) return editing({ ...move, on: move.on ?? series.on });
  if (series.isNew) return to ? null : editing({ ...move, reach: move.reach ?? "all" });

  return !to || namesDay(to) ? editing(move) : null;
}
