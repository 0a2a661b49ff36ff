// Readers of what people say to a list that they are clearing: "move 1 to tomorrow", "plants tomorrow", "the rest".

import type { NumberedRow } from "../../base/text/message.ts";
import { phrase, type Wording } from "../../base/text/t.ts";
import type { Edit } from "../edit.ts";
import {
  choiceIn,
  clearsOverdue,
  doneNumbersIn,
  isTheRest,
  readChanges,
  readDone,
  readMove,
  readPositions,
} from "../index.ts";
import type { Intent } from "../intent.ts";
import type { Selection } from "../selection.ts";
import { namesDay, repeats } from "../time/parts.ts";
import type { ChangeWords } from "./change-words.ts";
import type { Reader, Situation } from "./situation.ts";

// A longer number may name an item, as in "delete 1040".
const LONGEST_LIST = 99;

const NO_SUCH_LINE = phrase("No reminder or task on the list has that number, so I changed nothing.");
const TOO_LONG = phrase(
  "That list goes on beyond its page, so I changed nothing. Use its numbers, or say “everything overdue” or “all today's”.",
);

const refusal = (reason: Wording | null): Intent | null => (reason ? { kind: "refuse", reason } : null);
const refsOf = (rows: NumberedRow[]): Selection["items"] =>
  rows.map(({ taskId }) => ({ kind: "task", id: taskId }));

export const clearing: Reader = (text) => (clearsOverdue(text) ? { kind: "clearOverdue" } : null);

/** "Delete 2", "done 1 3". */
export const isAboutLines = (text: string): boolean =>
  Boolean(doneNumbersIn(text)) ||
  readChanges(text).some(
    ({ subject, isOrder, force }) =>
      isOrder && force === "plain" && subject.is === "named" && readPositions(subject.words) !== null,
  );

/** "Tomorrow" or "drop", under a card of the triage. */
export const answerToTriage: Reader = (text, { inView, inMind, file }) => {
  const [typed, done] = file ? [] : [choiceIn(text), readDone(text)];
  const card = (typed || done) && inView().triage;
  if (!card) return null;

  const isDone = !done?.meansAll && inMind().items.some(({ name }) => done?.fits(name));
  const choice = done ? isDone && "done" : typed;

  return choice ? { kind: "answerTriage", card, choice } : null;
};

/** "Drop them" or "Friday", under a question about several. */
export const answerToBulk: Reader = (text, { inView, file }) => {
  const [choice, move] = file ? [] : [choiceIn(text), readMove(text)];
  const asked = (choice || move) && inView().bulk;
  if (!asked) return null;

  // A question with one button asks for a yes, and no other day.
  const { questionId, edits } = asked;
  const wanted = choice === "done" ? "finish" : choice === "drop" ? "delete" : undefined;
  const [first, second] = edits;
  const moved =
    first?.kind === "move" && second && move?.kind === "move" ? { ...first, to: move.to } : undefined;
  const edit = edits.find(({ kind }) => kind === wanted) ?? moved;

  return edit ? { kind: "answerBulk", questionId, edit } : null;
};

export const changeToList: Reader = (text, situation) =>
  situation.file ? null : onList(readChanges(text), situation);

export function onList(ways: ChangeWords[], situation: Situation): Intent | null {
  for (const way of ways) {
    const { subject } = way;
    const intent =
      subject.is === "named"
        ? ofList(way, subject.words, situation)
        : subject.is === "them" && (ofAllPages(way, situation) ?? ofListAbove(way, situation));
    if (intent) return intent;
  }

  return null;
}

