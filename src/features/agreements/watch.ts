// The wait for an answer to one ring. Whatever happens to the ring only sets the timer, and `fireAlert` works out
// from the rows what is due, so it may run at any time.

import { and, desc, eq, gt, isNull, lt, ne, type SQL, sql } from "drizzle-orm";
import type { Message } from "../../base/text/message.ts";
import { type Phrase, phrase } from "../../base/text/t.ts";
import type { Alert, Ending, Watch } from "../../db/shapes/crossing.ts";
import { type Run, runs, type Task, tasks } from "../../db/tables.ts";
import type { Answered } from "../../engine/features.ts";
import { owe, RANKS } from "../../engine/outbox/post.ts";
import { isPaused } from "../../engine/pause.ts";
import { heldUntil, type Occurrence, rangAt } from "../../engine/runs/occurrence.ts";
import type { Scope } from "../../engine/scope.ts";
import { breakAt } from "../../engine/timers/breaks.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../time/units.ts";
import { arrivedCard, endingCard, pauseCard, unreachedCard } from "./cards/alerts.ts";
import { askIfUnasked, consentToAlert, contactOf } from "./contacts.ts";
import { askerOf } from "./names.ts";
import { chatFor, tell } from "./others.ts";
import { deliveredAt, timedRunsOf } from "./twins.ts";

// Telegram drops a button press that the bot has not fetched by then.
const PRESS_LASTS = 150 * SECOND;

const LONG_SNOOZE = 2 * HOUR;

const LAST_TRY = 5 * SECOND;

export const LOOK_AGAIN = 5 * MINUTE;

const owesWord = (watch: Watch | null): boolean =>
  watch?.toldAt !== undefined && watch.clearedAt === undefined;

export function setWatch(scope: Scope, origin: Run, patch: Partial<Watch>, dueAt?: number): void {
  const at = patch.state && patch.state !== origin.watch?.state ? scope.now : (origin.watch?.at ?? scope.now);

  scope.rows(runs).set(origin.id, { watch: { state: "waiting", since: at, ...origin.watch, at, ...patch } });
  if (dueAt !== undefined) setTimer(scope, "alert", origin.id, dueAt);
}

/** A ring, or the end of its snooze, starts the wait. */
export function watchRing(scope: Scope, task: Task, origin: Run, since: number = scope.now): void {
  if (!task.alert || origin.aheadOf !== null) return;

  askIfUnasked(scope, task);
  setWatch(scope, origin, { state: "waiting", since, reason: undefined }, since + task.alert.afterMs);
}

/** The ring has arrived, which may be long after the wait was begun. */
export function followDelivery(scope: Scope, task: Task, run: Run): void {
  if (task.alert) setTimer(scope, "alert", run.originId ?? run.id, scope.now);
}

/** After Done, Snooze or Skip, or the Undo of one. */
export function watchAnswer(scope: Scope, { task, run: origin }: Pick<Answered, "task" | "run">): void {
  if (!origin.watch) return;

  // Undo leaves a minute to give another answer.
  const since = Math.max(origin.watch.since, scope.now + MINUTE - (task.alert?.afterMs ?? 0));

  if (origin.watch.state === "ended" && !endingOf(scope, { task, origin }))
    watchRing(scope, task, origin, since);
  else setTimer(scope, "alert", origin.id, scope.now);

  // Its Done also answers the alerts that were raised for rings before it.
  for (const id of scope.rows(runs).ids(raisedBefore(task, origin))) setTimer(scope, "alert", id, scope.now);
}

/** After any change to the reminder. */
export function followChange(scope: Scope, task: Task, columns: string[]): void {
  if (!task.alert && !columns.includes("alert")) return;

  const isOver = task.deletedAt !== null || task.status === "done";
  const isSwitched = columns.includes("enabled") && !isOver;
  if (isSwitched || (columns.includes("deletedAt") && task.timing.kind !== "once"))
    tellOfPause(scope, task, task.deletedAt !== null ? "deleted" : task.enabled ? "resumed" : "paused");

  const origin = scope.rows(runs).first(and(timedRunsOf(task), ne(runs.status, "skipped")), desc(runs.id));
  if (!origin) return;

  const { state, at = 0 } = origin.watch ?? {};
  // Many never press Done, so an older ring is not one that a new alert, or a resumed reminder, is meant for.
  const isFresh = scope.now - Math.max(rangAt(origin), state === "ended" ? at : 0) < HOUR;

  if (state === undefined || state === "untold") {
    if (isFresh && columns.includes("alert")) watchRing(scope, task, origin);
  } else if (
    state !== "ended" ||
    isFresh ||
    columns.includes("status") ||
    origin.watch?.ending === "snoozed"
  ) {
    watchAnswer(scope, { task, run: origin });
  }
}

