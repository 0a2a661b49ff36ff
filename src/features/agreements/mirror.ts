// Keeps the two rows of a sent reminder alike.
import { isDeepStrictEqual } from "node:util";
import { message } from "../../base/text/message.ts";
import { bold } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { Patch } from "../../db/rows.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { arm } from "../../engine/timers/arming.ts";
import { watchStock } from "../../engine/timers/stock.ts";
import { onClockOf } from "./clocks.ts";
import { askConsent, consentOf } from "./consent.ts";
import { consentFor } from "./fate.ts";
import { askerOf } from "./names.ts";
import { chatFor, tell } from "./others.ts";
import { type Twin, twinOf } from "./twins.ts";
import { followChange } from "./watch.ts";

const TIMES = ["timing", "timezone", "enabled", "breaks", "status", "deletedAt"] as const;

const BOTH_WAYS = [...TIMES, "stock"] as const;

// What the recipient writes into these stays with the recipient.
const TO_COPY = [...BOTH_WAYS, "title", "priority", "nag", "warnings", "alert"] as const;

/** Called after each write to a reminder, with the columns written. */
export function afterReminderWrite(scope: Scope, task: Task, columns: string[]): void {
  if (task.sentTo) {
    // A new time gets its own warning, if it too does not arrive.
    if (columns.includes("timing") && task.sentTo.isStuck !== undefined)
      scope.rows(tasks).set(task.id, { sentTo: { ...task.sentTo, isStuck: undefined } });

    handOver(scope, task, columns);
    return;
  }

  if (task.sentBy) reportBack(scope, task, columns);
  followChange(scope, task, columns);
}

/** Brings the recipient's copy up to date, or asks for their agreement if they have not been asked. */
export function handOver(scope: Scope, given: Task, columns: readonly string[]): void {
  const { sentTo, linkKey } = given;
  if (!sentTo || scope.workspace.isGroup) return;

  const isOpen = given.deletedAt === null && given.status === "open";
  if (isOpen) askConsent(scope, askerOf(scope), sentTo.id, "reminders");
  if (consentFor(scope, given) !== "agreed") return;

  const theirs = chatFor(scope, sentTo.id);
  const task = pinned(scope, sentTo.theirClock ? onTheirClock(scope, given, theirs) : given);
  const copy = twinOf(scope, task);

  if (copy) {
    const patch = shared(task, copy.task.deletedAt === null ? columns : TO_COPY, TO_COPY);

    if (!task.stock && !columns.includes("stock")) delete patch.stock;
    else if (
      patch.stock &&
      copy.task.stock &&
      patch.stock.countedAt !== copy.task.stock.countedAt &&
      copy.task.deletedAt === null
    )
      tell(theirs, () =>
        message(
          t.rich("📦 {name} has set a new count, which you both see: {title}", {
            name: askerOf(scope).name,
            title: bold(oneLine(copy.task.title, 100)),
          }),
        ),
      );

    write(copy, mindingOwnAlert(copy, patch));
  } else if (isOpen) {
    const { title, timing, attachment, saidAt } = task;
    const made = theirs.rows(tasks).insert({
      ...shared(task, TO_COPY, TO_COPY),
      title,
      timing,
      // The message that it replies to is not in their chat.
      attachment: attachment && { ...attachment, messageId: 0 },
      sentBy: askerOf(scope),
      linkKey,
      saidAt,
      createdAt: scope.now,
    });

    arm(theirs, made);
    watchStock(theirs, made);
  }
}

/** An alert that the recipient set is not the sender's to take off, and is not replaced without a word. */
function mindingOwnAlert({ scope, task }: Twin, patch: Patch<typeof tasks>): Patch<typeof tasks> {
  const { alert, sentBy, title } = task;
  const { alert: given, ...others } = patch;
  if (!alert || alert.by.id === sentBy?.id) return patch;
  if (!given) return others;

  tell(scope, () =>
    message(
      t.rich("🚨 {sender} is now told instead of {name} if this has no answer: {title}", {
        sender: given.name,
        name: alert.name,
        title: bold(oneLine(title, 100)),
      }),
    ),
  );
  return patch;
}

function onTheirClock(scope: Scope, task: Task, theirs: Scope): Task {
  const zone = theirs.workspace.timezone;
  const sentTo = task.sentTo && { ...task.sentTo, theirClock: false };

  return write({ scope, task }, { sentTo, ...(zone && onClockOf(scope, task, zone)) });
}

/** A repeat keeps its zone when either person travels, so that both rows have the same times. */
function pinned(scope: Scope, task: Task): Task {
  return task.timing.kind === "once" || task.timezone !== null
    ? task
    : scope.rows(tasks).update(task.id, { timezone: zoneOf(scope) });
}

function shared(task: Task, written: readonly string[], among: readonly (keyof Task)[]): Patch<typeof tasks> {
  const isRetimed = written.includes("timing") || written.includes("timezone");
  const names = among.filter((column) => written.includes(column));

  return {
    ...Object.fromEntries(names.map((column) => [column, task[column]])),
    // A single time is an instant, which each side shows and changes on its own clock.
    ...(isRetimed && { timezone: task.timing.kind === "once" ? null : task.timezone }),
  };
}

/** Writes with no record and no echo: Undo belongs to the side that made the change. */
export function write({ scope, task }: Twin, patch: Patch<typeof tasks>): Task {
  const stored: Record<string, unknown> = task;
  const columns = Object.entries(patch).flatMap(([column, value]) =>
    isDeepStrictEqual(stored[column], value) ? [] : column,
  );
  if (columns.length === 0) return task;

  const written = scope.rows(tasks).update(task.id, patch);
  if ([...TIMES, "warnings"].some((column) => columns.includes(column))) arm(scope, written);
  watchStock(scope, written);
  if (!written.sentTo) followChange(scope, written, columns);

  return written;
}

function reportBack(scope: Scope, copy: Task, columns: string[]): void {
  const original = twinOf(scope, copy);
  if (!original) return;

  const senderId = original.scope.workspace.chatId;
  if (consentOf(scope, senderId, scope.workspace.chatId, "reminders") !== "agreed") return;

  const before = original.task;
  // A count is the sender's to see only if they started it.
  const after = write(original, shared(pinned(scope, copy), columns, before.stock ? BOTH_WAYS : TIMES));
  const news = newsOf(before, after);
  if (!news) return;

  tell(original.scope, () =>
    message(
      t.rich(
        "{news, select, done {✔️ {name} has done it: {title}} deleted {🗑 {name} deleted it: {title}} paused {⏸ {name} paused it: {title}} skipped {⏭ {name} is skipping it for now, so no alert comes: {title}} other {↩️ {name} has it open again: {title}}}",
        { news, name: after.sentTo?.name, title: bold(oneLine(after.title, 100)) },
      ),
    ),
  );
}

/** What ends or revives it is told, and a skip that silences its alert. Everything else waits on its card. */
function newsOf(before: Task, after: Task): string | null {
  const stateOf = ({ deletedAt, status, enabled }: Task): string =>
    deletedAt !== null ? "deleted" : status === "done" ? "done" : enabled ? "open" : "paused";

  if (stateOf(before) !== stateOf(after)) return stateOf(after);

  const isSkipped = after.breaks?.some(
    (each) => !each.movedTo && !each.doneAt && !before.breaks?.some((old) => isDeepStrictEqual(old, each)),
  );

  return after.alert && isSkipped ? "skipped" : null;
}