function ofList(
  { edit, force, isOrder, suits }: ChangeWords,
  words: string,
  situation: Situation,
): Intent | null {
  // A verb such as "ate" in "ate the rest" finishes only a title that has it.
  if (suits || (edit.kind === "move" && (!edit.to || edit.on))) return null;

  const { listed, itemsNamed, inMind, context } = situation;
  const isLate = ({ at }: NumberedRow): boolean => at !== undefined && at <= context.now;
  const movesToDay = edit.kind === "move" && namesDay(edit.to ?? {}) && !repeats(edit.to ?? {});

  if (isTheRest(words))
    return (force !== "hint" || movesToDay) && edit.kind !== "rename" ? ofTheRest(edit, situation) : null;

  const numbers = readPositions(words);
  if (Array.isArray(numbers)) {
    const rows = listed().filter(({ number }) => numbers.includes(number));
    // Away from the list, "move 3 to 4pm" is about three o'clock.
    const isUnderList = inMind().items.length > 1;
    const isClear = isOrder
      ? edit.kind !== "move" || movesToDay || isUnderList
      : isUnderList && force === "loose" && (edit.kind !== "move" || movesToDay);

    if (!isClear) return null;
    if (rows.length === numbers.length) return { kind: "editRows", rows, edit };
    if (numbers.some((number) => number > LONGEST_LIST)) return null;

    const isMissing = listed().length > 0 && edit.kind !== "move";

    return refusal(situation.whyUnlisted() ?? (isMissing ? NO_SUCH_LINE : null));
  }

  // A name and a day is elsewhere only a hint. For something overdue on the list, it can only be its new day.
  const [item, other] = force === "hint" && movesToDay ? itemsNamed(words).fitting : [];
  const rows = item?.kind === "task" && !other ? listed().filter(({ taskId }) => taskId === item.id) : [];

  return rows.length === 1 && rows.every(isLate) ? { kind: "editRows", rows, edit } : null;
}

/** The lines of the list that have not been dealt with. Whatever reaches beyond the page is asked about first. */
function ofTheRest(
  edit: Edit,
  { listed, whyUnlisted, isAsListed, wholeList, context }: Situation,
): Intent | null {
  const whole = wholeList();
  const rows = listed().filter(isAsListed);
  if (whole === null) return refusal(TOO_LONG);
  if (whole) {
    const except = refsOf(listed().filter((row) => !rows.includes(row)));

    return { kind: "editMany", selection: { ...whole, except }, edit, asksFirst: true };
  }
  if (listed().length === 0) return refusal(whyUnlisted());

  const items = refsOf(rows);
  if (rows.every(({ at = Infinity, runId }) => runId !== undefined || at <= context.now))
    return { kind: "editMany", selection: { state: "overdue", items }, edit };

  return edit.kind === "move" && rows.every(({ at }) => at !== undefined)
    ? { kind: "editRows", rows, edit }
    : { kind: "editMany", selection: { items }, edit, asksFirst: true };
}

/** After a receipt for one item, "move them all" may be about the list before it. */
function ofListAbove({ edit, isOrder, force, suits }: ChangeWords, situation: Situation): Intent | null {
  const { inMind, listed, isAsListed, replied } = situation;
  const isClear = isOrder && force === "plain" && !suits && edit.kind !== "rename";
  if (!isClear || replied || inMind().items.length > 1 || listed().filter(isAsListed).length < 2) return null;

  const rest = ofTheRest(edit, situation);
  if (rest?.kind === "editRows")
    return { kind: "editMany", selection: { items: refsOf(rest.rows) }, edit, asksFirst: true };

  return rest?.kind === "editMany" ? { ...rest, asksFirst: true } : rest;
}

/** "Move them all", right under one page of a longer list. */
function ofAllPages(
  { edit, isOrder, suits }: ChangeWords,
  { listed, inMind, justChanged, wholeList }: Situation,
): Intent | null {
  const { items, isSure } = inMind();
  const isOfPage =
    isSure && items.length > 1 && items.every(({ id }) => listed().some(({ taskId }) => taskId === id));
  if (!isOfPage || !isOrder || suits || edit.kind === "rename" || justChanged()) return null;

  const selection = wholeList();

  return selection
    ? { kind: "editMany", selection, edit, asksFirst: true }
    : refusal(selection === null ? TOO_LONG : null);
}
