// An alert waits in the outbox of the person to be told, and is checked against its ring until it leaves.
import { and, eq } from "drizzle-orm";
import { phrase } from "../../base/text/t.ts";
import { type OutboxRow, outbox, runs, tasks } from "../../db/tables.ts";
import type { MessageHooks } from "../../engine/features.ts";
import { nextUpdate } from "../../engine/inbox/updates.ts";
import { wasRefused } from "../../engine/outbox/refusals.ts";
import { type Occurrence, rangAt } from "../../engine/runs/occurrence.ts";
import type { Scope } from "../../engine/scope.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { alertCard, toldCard } from "./cards/alerts.ts";
import { contactOf } from "./contacts.ts";
import { chatOf, tell } from "./others.ts";
import { deliveredAt } from "./twins.ts";
import { endingOf, LOOK_AGAIN, setWatch, tellUnreached } from "./watch.ts";

// A bot that can write but not read holds an alert this long, and then says that it cannot tell.
const LONGEST_HOLD = 30 * MINUTE;

const OWED = and(eq(outbox.status, "owed"), eq(outbox.kind, "alert"));

/** The ring, if it raised this very alert for this chat. */
function sourceOf(theirs: Scope, { crossing }: OutboxRow): (Occurrence & { scope: Scope }) | undefined {
  const scope = crossing && chatOf(theirs, crossing.chatId);
  const origin = crossing && scope?.rows(runs).get(crossing.run);
  if (!scope || origin?.watch?.to?.id !== theirs.workspace.chatId) return undefined;

  const task = scope.rows(tasks).get(origin.subjectId);
  return task && { scope, task, origin };
}

export const ALERTS: MessageHooks<Scope> = {
  /** A Done may still wait at Telegram, or in the inbox. */
  isGathering(theirs) {
    const { core, now } = theirs;
    const { deafSince } = core.hearing;

    return theirs
      .rows(outbox)
      .all(OWED)
      .some(({ createdAt, crossing }) => {
        const isUnread = deafSince !== null || nextUpdate(core, crossing?.chatId ?? 0) !== undefined;

        return isUnread && now - Math.max(createdAt, deafSince ?? 0) < LONGEST_HOLD;
      });
  },

  whyUnwanted(theirs, { row }) {
    const source = sourceOf(theirs, row);
    const watch = source?.origin.watch;
    const isWanted =
      source &&
      watch?.state === "raised" &&
      watch.at === row.crossing?.at &&
      contactOf(source.scope, source.task)?.id === theirs.workspace.chatId &&
      !endingOf(source.scope, source) &&
      (watch.cause !== "undelivered" || arrivalOf(source) === null);
    if (!isWanted) return phrase("it was no longer needed");

    return theirs.now - row.createdAt > 7 * DAY ? phrase("it was out of date") : null;
  },

  draw(theirs, [first]) {
    const source = sourceOf(theirs, first.row);
    if (!source) throw new Error("An alert was drawn with no ring.");

    const message = alertCard(source.scope, theirs, source, arrivalOf(source));
    return { contents: [first], payload: { type: "message", message } };
  },

  afterSend(theirs, { row }, result) {
    const { core, now } = theirs;
    // While nothing can be sent either, the hold starts anew, so that the answers are read first afterwards.
    if (result.status === "retry" && core.hearing.deafSince !== null) core.hearing.deafSince = now;

    const source = sourceOf(theirs, row);
    const watch = source?.origin.watch;
    if (!source || !watch?.to) return;

    const { scope, task, origin } = source;
    const { name } = watch.to;

    if (result.status === "sent") {
      // If it was answered while this was in flight, the timer sends the all-clear.
      setWatch(scope, origin, { state: "told", toldAt: now }, now);
      if (watch.cause !== "undelivered" && !endingOf(scope, source))
        tell(scope, () => toldCard(task, name), { isUrgent: true, topicId: task.topicId });
    } else if (result.status === "retry" && result.uncertain) {
      // It may have arrived, so an all-clear is owed.
      setWatch(scope, origin, { toldAt: now }, now);
    } else if (result.status === "retry") {
      // So Telegram is down, and the ring is not to blame.
      if (watch.cause === "undelivered" && scope.workspace.state === "active")
        setWatch(scope, origin, { state: "waiting" }, now + LOOK_AGAIN);
    } else if (result.status === "unreachable" || (result.status === "rejected" && !wasRefused(row))) {
      tellUnreached(scope, task, name);
    }
  },
};

const arrivalOf = ({ scope, origin }: Occurrence & { scope: Scope }): number | null =>
  deliveredAt(scope, origin, rangAt(origin));
