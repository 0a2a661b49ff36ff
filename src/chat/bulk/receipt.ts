import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/group-by.ts";
import { LIMITS } from "../../base/limits.ts";
import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, type Part, paragraphs, type Rich, rich, struck } from "../../base/text/rich.ts";
import { t, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type Break, breakSchema } from "../../db/shapes/breaks.ts";
import { runs, schedules, tasks } from "../../db/tables.ts";
import { skipWords, slotWords } from "../../engine/cards/breaks.ts";
import { nextLabel, pauseLine } from "../../engine/cards/timing.ts";
import { answerIn } from "../../engine/changes/answers.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import { changesOfBulk } from "../../engine/changes/long-bulk.ts";
import type { Bulk, Refusal } from "../../engine/changes/together.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { nameOf, type Timed } from "../../engine/timers/timed.ts";
import { alertMark, crossingMark } from "../../features/agreements/cards/lines.ts";
import { leftWords } from "../../features/log/cards/stock.ts";
import { lastDoneBy } from "../../features/log/cards/who.ts";
import { forWhom } from "../../features/people/cards.ts";
import { marked } from "../../features/reminders/cards/reminders.ts";
import { dueWords } from "../../features/tasks/cards/task-lines.ts";
import { formatDue } from "../../features/tasks/deadlines.ts";
import { formatInstant } from "../../language/format.ts";
import { repeats } from "../../time/occurrences.ts";
import { daysOffIn } from "../../time/recurrence/holidays.ts";
import type { Timing } from "../../time/timing.ts";
import { type Editable, waitingRing } from "../edits/item.ts";
import { showItem, undoAll } from "./actions.ts";
import type { Undone } from "./undo.ts";

const MOST_LISTED = 10;
const MOST_NAMED = 5;

type Deed = "added" | "deleted" | "done" | "skipped" | "moved" | "changed";

const breaksSchema = breakSchema.array().catch([]);

/** The skip, move or early Done of one time of a repeat that the change made. */
function newBreak({ before, after }: StoredChange): Break | undefined {
  if (!after?.breaks) return undefined;

  const earlier = breaksSchema.parse(before.breaks);

  return breaksSchema
    .parse(after.breaks)
    .find((each) => !earlier.some((old) => isDeepStrictEqual(old, each)));
}

function deedOf(change: StoredChange): Deed {
  const { after } = change;
  if (!after) return "added";
  if (after.deletedAt) return "deleted";
  if (after.completedAt || after.status === "done") return "done";
  if (Object.keys(after).join() === "lastRunId") return "skipped";

  const made = newBreak(change);
  if (made) return made.doneAt ? "done" : made.movedTo ? "moved" : "skipped";

  return ("dueAt" in after || "timing" in after) && !changesHolidays(change) ? "moved" : "changed";
}

/** Whether a repeat began or ceased to skip holidays. */
function changesHolidays({ before, after }: StoredChange): boolean {
  const [was, is] = [before.timing, after?.timing] as (Timing | undefined)[];

  return was !== undefined && is !== undefined && repeats(is) && daysOffIn(was) !== daysOffIn(is);
}

/** One change for each item: the last that was made to it, unless it is new. A Done shows its count too. */
export function perItem(made: StoredChange[]): StoredChange[] {
  return [...groupBy(made, ({ kind, itemId }) => `${kind} ${itemId}`).values()].flatMap(
    (own) =>
      own.find(({ after }) => !after) ??
      own.findLast(({ after }) => Object.keys(after ?? {}).join() !== "stock") ??
      own.slice(-1),
  );
}

/** "3 done · 2 moved". */
export function tally(made: StoredChange[]): Rich {
  const counts = [...groupBy(perItem(made), deedOf)].map(([deed, { length: count }]) =>
    t(
      "{deed, select, added {✅ {count} added} deleted {🗑 {count} deleted} done {✔️ {count} done} skipped {⏭ {count} skipped} moved {📅 {count} moved} other {✏️ {count} changed}}",
      { deed, count },
    ),
  );

  return dotted(...counts.map(bold));
}

/** Items of other kinds are only counted. */
function itemOf(scope: Scope, { kind, itemId }: StoredChange): Editable | undefined {
  if (kind === "schedule") return scope.rows(schedules).get(itemId);

  return kind === "task" ? scope.rows(tasks).get(itemId) : undefined;
}

export function namesIn(scope: Scope, made: StoredChange[]): string {
  const items = perItem(made);
  const names = items.slice(0, MOST_NAMED).flatMap((change) => itemOf(scope, change) ?? []);

  return names.length > 0
    ? named(names.map(nameOf), items.length)
    : t(
        "{kind, select, note {{count, plural, one {# note} other {# notes}}} feed {{count, plural, one {# feed} other {# feeds}}} other {{count, plural, one {# item} other {# items}}}}",
        { kind: items[0]?.kind ?? "", count: items.length },
      );
}

export function named(names: string[], total = names.length): string {
  const shown = names.slice(0, MOST_NAMED).map((name) => oneLine(name, 40));

  return t("{more, plural, =0 {{names}} other {{names} and # more}}", {
    names: shown.join(", "),
    more: total - shown.length,
  });
}

