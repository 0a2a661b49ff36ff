// The sender's side of a reminder for someone else.

import { randomUUID } from "node:crypto";
import { and, desc, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { nicknamed } from "../../engine/access/members.ts";
import { itemFinder } from "../../engine/named.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { breakAt, timesOf } from "../../engine/timers/breaks.ts";
import { nextSlot } from "../../engine/timers/slots.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { formatInstant } from "../../language/format.ts";
import { occurrencesUpTo } from "../../time/occurrences.ts";
import { MINUTE } from "../../time/units.ts";
import { type Consent, consentOf } from "./consent.ts";
import { type AlertInput, alertFrom } from "./contacts.ts";
import { consentFor, lastOutcome } from "./fate.ts";
import { handOver } from "./mirror.ts";
import { fitsName, personOf } from "./names.ts";
import { tell } from "./others.ts";
import { LIVE_LINKS } from "./twins.ts";

export const sendToSchema = z.object({ id: z.int().positive(), theirClock: z.boolean().optional() });

function sentColumns(scope: Scope, to: z.infer<typeof sendToSchema>): Pick<Task, "sentTo" | "linkKey"> {
  checkRecipient(scope, to.id);

  return { sentTo: { ...personOf(scope, to.id), theirClock: to.theirClock }, linkKey: randomUUID() };
}

/** The columns for who gets a reminder and who is told of it. Undefined ones stay as they are. */
export function crossingColumns(
  scope: Scope,
  {
    sendTo,
    alert,
  }: { sendTo?: z.infer<typeof sendToSchema> | undefined; alert?: AlertInput | null | undefined },
  stored: Task | undefined,
): Partial<Pick<Task, "sentTo" | "linkKey" | "alert">> {
  if (stored && sendTo && sendTo.id !== stored.sentTo?.id)
    throw new UserError(
      phrase("A reminder can’t move to another person’s chat. Delete it, and set a new one."),
    );

  const sent = sendTo && !stored ? sentColumns(scope, sendTo) : {};
  return { ...sent, ...(alert !== undefined && { alert: alertFrom(scope, alert, stored ?? sent) }) };
}

export function checkRecipient(scope: Scope, id: number): void {
  const { isGroup, chatId } = scope.workspace;
  const consent = consentOf(scope, chatId, id, "reminders");

  if (isGroup || id === chatId || consent === "gone")
    throw new UserError(
      phrase("I can send a reminder only from a private chat, to someone else who is invited."),
    );
  if (consent === "declined")
    throw new UserError(
      phrase(
        "{name} has declined reminders from you, so I won't ask again. They can allow them in /agreements.",
        {
          name: personOf(scope, id).name,
        },
      ),
    );
  if (scope.rows(tasks).count(and(LIVE_LINKS, isNotNull(tasks.sentTo))) >= LIMITS.sentReminders)
    throw new UserError(
      phrase("You have {limit} open reminders for others, which is the limit. Delete some, then try again.", {
        limit: LIMITS.sentReminders,
      }),
    );
}

/** Among the newest, be they open or not. */
export function remindersFor(scope: Scope, name: string, words = ""): Task[] {
  const theirs = scope
    .rows(tasks)
    .all(isNotNull(tasks.linkKey), { orderBy: [desc(tasks.id)], limit: 2 * LIMITS.sentReminders })
    .filter(({ sentTo: to }) => to && (fitsName(to.name, name) || nicknamed(scope, name).includes(to.id)));

  return words && theirs.length > 0 ? itemFinder(scope, theirs)(words).fitting : theirs;
}

/** Its time has come. It rings in the other chat, so here it only moves on, and looks whether it arrived. */
export function passSent(scope: Scope, task: Task, dueAt: number): void {
  // The copy may be missing, as after an import.
  handOver({ ...scope, saidAt: dueAt - 1 }, task, []);

  const { latest } = occurrencesUpTo(timesOf(task), zoneOf(scope, task), dueAt, scope.now);
  const next = nextSlot(scope, task, latest);

  setTimer(scope, "task", task.id, next);
  scope.rows(tasks).set(task.id, { firedThrough: latest, dueAt: next ?? latest });

  const isAgreed = consentFor(scope, task) === "agreed";
  // After an outage only the latest time rings, so no alert covers those before it.
  if (isAgreed && latest > dueAt && !breakAt(task, dueAt))
    tell(scope, () => {
      const time = formatInstant(dueAt, timeContext(scope));

      return notGot(task, t("It was due {time}, while I was not running.", { time }));
    });

  const wait = isAgreed ? MINUTE : 0;
  if (!breakAt(task, latest)) setTimer(scope, "arrival", task.id, scope.now + wait);
}

/** Tells the sender of a ring that has not arrived, once until one does. */
export function checkArrival(scope: Scope, taskId: number): void {
  const task = scope.rows(tasks).get(taskId, LIVE_LINKS);
  if (!task?.sentTo || !task.enabled) return;

  const consent = consentFor(scope, task);
  const outcome = lastOutcome(scope, task)?.is;
  if (outcome === "sending") {
    setTimer(scope, "arrival", taskId, scope.now + 5 * MINUTE);
    return;
  }

  const isStuck = consent !== "agreed" || outcome === "undelivered";
  scope.rows(tasks).set(taskId, { sentTo: { ...task.sentTo, isStuck } });

  if (isStuck && !task.sentTo.isStuck) tell(scope, () => notArrived(task, consent));
}

function notArrived(task: Task, consent: Consent): Message {
  const { sentTo, timing } = task;
  const name = sentTo?.name ?? "";
  const why = t(
    "{consent, select, agreed {It is due, but I could not deliver it.} declined {It is due, but {name} has declined reminders from you.} gone {It is due, but {name} no longer uses this bot.} other {It is due, but {name} has not agreed yet. {isOnce, select, true {If they do, it still arrives, marked late.} other {If they do, it starts with its next time.}}}}",
    { consent, name, isOnce: "at" in timing },
  );

  return notGot(task, why);
}

function notGot({ id, title, sentTo }: Task, why: string): Message {
  const name = sentTo?.name ?? "";
  const heading = t.rich("⚠️ {name} has not got this: {title}", { name, title: bold(oneLine(title, 100)) });

  return { ...message(lines(heading, why)), about: { kind: "task", id } };
}
