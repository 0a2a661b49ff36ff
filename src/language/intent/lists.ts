// Readers of sentences about lists and checklists. They decide which list or task is meant.
import { phrase } from "../../base/text/t.ts";
import { linkIn } from "../../base/text/tags.ts";
import { oneLine } from "../../base/text/words.ts";
import { entryFinder } from "../entries.ts";
import * as pack from "../index.ts";
import type { Intent, IntentOf } from "../intent.ts";
import { type ListDeed, type ListWords, soughtBy } from "../list-words.ts";
import { yesOrNo } from "../yes-no.ts";
import type { Reader, Situation } from "./situation.ts";

const MOST_CLAUSES = 10;

type Meaning = (way: ListWords, situation: Situation) => Intent | null;

const onList = (list: number | string, deed: ListDeed): Intent => ({ kind: "list", list, deed });

const addedBy = (deed: ListDeed): string[] | undefined => (typeof deed === "string" ? undefined : deed.add);
const sought = (deed: ListDeed): string[] => (typeof deed === "string" ? [] : soughtBy(deed));
const addsDetail = (deed: ListDeed): boolean => typeof deed !== "string" && pack.addsDetail(deed);

/** Each meaning is tried on every way to read the text, before the next. */
function reader(...meanings: Meaning[]): Reader {
  return (text, situation) => {
    // A caption describes its file, which must not be lost.
    const ways = situation.file ? [] : pack.readListWords(text);

    for (const meaning of meanings) {
      for (const way of ways) {
        const intent = meaning(way, situation);
        if (intent) return intent;
      }
    }

    return null;
  };
}

/** "Add oats to the shopping list", "take rice off shopping". */
const calledList: Meaning = (way, situation) =>
  way.noun !== null || sought(way.deed).length > 0 ? storedList(way, situation) : null;

const storedList: Meaning = ({ name, deed }, { lists }) => {
  const id = name ? lists.named(name) : undefined;

  return id === undefined ? null : onList(id, deed);
};

const repliedList: Meaning = ({ name, noun, deed }, { lists, itemsNamed }) => {
  if (lists.repliedTo === undefined || name !== "" || (noun === null && addsDetail(deed))) return null;

  const words = sought(deed);
  const isElsewhere =
    noun === null &&
    !lists.holding(words, false).includes(lists.repliedTo) &&
    words.some((each) => itemsNamed(each).fitting.length > 0);

  return isElsewhere ? null : onList(lists.repliedTo, deed);
};

/** "The list" is the one that holds the items, or is in view, or is the only one. */
const theList: Meaning = ({ name, noun, deed, typed }, { lists, hasModel }) => {
  if (name !== "" || (noun !== "list" && noun !== "own")) return null;

  const words = sought(deed);
  const among = words.length > 0 ? lists.holding(words, false) : lists.all();
  const inView = among.find((id) => id === lists.inView());
  if (inView !== undefined) return onList(inView, deed);
  if (noun === "list" || words.length > 0)
    return among.length + words.length === 0 && addedBy(deed)
      ? onList(pack.USUAL_LIST, deed)
      : oneOf(among, deed);
  if (!addedBy(deed) || !typed) return null;

  return among.length > 0 ? { kind: "whichList", among, deed, task: typed } : asTask(typed, hasModel);
};

function oneOf(among: number[], deed: ListDeed): Intent | null {
  const [first, second] = among;
  if (first === undefined) return null;

  return second === undefined ? onList(first, deed) : { kind: "whichList", among, deed };
}

/** A model reads a task's sentence better. */
const asTask = (text: string, hasModel: boolean): Intent =>
  hasModel ? { kind: "unread" } : { kind: "command", name: "task", text };

const toDo: Meaning = ({ noun, deed, typed }, { hasModel }) =>
  noun === "todo" && addedBy(deed) && typed ? asTask(typed, hasModel) : null;

/** A link for "my reading list" goes to the reading queue. */
const newList: Meaning = ({ name, mayBeNew, deed, typed = "" }) => {
  const isStart = typeof deed !== "string" && (deed.add !== undefined || Object.keys(deed).length === 0);

  return mayBeNew && isStart && !(linkIn(typed) && pack.isReadingList(name)) ? onList(name, deed) : null;
};

/** For a sentence that says "checklist" or "step", or names steps that the task has. */
const plainSteps: Meaning = (way, situation) =>
  way.noun === "checklist" || sought(way.deed).length > 0 ? steps(way, situation) : null;

const steps: Meaning = ({ name, noun, deed }, { lists, itemsNamed, inMind, replied }) => {
  const isCalled = noun === "checklist";
  if (typeof deed === "string" || (!isCalled && (noun !== null || addsDetail(deed)))) return null;

  const words = soughtBy(deed);
  // "Change the deadline to Friday" replaces no step.
  if (deed.add ? words.length > 0 && !isCalled : words.length === 0) return null;

  const items = name ? itemsNamed(name).fitting : isCalled || replied?.item ? inMind().items : [];
  const [task, other] = items.filter(({ kind, id }) => {
    const checklist = kind === "task" ? lists.stepsOf(id) : undefined;

    return checklist && (isCalled || words.every((each) => entryFinder(checklist)(each).length > 0));
  });
  if (task && !other) return { kind: "steps", taskId: task.id, edit: deed };

  const reason = phrase(
    "Several tasks fit, so nothing is changed. Reply to the card of the one that you mean.",
  );
  return task && isCalled ? { kind: "refuse", reason } : null;
};