/** When it is next due, or why it is not. */
function standing(scope: Scope, item: Timed): string | null {
  if (!item.enabled) return t("paused");

  const when = "title" in item && item.kind === "task" ? dueWords(scope, item) : nextLabel(scope, item);
  return when && repeats(item.timing) ? `${when} 🔁` : when;
}

/** Which time of a repeat the change finished. */
function timeDone(scope: Scope, item: Editable, change: StoredChange): string | null {
  const early = newBreak(change);
  const run = scope.rows(runs).get(answerIn(change)?.runId ?? 0);
  const at = early?.movedTo ?? early?.from ?? run?.scheduledAt ?? change.before.dueAt;

  return typeof at === "number" ? slotWords(scope, item, at) : null;
}

export function itemLine(scope: Scope, change: StoredChange, isUndone = false): Part {
  const item = itemOf(scope, change);
  if (!item) return null;

  const name = oneLine(nameOf(item), 50);
  if (item.deletedAt !== null) return rich("🗑 ", struck(name));
  const by =
    "title" in item &&
    scope.workspace.isGroup &&
    deedOf(change) === "done" &&
    !isUndone &&
    lastDoneBy(scope, item);
  if ("status" in item && item.status === "done") return dotted(rich("✔️ ", struck(name)), by);

  const title = "title" in item ? marked(item, name) : name;
  const when = standing(scope, item);
  if (isUndone) return dotted(title, waitingRing(scope, item)?.answer === null ? t("overdue") : when);

  const deed = deedOf(change);
  const made = newBreak(change);
  if (made && deed === "skipped") return dotted(rich("⏭ ", title), skipWords(scope, item, made));
  if (deed === "done" || deed === "skipped")
    return dotted(
      rich(deed === "done" ? "✔️ " : "⏭ ", title),
      deed === "done" && timeDone(scope, item, change),
      by,
      "title" in item && leftWords(scope, item),
      when && t("next: {when}", { when }),
    );

  if (made?.movedTo)
    return dotted(title, t("{time}, this time only", { time: formatDue(scope, made.movedTo) }));

  if (changesHolidays(change) && daysOffIn(item.timing)) return dotted(title, when, t("not on holidays"));

  const until = answerIn(change)?.snoozedUntil;
  return dotted(
    title,
    until ? t("💤 until {time}", { time: formatInstant(until, timeContext(scope)) }) : when,
    "title" in item && forWhom(scope, item),
    "title" in item && crossingMark(scope, item),
    "title" in item && alertMark(scope, item),
  );
}

function listed(scope: Scope, items: StoredChange[], isUndone = false): Part {
  const shown = items.slice(0, MOST_LISTED).map((change) => itemLine(scope, change, isUndone));
  const count = items.length - shown.length;

  return shown.some(Boolean) && lines(...shown, count > 0 && t("…and {count} more", { count }));
}

function refusalLines(refused: Refusal[]): Part[] {
  return [...groupBy(refused, ({ reason }) => word(reason))].slice(0, MOST_LISTED).map(([reason, those]) =>
    t("⚠️ Left as it was: {names}. {reason}", {
      names: named([...new Set(those.map(({ name }) => name))]),
      reason,
    }),
  );
}

/** What happened to each item, drawn from the stored rows, with one Undo. `remarks` go below the list. */
export function bulkReceipt(scope: Scope, { bulkId, refused }: Bulk, ...remarks: Part[]): Message {
  const notes = [...refusalLines(refused), ...remarks];
  const made = changesOfBulk(scope, bulkId);
  const items = perItem(made.filter(({ undoneAt }) => undoneAt === null));
  if (bulkId === null || items.length === 0) return message(lines(t("Nothing was changed."), ...notes));

  // New items are all listed, since their times are yet to be checked, and each can be opened.
  const isNew =
    items.some(({ after }) => !after) &&
    items.every(({ kind }) => kind === "task") &&
    items.length <= LIMITS.remindersPerMessage;
  const list = isNew
    ? lines(
        ...items.map((change, index) => rich(`${index + 1}. `, itemLine(scope, change))),
        pauseLine(scope),
      )
    : listed(scope, items);
  const opening = isNew ? items.map(({ itemId }, index) => showItem.button(String(index + 1), itemId)) : [];

  const card = message(
    paragraphs(lines(tally(items), list), notes.some(Boolean) && lines(...notes)),
    ...inRows(opening, 5),
    [undoAll.button(t("Undo"), bulkId)],
  );
  const rows = items.map(({ itemId }, index) => ({ number: index + 1, taskId: itemId }));

  return isNew ? { ...card, numbered: { userId: scope.userId, rows } } : card;
}

export function undoneReceipt(scope: Scope, { restored, left }: Undone): Message {
  const items = perItem(restored);

  return message(
    paragraphs(
      items.length > 0 &&
        lines(bold(t("↩️ {count} undone", { count: items.length })), listed(scope, items, true)),
      left.length > 0 && t("⚠️ Changed since, so not undone: {names}.", { names: namesIn(scope, left) }),
    ),
  );
}
