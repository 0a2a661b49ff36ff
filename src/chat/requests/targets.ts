// What "it" may mean in "snooze it" or "make it 4pm": a ring, or what the person last set.

import { and, desc, eq, gt, isNotNull } from "drizzle-orm";
import type { Break } from "../../db/shapes/breaks.ts";
import { type OutboxRow, outbox, runs, tasks } from "../../db/tables.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import { findItem } from "../../engine/changes/items.ts";
import { lastAct } from "../../engine/changes/last.ts";
import type { Named } from "../../engine/named.ts";
import { MOST_PER_MESSAGE } from "../../engine/outbox/post.ts";
import { contentsOfMessage, justSent, sentBeforeTyping } from "../../engine/outbox/sent.ts";
import { findOccurrence, type Occurrence } from "../../engine/runs/occurrence.ts";
import { readingContext, type Scope, zoneOf } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { isFor } from "../../features/people/assignment.ts";
import { ringUndo } from "../../features/reminders/actions.ts";
import { ringsIn } from "../../features/reminders/cards/rings.ts";
import { choicesOf, readShift } from "../../language/index.ts";
import type { Ring, Situation } from "../../language/intent/situation.ts";
import type { Target } from "../../language/intent.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import { repeats } from "../../time/occurrences.ts";
import { HOUR } from "../../time/units.ts";
import { partsOf } from "../bulk/one.ts";
import { waitingRing } from "../edits/item.ts";
import { readTimeFor } from "../questions/typed-time.ts";
import { isJustConfirmed, itemsOfChange, justShown } from "./in-mind.ts";

/** `change` is what was last done to it. */
export function targetOf(item: Named, change?: StoredChange): Target {
  const purpose = { for: "jobType" in item ? "schedule" : item.kind, input: { id: item.id } } as const;
  const series = repeats(item.timing) ? { isNew: change?.after === null } : undefined;

  return { name: nameOf(item), purpose, series };
}

/** After one time of a repeat was moved, "sorry, 9am" is about that one too. */
function targetAfter(scope: Scope, item: Named, change: StoredChange): Target {
  const target = targetOf(item, change);
  const before = change.itemId === item.id ? (change.before.breaks as Break[] | undefined) : undefined;
  const at = item.breaks.find(
    ({ movedTo }) => movedTo && before?.every((old) => old.movedTo !== movedTo),
  )?.movedTo;

  return at ? { ...target, series: { isNew: false, on: partsOf(at, zoneOf(scope, item)) } } : target;
}

function ringOf(runId: number, { task, origin }: Occurrence): Ring {
  const isClosed = task.deletedAt !== null || origin.answer === "done";
  const state = isClosed ? "closed" : origin.answer === "snoozed" ? "snoozed" : "ringing";

  return {
    runId,
    taskId: task.id,
    title: task.title,
    state,
    isPlainRepeat: repeats(task.timing) && !task.nag,
  };
}

export function ringsOf(scope: Scope, messageId: number | null): Ring[] {
  const contents = messageId === null ? [] : contentsOfMessage(scope, messageId);

  return ringsIn(scope, contents).map((ring) => ringOf(ring.run.id, ring));
}

export function lastRung(scope: Scope): ReturnType<Situation["lastRung"]> {
  const sent = scope.rows(outbox);
  const seen = sentBeforeTyping(scope);
  const ring = sent.first(
    and(eq(outbox.kind, "ring"), isNotNull(outbox.messageId), seen),
    desc(outbox.messageId),
  );
  if (!ring?.messageId || ring.topicId !== scope.topicId) return { rings: [], followedAt: null };

  const rings = ringsOf(scope, ring.messageId);
  const isOwn = ({ kind, payload }: OutboxRow): boolean => {
    const about = kind === "notice" && payload?.type === "message" ? payload.message.about : undefined;

    return (
      payload?.type === "media" || (about?.kind === "task" && rings.some(({ taskId }) => taskId === about.id))
    );
  };

  // A ring's own files are part of it, and so is a notice about it, such as "No answer, so I told Ana".
  const next = sent
    .all(and(gt(outbox.messageId, ring.messageId), seen), {
      orderBy: [outbox.messageId],
      limit: MOST_PER_MESSAGE + 1,
    })
    .find((row) => !isOwn(row));

  return { rings, followedAt: next ? (next.sentAt ?? 0) : null };
}