/** The first time that a pause of the chat silences. */
export function followSilence(scope: Scope, task: Task, at: number): void {
  if (task.alert && isPaused(scope, at) && (task.firedThrough ?? 0) < (scope.workspace.pausedAt ?? 0))
    tellOfPause(scope, task, "away");
}

/** A group's alert rests on the agreement of whoever set it, and so ends when they leave. */
export function tellOfLeaver(scope: Scope, userId: number): void {
  const isTheirs = and(
    sql`${tasks.alert} ->> '$.by.id' = ${userId}`,
    isNull(tasks.deletedAt),
    ne(tasks.status, "done"),
  );

  for (const task of scope.rows(tasks).all(isTheirs)) tellOfPause(scope, task, "left");
}

/** No news must not pass for good news. */
function tellOfPause(
  scope: Scope,
  task: Task,
  what: "left" | "paused" | "away" | "resumed" | "deleted",
): void {
  const contact = contactOf(scope, task);

  if (contact && contact.id !== task.sentBy?.id)
    tell(chatFor(scope, contact.id), (theirs) => pauseCard(scope, theirs, task, what));
}

/** Why the ring needs no answer now. */
export function endingOf(scope: Scope, { task, origin }: Occurrence): Ending | null {
  const { timing } = task;
  const isLaterDone = and(timedRunsOf(task), gt(runs.id, origin.id), eq(runs.answer, "done"));

  if (origin.answer === "done" || task.status === "done") return "done";
  if (scope.rows(runs).first(isLaterDone)) return "later";
  if (task.deletedAt !== null) return "deleted";
  if (!task.enabled) return "paused";
  if (breakAt(task, origin.scheduledAt)) return "skipped";
  if ("at" in timing && timing.at !== origin.scheduledAt) return timing.kind === "once" ? "moved" : "skipped";

  return origin.answer;
}

function raisedBefore(task: Task, { id }: Run): SQL | undefined {
  return and(timedRunsOf(task), lt(runs.id, id), sql`${runs.watch} ->> '$.state' in ('raised', 'told')`);
}

export function fireAlert(scope: Scope, runId: number, dueAt: number): void {
  const origin = scope.rows(runs).get(runId);
  const task = origin && scope.rows(tasks).get(origin.subjectId);
  if (!origin?.watch || !task) return;

  const { watch } = origin;
  const ending = endingOf(scope, { task, origin });
  if (ending) {
    end(scope, { task, origin }, ending);
    return;
  }

  const arrivedAt = deliveredAt(scope, origin, rangAt(origin));
  const isOut = watch.state === "raised" || watch.state === "told";
  const hasArrivedSince = isOut && watch.cause === "undelivered" && arrivedAt !== null;
  if (watch.state !== "waiting" && !hasArrivedSince) return;

  const { alert } = task;
  if (!alert) {
    setWatch(scope, origin, { state: "untold", reason: phrase("the alert was taken off") });
    return;
  }

  if (hasArrivedSince && owesWord(watch)) followUp(scope, task, watch, () => arrivedCard(scope, task));

  const deadline = Math.max(arrivedAt ?? heldUntil(scope, origin) ?? 0, watch.since) + alert.afterMs;
  const late = scope.now - dueAt;
  if (late > DAY) {
    setWatch(scope, origin, {
      state: "untold",
      reason: phrase("the bot was not running for over a day after"),
    });
    return;
  }

  // After an outage, the ring must first get its chance.
  const mayArrive =
    arrivedAt === null &&
    scope.workspace.state === "active" &&
    (scope.core.hearing.deafSince !== null || late > MINUTE);

  if (deadline > scope.now || mayArrive)
    setWatch(scope, origin, { state: "waiting" }, deadline > scope.now ? deadline : scope.now + LOOK_AGAIN);
  else {
    const isOffline = late > PRESS_LASTS || scope.core.hearing.deafSince !== null;

    raise(
      scope,
      { task, origin },
      alert,
      arrivedAt === null ? "undelivered" : isOffline ? "offline" : "unanswered",
    );
  }
}

