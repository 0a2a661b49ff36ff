// What follows when an agreement is given or ended, or one of its two people goes.

import { and, eq, isNotNull, isNull, not } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type Agreement, agreements, type Task, tasks } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { changeItem, findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { usedOf } from "../../engine/timers/stock.ts";
import { zoneLabel } from "../../time/zones.ts";
import { keepAsOwn } from "./actions.ts";
import type { Covers } from "./consent.ts";
import { contactOf } from "./contacts.ts";
import { handOver, write } from "./mirror.ts";
import { askerOf, chatName } from "./names.ts";
import { chatFor, chatOf, tell } from "./others.ts";
import { LIVE_LINKS, linkedWith, twinOf } from "./twins.ts";

const MOST_SHOWN = 5;

/** Runs in the chat that answered, after its answer or the Undo of one. */
export function afterAnswer(scope: Scope, { senderId, covers, status }: Agreement): void {
  if (covers === "reminders" && status !== "agreed") withdrawCopies(scope, senderId);

  const sender = chatOf(scope, senderId);
  if (!sender) return;

  const { id, name } = askerOf(scope);
  const zone = scope.workspace.timezone;
  const isSending = covers === "reminders" && status === "agreed";
  const isFar = isSending && zone !== null && zone !== zoneOf(sender);
  // A single time that has passed is still owed, unless it arrived under an earlier agreement.
  const waiting = (isSending ? sender.rows(tasks).all(and(LIVE_LINKS, linkedWith("sentTo", id))) : []).filter(
    (task) => !hasPassed(scope, task) || task.sentTo?.isStuck !== false || twinOf(sender, task),
  );

  for (const task of waiting) handOver(sender, task, []);

  tell(sender, () =>
    message(
      lines(
        answerLine(name, covers, status),
        isFar &&
          t("{name} is in another time zone ({zone}). Check the times.", { name, zone: zoneLabel(zone) }),
      ),
    ),
  );

  for (const task of isFar ? waiting.slice(0, MOST_SHOWN) : []) {
    const item = findItem(sender, "task", task.id);

    tell(sender, () => receipt(sender, { kind: "task", item, outcome: "created", changeId: null }));
  }
}

const hasPassed = ({ now }: Scope, { timing }: Task): boolean => timing.kind === "once" && timing.at <= now;

function answerLine(name: string, covers: Covers, status: Agreement["status"] | "gone"): string {
  return covers === "reminders"
    ? t(
        "{status, select, agreed {🤝 {name} has agreed to reminders from you.} declined {🚫 {name} has declined reminders from you, so none of yours rings there.} other {🚫 {name} no longer has an agreement with you, so none of your reminders rings there.}}",
        { name, status },
      )
    : t(
        "{status, select, agreed {🤝 {name} has agreed to be told when a reminder of yours gets no answer.} declined {🚫 {name} has declined your alerts, and is not told when a reminder gets no answer.} other {🚫 {name} no longer has an agreement with you, and is not told when a reminder gets no answer.}}",
        { name, status },
      );
}

export function withdrawCopies(scope: Scope, senderId: number): Task[] {
  return scope
    .rows(tasks)
    .all(and(LIVE_LINKS, linkedWith("sentBy", senderId)))
    .map((task) => {
      settleStock(scope, task);

      return write({ scope, task }, { deletedAt: scope.now });
    });
}

/** The sender will see no more of the Dones, so their row keeps the count that it showed. */
function settleStock(scope: Scope, copy: Task): void {
  const original = twinOf(scope, copy);
  const stock = original?.task.stock;
  // A copy that was brought back after the agreement ended has nothing more to tell.
  if (!stock || stock.countedAt !== copy.stock?.countedAt) return;

  const amount = Math.max(0, stock.amount - usedOf(scope, copy, stock));
  write(original, { stock: { ...stock, amount, countedAt: scope.now, firstDue: scope.now } });
}

/** Before a chat is erased, or its person removed. Whoever relied on it is told. */
export function partWays(scope: Scope): void {
  const leaver = askerOf(scope);

  for (const { id, senderId, covers } of scope.rows(agreements).all(eq(agreements.status, "agreed"))) {
    const sender = chatOf(scope, senderId);

    withdrawCopies(scope, senderId);
    scope.rows(agreements).delete(eq(agreements.id, id));
    if (sender) tell(sender, () => message(answerLine(leaver.name, covers, "gone")));
  }

  const sent = scope.rows(tasks).all(and(LIVE_LINKS, isNotNull(tasks.sentTo)));
  for (const id of new Set(sent.flatMap(({ sentTo }) => sentTo?.id ?? []))) {
    const theirs = chatOf(scope, id);
    const copies = theirs ? withdrawCopies(theirs, leaver.id) : [];

    if (theirs && copies.length > 0) tell(theirs, () => withdrawnCard(leaver.name, copies));
  }

  tellContacts(scope);
}

/** No news must not pass for good news. */
function tellContacts(scope: Scope): void {
  const watched = and(isNotNull(tasks.alert), isNull(tasks.deletedAt), not(eq(tasks.status, "done")));
  const contacts = scope
    .rows(tasks)
    .all(and(watched, isNull(tasks.linkKey)))
    .flatMap((task) => contactOf(scope, task)?.id ?? []);

  for (const id of new Set(contacts)) {
    tell(chatFor(scope, id), () =>
      message(
        t("🚫 {name}’s reminders have stopped, so you get no more alerts about them.", {
          name: chatName(scope),
        }),
      ),
    );
  }
}

function withdrawnCard(name: string, copies: Task[]): Message {
  return message(
    lines(
      t("🚫 The reminders that {name} set for you have stopped:", { name }),
      ...copies.slice(0, 20).map(({ title }) => bold(oneLine(title, 60))),
      copies.length > 20 && t("and {count} more", { count: copies.length - 20 }),
    ),
    [copies[0] && keepAsOwn.button(t("Keep them as mine"), copies[0].id)],
  );
}

/** Restores all that were withdrawn together with this one, with no tie to their sender. */
export const keepWithdrawn = defineOperation("sent.keep", byId, (scope, { id }): Change<"task">[] => {
  const { sentBy, deletedAt } = findItem(scope, "task", id, { orDeleted: true });
  if (!sentBy || deletedAt === null) throw new UserError(phrase("That button is out of date."));

  return scope
    .rows(tasks)
    .all(and(eq(tasks.deletedAt, deletedAt), linkedWith("sentBy", sentBy.id)))
    .map((task) =>
      changeItem(scope, "task", task, { sentBy: null, linkKey: null, alert: null, deletedAt: null }),
    );
});
