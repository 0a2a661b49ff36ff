// What "it" may mean in "snooze it" or "make it 4pm": a ring, or what the person last set.
import { and, desc, eq, gt, isNotNull, isNull } from "drizzle-orm";
import { outbox, runs, schedules, type Task, tasks } from "../../db/tables.ts";
import { findItem } from "../../engine/changes/items.ts";
import { lastAct, type StoredChange } from "../../engine/changes/last.ts";
import { MOST_PER_MESSAGE } from "../../engine/outbox/post.ts";
import { contentsOfMessage, justSent } from "../../engine/outbox/sent.ts";
import { findOccurrence, type Occurrence } from "../../engine/runs/occurrence.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { ringUndo } from "../../features/reminders/actions.ts";
import { ringsIn } from "../../features/reminders/cards/rings.ts";
import { choicesOf, readEventChange, readShift } from "../../language/index.ts";
import type { Ring, Situation } from "../../language/intent/situation.ts";
import type { Target } from "../../language/intent.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import { repeats } from "../../time/occurrences.ts";
import { readTimeFor } from "../questions/typed-time.ts";

export function targetOf({ id, title, kind }: Task): Target {
  return { name: title, purpose: { for: kind, input: { id } } };
}

function ringOf(runId: number, { task, origin }: Occurrence): Ring {
  const isClosed = task.deletedAt !== null || origin.answer === "done";
  const state = isClosed ? "closed" : origin.answer === null ? "ringing" : "snoozed";

  return { runId, taskId: task.id, title: task.title, state };
}

export function ringsOf(scope: Scope, messageId: number | null): Ring[] {
  const contents = messageId === null ? [] : contentsOfMessage(scope, messageId);

  return ringsIn(scope, contents).map((ring) => ringOf(ring.run.id, ring));
}

export function lastRung(scope: Scope): ReturnType<Situation["lastRung"]> {
  const sent = scope.rows(outbox);
  const ring = sent.first(and(eq(outbox.kind, "ring"), isNotNull(outbox.messageId)), desc(outbox.messageId));
  if (!ring?.messageId || ring.topicId !== scope.topicId) return { rings: [], followedAt: null };

  // A ring's own files follow it, and are part of it.
  const next = sent
    .all(gt(outbox.messageId, ring.messageId), { orderBy: [outbox.messageId], limit: MOST_PER_MESSAGE + 1 })
    .find(({ payload }) => payload?.type !== "media");

  return { rings: ringsOf(scope, ring.messageId), followedAt: next ? (next.sentAt ?? 0) : null };
}

/** The ring whose snooze receipt is the chat's newest message, known by the receipt's Undo button. */
export function justSnoozed(scope: Scope): Ring[] {
  const payload = justSent(scope)?.payload;
  const buttons = payload && "message" in payload ? (payload.message.buttons ?? []).flat() : [];

  const run = scope
    .rows(runs)
    .all(and(eq(runs.answer, "snoozed"), gt(runs.snoozedUntil, scope.saidAt)))
    .find(({ id }) => buttons.some(({ data }) => data === ringUndo.button("", id).data));

  return run ? [ringOf(run.id, findOccurrence(scope, run.id, { orDeleted: true }))] : [];
}

export function lastSet(scope: Scope): ReturnType<Situation["lastSet"]> {
  const act = lastAct(scope);
  if (!act) return null;

  if ("runId" in act) {
    const { task, origin } = findOccurrence(scope, act.runId, { orDeleted: true });
    const snooze: Target = { name: task.title, purpose: { for: "snooze", runId: origin.id } };

    return origin.answer === "snoozed" ? { at: act.at, targets: [snooze] } : null;
  }
  if (!("change" in act)) return null;

  const { kind, itemId: id } = act.change;
  if (kind === "task") return { at: act.at, taskId: id, targets: tasksOf(scope, act.change).map(targetOf) };

  const schedule = kind === "schedule" ? scope.rows(schedules).get(id) : undefined;

  return schedule?.deletedAt === null
    ? { at: act.at, targets: [{ name: schedule.name, purpose: { for: "schedule", input: { id } } }] }
    : null;
}

/** One message may have set several reminders. */
function tasksOf(scope: Scope, { itemId, after }: StoredChange): Task[] {
  const task = scope.rows(tasks).get(itemId);
  if (task?.deletedAt !== null) return [];

  const together =
    after === null && task.sourceMessageId !== null
      ? scope.rows(tasks).all(and(eq(tasks.sourceMessageId, task.sourceMessageId), isNull(tasks.deletedAt)))
      : [task];

  return together.filter(({ status, topicId }) => status !== "done" && topicId === scope.topicId);
}

export function readChange(scope: Scope, { purpose }: Target, words: string, isOfEvent = false): TimeReading {
  if (purpose.for === "snooze") {
    const { snoozedUntil } = findOccurrence(scope, purpose.runId, { orDeleted: true }).origin;
    const from = Math.max(snoozedUntil ?? 0, scope.saidAt);

    return readShift(words, from, readingContext(scope)) ?? readTimeFor(scope, purpose, words);
  }

  if (purpose.for === "schedule") {
    const reading = readTimeFor(scope, purpose, words);
    const isSingle = choicesOf(reading, readingContext(scope)).some(({ timing }) => !repeats(timing));

    // A schedule must repeat, so a single time is not about it.
    return isSingle ? { kind: "unclear", reason: "" } : reading;
  }

  const task = findItem(scope, "task", purpose.input.id);
  const from = task.timing.kind === "once" ? task.timing.at : null;
  const ofEvent =
    isOfEvent &&
    purpose.for === "reminder" &&
    readEventChange(words, task.title, from, readingContext(scope));
  if (ofEvent) return ofEvent;

  return readShift(words, from, readingContext(scope, task)) ?? readTimeFor(scope, purpose, words);
}