/** "Add subtitles to the reel" may be much else, which a model tells better. */
const impliedSteps: Meaning = (way, situation) =>
  (way.name !== "" && situation.hasModel) || situation.reminders().length > 0 ? null : steps(way, situation);

/** "Got the milk" and "add eggs" name no list. */
const impliedList: Meaning = ({ name, noun, deed, typed }, { lists, hasModel, replied, reminders }) => {
  if (name !== "" || noun !== null || replied?.item) return null;

  const inView = lists.inView();
  const words = sought(deed);
  if (words.length > 0) {
    const among = lists.holding(words, true);

    return oneOf(inView !== undefined && among.includes(inView) ? [inView] : among, deed);
  }

  const isOfItems = addedBy(deed) ? !addsDetail(deed) && reminders().length === 0 : deed !== "delete";
  if (!isOfItems) return null;
  if (inView !== undefined) return onList(inView, deed);

  const among = addedBy(deed) && !hasModel ? lists.all() : [];
  return among.length > 0 ? { kind: "whichList", among, deed, task: typed } : null;
};

const missing: Meaning = ({ name, noun, mayBeNew, deed }, { itemsNamed, company }) => {
  const values = { name: oneLine(name, 60), isGroup: company.isGroup };

  if (noun === "checklist" && addedBy(deed))
    return {
      kind: "refuse",
      reason: phrase(
        "I can't tell which task that step is for. Use a word of its title, or reply to its card.",
      ),
    };

  return noun === "list" && mayBeNew && itemsNamed(name).fitting.length === 0
    ? {
        kind: "refuse",
        reason: phrase(
          "There is no list called “{name}”. /lists shows them all.{isGroup, select, true {} other { A group’s lists are asked for in that group.}}",
          values,
        ),
      }
    : null;
};

const called = reader(calledList, repliedList, plainSteps, toDo, theList, (way, situation) =>
  way.noun === null ? null : newList(way, situation),
);

/** A sentence that is plainly about a list or a checklist. */
export const listRequest: Reader = (text, situation) => {
  if (pack.asksForLists(text)) return { kind: "command", name: "lists", text: "" };

  return severalRequests(text, situation) ?? called(text, situation);
};

/** Items that follow a request, as in "add ham to the list and cheese", belong to it. */
function severalRequests(text: string, situation: Situation): Intent | null {
  const clauses = pack.listClausesIn(text);
  if (clauses.length < 2 || clauses.length > MOST_CLAUSES) return null;

  const requests: IntentOf<"list">[] = [];

  for (const clause of clauses) {
    const request = called(clause, situation);
    const added = addedBy(requests.at(-1)?.deed ?? "show");
    const more = added && !request && pack.bareItemsIn(clause);

    if (more) added.push(...more);
    else if (request?.kind === "list") requests.push(request);
    else return null;
  }

  return { kind: "lists", requests };
}

/** Four words or more, and no amount before them. */
const SENTENCE = /^\p{L}\S*(?: \S+){3}/u;

/** Most replies to a list are more items. */
export const replyToList: Reader = (text, situation) => {
  const id = situation.lists.repliedTo;
  if (id === undefined || situation.file || situation.reminders()[0]?.reading.cued) return null;

  const request = listRequest(text, situation) ?? reader(storedList)(text, situation);
  if (request) return request;

  const add = itemsAlone(text, situation);
  // "Ya compré el pan" is no item, and only a model can tell. Lines are a list whatever they hold.
  const mayBeSentence = !text.includes("\n") && add?.some((item) => SENTENCE.test(item));

  return add && !(mayBeSentence && situation.hasModel) ? onList(id, { add }) : null;
};

function itemsAlone(text: string, { context }: Situation): string[] | null {
  const isOther =
    pack.acknowledges(text) ||
    pack.greets(text) ||
    yesOrNo(text) !== undefined ||
    pack.readDone(text)?.fits("") ||
    pack.readTime(text, context).kind !== "unclear" ||
    pack.readListWords(text).some(({ deed }) => sought(deed).length > 0);
  const items = isOther ? null : pack.bareItemsIn(text);

  return items?.length ? items : null;
}

/** These yield to a change to a reminder or a task: "add 2pm to my meds", "bought the tickets". */
export const looseListRequest = reader(storedList, impliedList, impliedSteps, newList);

/** What no other reader took, when there is no model. */
export const lastListRequest: Reader = (text, situation) => {
  const { lists, replied } = situation;
  const need = pack.shoppingIn(text);
  const usual = need && lists.named(pack.USUAL_LIST);
  if (need && usual) return onList(usual, need);

  // A reply to a task's card may be any remark, unless the card has a checklist or the reply looks like one.
  const purpose = replied?.item?.purpose;
  const taskId = purpose?.for === "task" ? purpose.input.id : undefined;
  const isLikely = taskId && (lists.stepsOf(taskId)?.length || /^[-+•]|\n/.test(text));
  const add =
    isLikely && pack.readChanges(text).every(({ isOrder }) => !isOrder) && itemsAlone(text, situation);

  return add && !addsDetail({ add })
    ? { kind: "steps", taskId, edit: { add } }
    : reader(missing)(text, situation);
};
