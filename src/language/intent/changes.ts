// Readers of sentences that change something by its name, or by "it". They decide which items are meant.

import { phrase } from "../../base/text/t.ts";
import type { Days, Edit } from "../edit.ts";
import { clausesIn, isCommonVerb, isFillerWord, readChanges, readPicks, readSame } from "../index.ts";
import type { Intent, IntentOf, ItemEdit, NamedItem } from "../intent.ts";
import type { Selection } from "../selection.ts";
import { namesDay, repeats } from "../time/parts.ts";
import type { ChangeWords, Subject } from "./change-words.ts";
import { onList } from "./pile.ts";
import type { Reader, Situation } from "./situation.ts";

const MOST_CLAUSES = 10;

/** Edits that cannot be about anything but the item in view, so "skip Friday" needs no "it". */
const NEED_NO_SUBJECT: Edit["kind"][] = ["skip", "rename", "priority"];

interface Meant extends Pick<ChangeWords, "edit" | "isOrder"> {
  items: NamedItem[];
  /** `whole` and `sure` are all to be changed, and `tie` holds the one that is. `unsure` ones are only offered. */
  fit: "whole" | "sure" | "tie" | "unsure" | "none";
  /** Typed words that name nothing. */
  missing?: string | undefined;
  isNamed: boolean;
}

/** A change that is understood in full, though it may take a press to say which item it is for. */
export const change: Reader = (text, situation) => {
  // A caption such as "invoice sent" describes its file, which must not be lost.
  if (situation.file) return null;

  // A hint is never sure, so its words need not be looked up among the titles.
  const ways = readChanges(text).filter(({ force }) => force !== "hint");

  return changing(ways, text, situation);
};

/** "Same for the dentist", right under the receipt of a change. */
export const sameChange: Reader = (text, situation) => {
  const waysFor = situation.file ? undefined : readSame(text);
  if (!waysFor) return null;

  const { edit } = situation.inView();
  const ways = edit && edit.kind !== "rename" ? waysFor(edit) : [];
  const intent = onList(ways, situation) ?? changing(ways, text, situation);
  if (intent || situation.hasModel) return intent;

  const [unfound] = ways.map((way) => meantBy(way, situation)).filter(({ missing }) => missing !== undefined);
  if (unfound)
    return { kind: "whichItem", edit: unfound.edit, items: unfound.items, missing: unfound.missing };

  const reason = phrase(
    "I can't tell which change to repeat, so nothing is changed. Say it in full, such as “move the dentist to Friday”.",
  );
  return { kind: "refuse", reason };
};

function changing(ways: ChangeWords[], text: string, situation: Situation): Intent | null {
  const meant = ways.map((way) => meantBy(way, situation));
  const sure = surest(meant);
  if (sure?.edit.kind === "move" && !sure.edit.to)
    // The time may be unread because a second change follows it. A model can ask for it, or find it earlier in the talk.
    return severalChanges(text, situation) ?? (situation.hasModel ? null : editing(sure));
  if (sure) return ofRing(sure, situation) ?? editing(sure);

  const tie = meant.find(({ fit }) => fit === "tie");
  if (tie) return { kind: "whichItem", edit: tie.edit, items: tie.items };

  return severalChanges(text, situation) ?? selecting(ways, situation);
}

/** "Paid the rent", when someone has just marked it done. */
export const finishedAlready: Reader = (text, { file, finishedAs }) => {
  for (const { subject, edit, force, suits } of file ? [] : readChanges(text)) {
    const runId =
      edit.kind === "finish" &&
      force !== "hint" &&
      subject.is === "named" &&
      finishedAs(subject.words, suits);
    if (runId) return { kind: "alreadyDone", runIds: [runId] };
  }

  return null;
};

/** "Remind me about the dentist on Friday instead" asks for no second reminder. */
export const cuedChange: Reader = (text, situation) =>
  situation.reminders()[0]?.reading.cued ? change(text, situation) : null;