function end(scope: Scope, { task, origin }: Occurrence, ending: Ending): void {
  const { watch } = origin;
  if (!watch) return;

  // One all-clear answers a run of alerts.
  const toldLater = and(
    timedRunsOf(task),
    gt(runs.id, origin.id),
    sql`${runs.watch} ->> '$.toldAt' is not null`,
  );
  const isCovered = ending === "later" && scope.rows(runs).first(toldLater) !== undefined;
  const until = ending === "snoozed" ? (origin.snoozedUntil ?? undefined) : undefined;
  const isNew = watch.state !== "ended" || watch.ending !== ending || watch.until !== until;
  const isNews = owesWord(watch) && !isCovered && isNew;
  const draw = (theirs: Scope): Message => endingCard(scope, theirs, { task, origin }, ending);
  const sender = task.sentBy && contactOf(scope, task);

  if (isNews) followUp(scope, task, watch, draw);
  else if (sender && isNew && isPutOff({ task, origin }, ending)) tell(chatFor(scope, sender.id), draw);
  if (watch.state === "untold" && !isNews) return;

  const isClear = isNews && (ending === "done" || ending === "later");
  setWatch(scope, origin, { state: "ended", ending, until, ...(isClear && { clearedAt: scope.now }) });
}

/** An answer that leaves it undone, which a sender would otherwise take for good news. A break is told in mirror.ts. */
function isPutOff({ task, origin }: Occurrence, ending: Ending): boolean {
  return ending === "snoozed"
    ? (origin.snoozedUntil ?? 0) - origin.scheduledAt > LONG_SNOOZE
    : ending === "skipped" && origin.answer === "skipped" && !breakAt(task, origin.scheduledAt);
}

/** Whoever was alerted hears how it went on, even if the alert has been taken off since. */
function followUp(scope: Scope, task: Task, { to }: Watch, draw: Parameters<typeof tell>[1]): void {
  const by = task.alert?.by ?? askerOf(scope);
  const alert = to && { name: to.name, toId: to.id, by, afterMs: MINUTE };

  if (alert && contactOf(scope, { ...task, alert }))
    tell(chatFor(scope, alert.toId), draw, { isUrgent: true });
}

function raise(scope: Scope, { task, origin }: Occurrence, alert: Alert, cause: Watch["cause"]): void {
  const to = contactOf(scope, task);
  const earlier = scope.rows(runs).first(raisedBefore(task, origin), desc(runs.id));
  const isRepeated = earlier?.watch && scope.now - earlier.watch.at < HOUR;
  if (!to || (isRepeated && !endingOf(scope, { task, origin: earlier }))) {
    const reason = to
      ? phrase("an alert about it went out less than an hour before")
      : whyNot(scope, task, alert);

    setWatch(scope, origin, { state: "untold", reason });
    return;
  }

  const theirs = chatFor(scope, to.id);
  const crossing = { chatId: scope.workspace.chatId, run: origin.id, at: scope.now };

  setWatch(scope, origin, {
    state: "raised",
    to,
    cause,
    clearedAt: undefined,
    ...(origin.watch?.clearedAt && { toldAt: undefined }),
  });

  // Telegram may just have come back, so the ring gets one more try first.
  const mayArrive = cause === "undelivered" && scope.workspace.state === "active";
  if (mayArrive) scope.core.signals.emit("reply", scope.workspace.id);

  owe(theirs, {
    kind: "alert",
    rank: RANKS.high,
    crossing,
    ...(mayArrive && { notBefore: scope.now + LAST_TRY }),
  });
  if (theirs.workspace.state !== "active") tellUnreached(scope, task, to.name);
}

export function tellUnreached(scope: Scope, task: Task, name: string): void {
  tell(scope, () => unreachedCard(task, name), { isUrgent: true, topicId: task.topicId });
}

function whyNot(scope: Scope, task: Task, { name, toId }: Alert): Phrase {
  return phrase(
    "{consent, select, unknown {it is not clear who {name} is} declined {{name} has declined} gone {{name} no longer gets these alerts} other {{name} had not agreed}}",
    { name, consent: toId === null ? "unknown" : consentToAlert(scope, task) },
  );
}