export function stillRinging(scope: Scope): Ring[] {
  const recent = and(
    eq(outbox.kind, "ring"),
    gt(outbox.sentAt, scope.saidAt - HOUR),
    sentBeforeTyping(scope),
  );
  const rows = scope
    .rows(outbox)
    .all(recent, { orderBy: [desc(outbox.messageId)], limit: MOST_PER_MESSAGE * 3 });

  for (const messageId of new Set(
    rows.flatMap((row) => (row.topicId === scope.topicId ? row.messageId : [])),
  )) {
    const rings = ringsOf(scope, messageId);
    if (rings.some(({ state }) => state === "ringing")) return rings;
  }

  return [];
}

export function stillWaiting(scope: Scope): Ring[] {
  const recent = and(
    eq(outbox.kind, "ring"),
    gt(outbox.sentAt, scope.saidAt - 12 * HOUR),
    sentBeforeTyping(scope),
  );

  return scope
    .rows(outbox)
    .all(recent, { orderBy: [desc(outbox.id)], limit: MOST_PER_MESSAGE * 3 })
    .flatMap(({ runId, topicId }) => {
      const run = topicId === scope.topicId ? scope.rows(runs).get(runId ?? 0) : undefined;
      const task = run && scope.rows(tasks).get(run.subjectId);
      // In a group, the others' doses are not the speaker's.
      const isOwn = task?.deletedAt === null && (!task.assignment || isFor(scope, task, scope.userId ?? 0));
      const origin = isOwn && waitingRing(scope, task);

      return origin && origin.id === runId ? ringOf(origin.id, { task, origin }) : [];
    });
}

export function doneRing(scope: Scope, taskId: number): number | undefined {
  return scope.rows(runs).get(scope.rows(tasks).get(taskId)?.lastRunId ?? 0, eq(runs.answer, "done"))?.id;
}

/** The ring whose snooze receipt is the chat's newest message, known by the receipt's Undo button. */
export function justSnoozed(scope: Scope): Ring[] {
  const newest = justSent(scope);
  const buttons =
    newest?.payload && "message" in newest.payload ? (newest.payload.message.buttons ?? []).flat() : [];
  const [id = 0] = buttons.map(({ data }) => ringUndo.parse(data)).find(Boolean) || [];
  const run = scope.rows(runs).get(id, and(eq(runs.answer, "snoozed"), gt(runs.snoozedUntil, scope.saidAt)));

  return run ? [ringOf(run.id, findOccurrence(scope, run.id, { orDeleted: true }))] : [];
}

export function lastSet(scope: Scope): ReturnType<Situation["lastSet"]> {
  const act = lastAct(scope);
  const [shown, other] =
    isJustConfirmed(scope, act) || justSent(scope)?.kind === "ring" ? [] : justShown(scope);
  if (shown && !other)
    return { at: scope.saidAt, taskId: "title" in shown ? shown.id : undefined, targets: [targetOf(shown)] };
  if (!act) return null;

  if ("runId" in act) {
    const { task, origin } = findOccurrence(scope, act.runId, { orDeleted: true });
    const snooze: Target = { name: task.title, purpose: { for: "snooze", runId: origin.id } };

    return origin.answer === "snoozed" ? { at: act.at, targets: [snooze] } : null;
  }
  if (!("change" in act)) return null;

  const targets = itemsOfChange(scope, act.change)
    .filter((item) => "jobType" in item || item.status !== "done")
    .map((item) => targetAfter(scope, item, act.change));

  return { at: act.at, taskId: act.change.kind === "task" ? act.change.itemId : undefined, targets };
}

export function readChange(scope: Scope, { purpose }: Target, words: string): TimeReading {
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

  return readShift(words, from, readingContext(scope, task)) ?? readTimeFor(scope, purpose, words);
}
