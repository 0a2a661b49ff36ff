// What a model is told about the chat, beside the message itself.
import { and, desc, eq, gt, gte, isNull, lt, not, or } from "drizzle-orm";
import { clipBytes, oneLine } from "../../base/text/words.ts";
import { changes, notes, questions, runs, type Task, type Turn, tasks, turns } from "../../db/tables.ts";
import { ITEM_TABLES, type ItemKind } from "../../engine/changes/change.ts";
import { findItem } from "../../engine/changes/items.ts";
import { ACTS, ownChanges } from "../../engine/changes/last.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { NEWEST_FIRST, SHELVES } from "../../features/notes/operations.ts";
import { siteOf } from "../../io/net/links.ts";
import { localDateTime } from "../../time/local.ts";
import { DAY, HOUR } from "../../time/units.ts";
import { titlesFor } from "./titles.ts";
import { hasOutsideText, reminderView, ruleView, scheduleView, taskView } from "./tools/views.ts";

const TITLE_BYTES = 250;
const TURNS_RECALLED = 3;
const RECALLED_FOR = 6 * HOUR;

export function earlierTurns(scope: Scope, turn: Pick<Turn, "id" | "topicId" | "saidAt">): Turn[] {
  const isEarlier = and(lt(turns.id, turn.id), gt(turns.saidAt, turn.saidAt - RECALLED_FOR));

  return scope
    .rows(turns)
    .all(and(eq(turns.status, "answered"), isEarlier), { orderBy: [desc(turns.id)], limit: TURNS_RECALLED })
    .filter(({ topicId }) => topicId === turn.topicId)
    .reverse();
}

export function contextFor(scope: Scope, turn: Turn): string {
  return [
    timeFacts(scope),
    ...memories(scope),
    ...existing(scope, turn.text),
    ...recentItems(scope),
    ...history(scope, turn),
  ].join("\n");
}

/** As messages of their own, past answers would teach a small model to answer with no call. */
function history(scope: Scope, turn: Turn): string[] {
  return earlierTurns(scope, turn).map(({ text, reply }) => {
    const answer = reply ? `You answered ${JSON.stringify(clipBytes(reply, 200))}` : "That is dealt with.";

    return `The user said before: ${JSON.stringify(clipBytes(text, 300))} ${answer}`;
  });
}

function timeFacts(scope: Scope): string {
  const { now, zone } = readingContext(scope);
  const weekday = new Intl.DateTimeFormat("en", { weekday: "long", timeZone: zone }).format(now);

  return `Now: ${weekday} ${localDateTime(now, zone)} in ${zone}. Never pass this as when.`;
}

function memories(scope: Scope): string[] {
  return scope
    .rows(notes)
    .all(and(SHELVES.memories, isNull(notes.origin)), { orderBy: NEWEST_FIRST, limit: 5 })
    .map(({ id, text }) => `Memory ${id}: ${clipBytes(oneLine(text, 120), 120)}`);
}

/** So that the model can tell a change from a request for something new, and name the item as it is stored. */
function existing(scope: Scope, text: string): string[] {
  const titles = titlesFor(scope, text, TITLE_BYTES);

  return titles ? [`Existing items: ${titles}`] : [];
}

const brief = (view: unknown): string => clipBytes(JSON.stringify(view), 300);

/** The model trusts this, so text that someone else may have written is left out. */
function mention(scope: Scope, kind: ItemKind, id: number): string {
  switch (kind) {
    case "schedule":
      return `schedule ${brief(scheduleView(scope, findItem(scope, kind, id)))}`;
    case "task":
      return mentionTask(scope, findItem(scope, kind, id));
    case "rule":
      return `rule ${brief(ruleView(scope, findItem(scope, kind, id)))}`;
    case "feed":
      return `feed ${brief({ id, site: siteOf(findItem(scope, kind, id).url) })}`;
    case "note":
      return `${findItem(scope, kind, id).kind} ${brief({ id })}`;
    case "list":
      return `list ${brief({ name: findItem(scope, kind, id).name })}`;
    case "agreement":
    case "calendar":
      return `${kind} ${brief({ id })}`;
    case "transaction":
    case "subscription":
      return `${kind} ${brief({ id, merchant: findItem(scope, kind, id).merchant })}`;
  }
}

function mentionTask(scope: Scope, task: Task): string {
  if (task.kind === "reminder") {
    const { id, title, when } = reminderView(scope, task);

    return `reminder ${brief({ id, title, when })}`;
  }

  return `task ${brief(hasOutsideText(task) ? { id: task.id } : taskView(scope, task))}`;
}

/** The changes that this person made last, newest first. */
export function lastChanged(scope: Scope): (typeof changes.$inferSelect)[] {
  // A new feed's change is stored by a background job, so it has no user and `ownChanges` would miss it.
  const subscribed = and(eq(changes.kind, "feed"), isNull(changes.after));
  const isRecent = and(gt(changes.createdAt, scope.now - DAY), or(ownChanges(scope), subscribed));

  return scope.rows(changes).all(isRecent, { orderBy: [desc(changes.id)], limit: 2 });
}

/** What "that" and "it" may refer to: what this person changed, and what rang. */
function recentItems(scope: Scope): string[] {
  const since = scope.now - DAY;
  const changed = lastChanged(scope);

  const described = changed.flatMap(({ kind, itemId }) => {
    const item = scope.rows(ITEM_TABLES[kind]).get(itemId);

    return item?.deletedAt === null ? mention(scope, kind, itemId) : [];
  });

  const isRing = and(eq(runs.subject, "task"), eq(runs.status, "success"), gt(runs.createdAt, since));
  const ring = scope.rows(runs).first(isRing, desc(runs.id));
  const rang = ring && scope.rows(tasks).get(ring.subjectId);

  const askedSince = gte(questions.createdAt, Math.max(scope.saidAt - HOUR, changed[0]?.createdAt ?? 0));
  const asked = scope.rows(questions).first(and(askedSince, not(ACTS)), desc(questions.id))?.body;
  const untimed =
    asked?.kind === "time" && asked.purpose.for === "reminder" ? asked.purpose.input : undefined;

  return [
    ...(untimed?.title && !untimed.id && !untimed.attachment
      ? [`Not saved, as it lacks a time: reminder ${JSON.stringify(clipBytes(untimed.title, 120))}`]
      : []),
    ...(described.length > 0 ? ["Last made or changed:", ...new Set(described)] : []),
    ...(rang?.deletedAt === null ? [`Last rang: ${mentionTask(scope, rang)}`] : []),
  ];
}
