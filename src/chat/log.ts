// /log, and putting right what it shows.
import { z } from "zod";
import { UserError } from "../base/errors.ts";
import type { Message } from "../base/text/message.ts";
import { phrase } from "../base/text/t.ts";
import { oneLine } from "../base/text/words.ts";
import type { Task } from "../db/tables.ts";
import { itemFinder } from "../engine/named.ts";
import { byId, defineOperation } from "../engine/operation.ts";
import { findOccurrence, type Occurrence } from "../engine/runs/occurrence.ts";
import type { Scope } from "../engine/scope.ts";
import { logCard, logList } from "../features/log/cards/log.ts";
import { alreadyDone } from "../features/log/cards/who.ts";
import { loggedItems } from "../features/log/entries.ts";
import { markDone, reopenOccurrence } from "../features/reminders/answers.ts";
import { redrawRing } from "../features/reminders/redraw.ts";

/** The repeats that the words fit. One that goes on is meant before a finished one of the same name. */
export function repeatsNamed(scope: Scope, words: string): Task[] {
  const { fitting, near } = itemFinder(scope, loggedItems(scope))(words);
  const items = fitting.length > 0 ? fitting : near;
  if (items.length === 0)
    throw new UserError(
      phrase("Nothing that repeats fits “{words}”. /log lists what there is.", { words: oneLine(words, 60) }),
    );

  const open = items.filter(({ status }) => status !== "done");
  return open.length > 0 ? open : items;
}

export function logFor(scope: Scope, words: string): Message {
  const items = words ? repeatsNamed(scope, words) : loggedItems(scope);
  const [only, other] = items;

  return only && !other ? logCard(scope, only) : logList(scope, items, 0, !words);
}

/** Done for one time that has come, however long ago, or the taking back of that. No other time is touched. */
export const putRight = defineOperation(
  "log.correct",
  byId.extend({ done: z.boolean() }),
  (scope, { id, done }): Occurrence => {
    const { origin } = findOccurrence(scope, id);
    if (done && origin.answer === "done")
      throw new UserError(alreadyDone(scope, origin), { kind: "conflict" });
    if (origin.cause !== "timer" || (!done && origin.answer !== "done"))
      throw new UserError(phrase("That one can't be changed here. Use the Undo on its receipt."));

    const occurrence = (done ? markDone : reopenOccurrence)(scope, { id });
    redrawRing(scope, id);

    return occurrence;
  },
);
