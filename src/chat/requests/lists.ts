// Carries out what is asked of a list, and tells the readers what they need to know of the chat's lists.
import { and, eq, sql } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { inRows, type Message, message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { isTask, type List, lists, questions, tasks } from "../../db/tables.ts";
import { findItem } from "../../engine/changes/items.ts";
import { justSent, subjectOfMessage } from "../../engine/outbox/sent.ts";
import { ask } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import { pickList } from "../../features/lists/actions.ts";
import { listCard, listReceipt, listsCard } from "../../features/lists/cards.ts";
import { eachList, listMeant, listNames } from "../../features/lists/find.ts";
import { deleteList, saveList } from "../../features/lists/operations.ts";
import { entryFinder } from "../../language/entries.ts";
import { bareItemsIn, itemsIn, readListWords } from "../../language/index.ts";
import type { ListLookups } from "../../language/intent/situation.ts";
import type { IntentOf } from "../../language/intent.ts";
import type { ListDeed } from "../../language/list-words.ts";
import { dismissQuestion } from "../actions.ts";

const MOST_NAME_WORDS = 4;

/** The list that a message of the bot's shows, or is the receipt of. */
export function listOfMessage(scope: Scope, messageId: number): List | undefined {
  const subject = subjectOfMessage(scope, messageId);
  if (subject) return subject.kind === "list" ? scope.rows(lists).get(subject.id) : undefined;

  // A pinned list outlasts the outbox's record of its message.
  return scope.rows(lists).first(eq(lists.messageId, messageId));
}

export function listLookups(scope: Scope, repliedTo: number | undefined): ListLookups {
  return {
    repliedTo: repliedTo === undefined ? undefined : listOfMessage(scope, repliedTo)?.id,
    all: () => listNames(scope).map(({ id }) => id),
    named: (name) => listMeant(listNames(scope), name)?.id,

    inView() {
      const messageId = repliedTo ?? justSent(scope)?.messageId;
      const list = messageId ? listOfMessage(scope, messageId) : undefined;

      return list?.deletedAt === null ? list.id : undefined;
    },

    holding: (items, isExact) =>
      eachList(scope, ({ id, entries }) => {
        const find = entryFinder(entries);

        return items.every((words) => find(words, isExact).length > 0) ? [id] : [];
      }),

    stepsOf(taskId) {
      const task = scope.rows(tasks).get(taskId);

      return task && isTask(task) ? task.checklist : undefined;
    },
  };
}

/** The message that asks for something, so that an edit of it can follow. */
export interface Said {
  messageId: number;
  date: number;
}

/** `list` is an id, or the name of one that is started if need be. */
export function doOnList(scope: Scope, list: number | string, deed: ListDeed, said?: Said): Message {
  if (typeof deed === "string") {
    if (typeof list === "string")
      throw new UserError(
        phrase(
          "There is no list called “{name}”. /lists shows them all.{isGroup, select, true {} other { A group’s lists are asked for in that group.}}",
          { name: oneLine(list, 60), isGroup: scope.workspace.isGroup },
        ),
      );

    return deed === "show"
      ? listCard(scope, findItem(scope, "list", list))
      : listReceipt(scope, deleteList(scope, { id: list }));
  }

  const before = typeof list === "number" ? findItem(scope, "list", list).lastEntryId : 0;
  const change = saveList(scope, typeof list === "number" ? { ...deed, id: list } : { ...deed, name: list });
  const { id, lastEntryId } = change.item;

  if (said && deed.add) {
    const entryIds = Array.from({ length: lastEntryId - before }, (_, index) => before + index + 1);
    ask(scope, { kind: "listed", ...said, listId: id, entryIds });
  }

  return Object.keys(deed).length === 0 ? listCard(scope, change.item) : listReceipt(scope, change);
}

export function askWhichList(scope: Scope, { among, deed, task }: IntentOf<"whichList">): Message {
  if (deed === "show") return listsCard(scope, false, 0);

  const id = ask(scope, { kind: "whichList", deed, task });
  const buttons = listNames(scope)
    .filter((list) => among.includes(list.id))
    .map((list) => pickList.button(`📋 ${oneLine(list.name, 20)}`, id, list.id));

  return message(t("❓ Which list? Nothing is changed yet."), ...inRows(buttons, 2), [
    task !== undefined && pickList.button(t("Add a task"), id, 0),
    dismissQuestion.button(t("Cancel"), id),
  ]);
}

/** What follows /list: a name, a name and then items or an order, or a whole sentence. */
export function readListCommand(scope: Scope, text: string): { list: number | string; deed: ListDeed } {
  const all = listNames(scope);
  const idOf = (name: string): number | undefined => listMeant(all, name)?.id;
  const deedIn = (rest: string): ListDeed =>
    readListWords(rest).find(({ name }) => name === "")?.deed ?? (rest ? { add: itemsIn(rest) } : {});

  const whole = idOf(text);
  if (whole !== undefined) return { list: whole, deed: "show" };

  const ways = readListWords(text).filter(({ name }) => name !== "");
  const way = ways.find(({ name }) => idOf(name)) ?? ways.find(({ mayBeNew }) => mayBeNew);
  if (way) return { list: idOf(way.name) ?? way.name, deed: way.deed };

  const [, label, items = ""] = /^([^:\n]+)[:\n](.*)$/s.exec(text) ?? [];
  if (label) return { list: idOf(label.trim()) ?? label, deed: deedIn(items.trim()) };

  const words = text.split(" ");
  for (let count = MOST_NAME_WORDS; count > 0; count -= 1) {
    const id = idOf(words.slice(0, count).join(" "));
    if (id !== undefined) return { list: id, deed: deedIn(words.slice(count).join(" ")) };
  }

  const [first = "", ...rest] = words;
  return text.includes(",")
    ? { list: first.replace(/,$/, ""), deed: deedIn(rest.join(" ")) }
    : { list: text, deed: {} };
}

/** An edited message adds what it now says, in place of what it added. Null if it added to no list. */
export function reviseListed(scope: Scope, said: Said, text: string, isCommand: boolean): Message | null {
  const { body } = questions;
  const isIt = sql`${body} ->> '$.kind' = 'listed' and ${body} ->> '$.messageId' = ${said.messageId}`;
  // Message ids start over when a group becomes a supergroup, so the date must fit too.
  const stored = scope.rows(questions).first(and(isIt, sql`${body} ->> '$.date' = ${said.date}`));
  if (stored?.body.kind !== "listed") return null;

  const { listId, entryIds } = stored.body;
  const list = findItem(scope, "list", listId);
  const ways = readListWords(text);
  const way =
    ways.find(({ name }) => listMeant(listNames(scope), name)?.id === listId) ??
    ways.find(({ name }) => !name);
  const deed = isCommand ? readListCommand(scope, text).deed : way?.deed;
  const add = deed ? typeof deed !== "string" && deed.add : ways.length === 0 && bareItemsIn(text);
  if (!add)
    throw new UserError(
      phrase("I can't follow that edit, so “{name}” is as it was. Send a new message.", { name: list.name }),
    );

  // What someone has ticked meanwhile stays as it is.
  const own = list.entries.filter(({ id }) => entryIds.includes(id));
  const find = entryFinder(own);
  const kept = add.flatMap((words) => find(words, true));
  const change = saveList(scope, {
    id: listId,
    remove: own.filter((entry) => !entry.done && !kept.includes(entry)).map(({ id }) => id),
    add: add.filter((words) => !find(words, true).some(({ done }) => done)),
  });

  const made = change.item.entries.filter(({ id }) => id > list.lastEntryId);
  scope
    .rows(questions)
    .set(stored.id, { body: { ...stored.body, entryIds: [...kept, ...made].map(({ id }) => id) } });

  return listReceipt(scope, change);
}