/** What is left may be about an item, or about nothing here. The person is asked, or told so. */
export const doubtfulChange: Reader = (text, situation) => {
  const ways = readChanges(text);
  // "Them all to Friday" is no title to look for.
  const ofThem = ways.filter(({ subject }) => subject.is === "them");
  const meant = (ofThem.length > 0 ? ofThem : ways)
    .map((way) => meantBy(way, situation))
    .filter(({ fit, isOrder, missing }) => (missing === undefined ? fit === "unsure" : isOrder));
  const best = meant.find(({ missing }) => missing === undefined) ?? meant[0];
  if (best)
    return {
      kind: "whichItem",
      edit: best.edit,
      items: best.items,
      missing: best.missing,
      text: best.isNamed ? text : undefined,
    };

  const isAboutNothing = ways.some(
    ({ subject, isOrder }) => isOrder && !["named", "unsaid"].includes(subject.is),
  );
  const reason = phrase(
    "I can't tell what that is about, so nothing is changed. Use a word of its title, or say “everything overdue” or “all today's”.",
  );

  return isAboutNothing ? { kind: "refuse", reason } : null;
};

/** A number, "both", "yes" or a word of its title, in place of a press. */
export const answerWithItem: Reader = (text, { question }) => {
  if (question?.wants !== "item") return null;

  const positions = readPicks(text, question.count) ?? question.named(text);

  return positions.length > 0 ? { kind: "answerWhich", questionId: question.id, positions } : null;
};

function surest(meant: Meant[]): Meant | undefined {
  return meant.find(({ fit }) => fit === "whole") ?? meant.find(({ fit }) => fit === "sure");
}

/** Right after it rang, "skip" is about that ring and not the next. */
function ofRing({ items, edit }: Meant, { replied, stillRinging }: Situation): Intent | null {
  if (edit.kind !== "skip" || edit.days || edit.count || edit.on) return null;

  const runIds = (replied?.rings.length ? replied.rings : stillRinging())
    .filter(
      ({ taskId, state }) =>
        state !== "closed" && items.some(({ kind, id }) => kind === "task" && id === taskId),
    )
    .map(({ runId }) => runId);

  return runIds.length === items.length ? { kind: "skipRings", runIds } : null;
}

const refsOf = (items: NamedItem[]): Selection["items"] => items.map(({ kind, id }) => ({ kind, id }));

function editing({ items, edit }: Meant): Intent {
  const [item, other] = items;

  return item && !other
    ? { kind: "edit", edits: [{ item, edit }] }
    : { kind: "editMany", selection: { items: refsOf(items) }, edit };
}

function severalChanges(text: string, situation: Situation): IntentOf<"edit"> | null {
  const clauses = clausesIn(text);
  if (clauses.length < 2 || clauses.length > MOST_CLAUSES) return null;

  const edits: ItemEdit[] = [];
  for (const clause of clauses) {
    const named = readChanges(clause).filter(({ subject }) => subject.is === "named");
    const sure = surest(named.map((way) => meantBy(way, situation)));
    if (!sure) return null;

    edits.push(...sure.items.map((item) => ({ item, edit: sure.edit })));
  }

  return { kind: "edit", edits };
}

function selecting(ways: ChangeWords[], situation: Situation): Intent | null {
  for (const { subject, edit } of ways) {
    if (subject.is !== "selection" || edit.kind === "rename") continue;

    const { of, state, days = daysPicking(edit) } = subject;
    const due = days && situation.spanOf(days);
    const except = subject.except.map((words) => situation.itemsNamed(words).fitting);
    const items = subject.about ? situation.itemsNamed(subject.about).fitting : undefined;
    if (due === null || items?.length === 0 || except.some((items) => items.length === 0)) continue;

    const selection = { of, state, due, items: items && refsOf(items), except: refsOf(except.flat()) };
    return { kind: "editMany", selection, edit };
  }

  return null;
}

/** "Skip everything on Friday" is for what falls on Friday, but "on holidays" is no one stretch of time. */
function daysPicking(edit: Edit): Days | undefined {
  const days = edit.kind === "cancel" || edit.kind === "skip" ? edit.days : undefined;

  return days && "on" in days && days.on.some(({ daysOff }) => daysOff) ? undefined : days;
}

function meantBy(way: ChangeWords, situation: Situation): Meant {
  const { subject, edit, force, isOrder } = way;
  const found = subject.is === "named" ? byName(way, subject, situation) : inMind(way, situation);
  const isWeak = force === "hint" || (force === "loose" && subject.is === "named" && found.fit !== "whole");
  // The "all" of "move all Nova tasks to Friday" counts the items, and does not ask for every time of a repeat.
  const isEach = subject.is === "named" && subject.meansAll && found.items.length > 1;
  const isToDay = edit.kind === "move" && edit.to && namesDay(edit.to) && !repeats(edit.to);
  const meant = {
    ...found,
    edit: isEach && isToDay ? { ...edit, reach: undefined } : edit,
    isOrder,
    isNamed: subject.is === "named",
  };
  if (!isWeak || found.fit === "none") return meant;

  return { ...meant, fit: isOrder || force === "hint" ? "unsure" : "none" };
}

type Finding = Pick<Meant, "items" | "fit" | "missing">;

function byName(way: ChangeWords, subject: Extract<Subject, { is: "named" }>, situation: Situation): Finding {
  function find(words: string): Finding {
    const { fitting, near, isWhole } = situation.itemsNamed(words, way.suits);
    if (fitting.length === 0) return { items: near, fit: "none", missing: words };

    const items = fitting.length > 1 ? onItsDay(fitting, way.edit, situation) : fitting;

    return { items, fit: items.length > 1 && !subject.meansAll ? "tie" : isWhole ? "whole" : "sure" };
  }

  const asOne = find(subject.words);
  if (asOne.fit !== "none" || subject.names.length < 2) return asOne;

  // People leave out commas: "dentist bins and football".
  const each = subject.names.flatMap((name) => {
    const [found, words] = [find(name), name.split(" ").filter((word) => !isFillerWord(word))];
    const apart = found.fit === "none" && !words.some(isCommonVerb) ? words.map(find) : [];

    return apart.length > 1 && apart.every(({ fit }) => fit !== "none") ? apart : found;
  });
  const items = [...new Set(each.flatMap((one) => one.items))];
  const missing = each.find((one) => one.missing !== undefined)?.missing;
  if (missing !== undefined) return { items: [], fit: "none", missing };

  return { items, fit: each.some(({ fit }) => fit === "tie") ? "tie" : "sure" };
}

/** "The call on Friday" is the one of several that falls on that day. */
function onItsDay(items: NamedItem[], edit: Edit, { dueDuring }: Situation): NamedItem[] {
  const days =
    "on" in edit && edit.on
      ? { on: [edit.on] }
      : edit.kind === "cancel" || edit.kind === "skip"
        ? edit.days
        : undefined;
  const due = days ? dueDuring(items, days) : [];

  return due.length > 0 ? due : items;
}

function inMind({ subject, edit, suits, isOrder }: ChangeWords, situation: Situation): Finding {
  if (subject.is === "selection") return { items: [], fit: "none" };

  const { items: all, isSure } = situation.inMind();
  // A bare "done" or "every day" is not about something that is out of view.
  if (subject.is === "unsaid" && !isSure && !isOrder) return { items: [], fit: "none" };

  const items = all.filter(({ name }) => suits?.(name) ?? true);
  if (items.length === 0) return { items: [], fit: "none" };
  if (subject.is === "them" && items.length === 1)
    return isOrder ? { items, fit: "unsure" } : { items: [], fit: "none" };

  const isSaid =
    subject.is !== "unsaid" ||
    situation.replied !== null ||
    NEED_NO_SUBJECT.includes(edit.kind) ||
    (edit.kind === "move" && situation.justChanged());
  // A list does not say which time of a repeat "them" would change.
  const isVague =
    subject.is === "them" && items.some(({ awaitsDone }) => !awaitsDone) && !situation.justChanged();
  if (!isSure || !isSaid || isVague) return { items, fit: "unsure" };

  return { items, fit: items.length > 1 && subject.is !== "them" ? "tie" : "sure" };
}
