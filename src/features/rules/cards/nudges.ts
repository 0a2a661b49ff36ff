import { and, desc, isNull } from "drizzle-orm";
import { type Button, inRows, type Message, message, type WholeList } from "../../../base/text/message.ts";
import {
  code,
  dotted,
  lines,
  type Part,
  paragraphs,
  type Rich,
  rich,
  struck,
} from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Nudge, taskIdOf } from "../../../db/shapes/nudge.ts";
import { changes, type OutboxRow, type Task, tasks } from "../../../db/tables.ts";
import { changesOf } from "../../../engine/changes/items.ts";
import { longRead } from "../../../engine/patience.ts";
import { lastDone } from "../../../engine/runs/answering.ts";
import type { Scope } from "../../../engine/scope.ts";
import type { Steps } from "../../../engine/slices.ts";
import { doneWords } from "../../log/cards/who.ts";
import { renewalLine } from "../../money/renewals.ts";
import { peopleOf } from "../../people/assignment.ts";
import { forWhom, mentions } from "../../people/cards.ts";
import * as actions from "../../tasks/actions.ts";
import { buttonsForAll } from "../../tasks/cards/overdue-buttons.ts";
import { riskBadge, riskSum, taskInContext } from "../../tasks/cards/task-lines.ts";
import { isActive, isOverdue } from "../../tasks/deadlines.ts";
import { type Risk, risksOf } from "../../tasks/risk.ts";
import { followUpWords } from "../notices.ts";
import { MOST_TASKS } from "../nudges/cut.ts";

/** All that one message says about one task. */
interface Entry {
  task: Task;
  rowId: number;
  nudges: Nudge[];
  /** The notice's deadline, not the task's present one, so that lines keep their place on a redraw. */
  place: number;
}

const LONGEST_WHEN_CUT = 120;
const MOST_SUMS = 3;

/** Whether the nudge has a text of its own, besides its task's line. */
export function hasOwnWords({ kind }: Nudge): boolean {
  return kind !== "due" && kind !== "overdue" && kind !== "risk";
}

/** One message for the notices that are due together. After a press it is redrawn as of `sentAt`. */
export function nudgeMessage(scope: Scope, rows: OutboxRow[], sentAt: number): Message {
  const all = longRead(scope, "notices", entriesOf(scope, rows));

  // A long list is read without what this same press has changed, which is among the tasks with buttons.
  const named = new Set(namedAmong(all));
  const fresh = all.map((entry) =>
    named.has(entry) ? { ...entry, task: scope.rows(tasks).get(entry.task.id) ?? entry.task } : entry,
  );

  return draw({ ...scope, now: sentAt }, rows, fresh);
}

export function* drawingNudges(scope: Scope, rows: OutboxRow[], sentAt: number): Steps<Message> {
  return draw({ ...scope, now: sentAt }, rows, yield* entriesOf(scope, rows));
}

function draw(scope: Scope, rows: OutboxRow[], all: Entry[]): Message {
  const shown = namedAmong(all);
  const risks = rows.some(({ nudge }) => nudge?.kind === "risk") ? risksOf(scope) : new Map<number, Risk>();
  const isAlone = all.length === 1;

  const sums = new Set(
    shown.flatMap((entry) => (isFinished(scope, entry.task) ? [] : (riskOf(entry, risks) ?? []))),
  );
  const entries = shown.map((entry, index) =>
    rich(
      isAlone ? "" : `${index + 1}. `,
      entryText(scope, entry, riskOf(entry, risks) !== undefined, !isAlone && forWhom(scope, entry.task)),
    ),
  );
  const others = rows.flatMap(({ nudge }) =>
    nudge && taskIdOf(nudge) === undefined ? (ownWords(scope, nudge) ?? []) : [],
  );

  const body = paragraphs(
    entries.length > 0 &&
      lines(
        ...entries,
        mentions(
          scope,
          shown.flatMap(({ task }) =>
            isActive(task) && !isFinished(scope, task) ? peopleOf(scope, task) : [],
          ),
        ),
        all.length > shown.length && t("…and {count} more in /tasks", { count: all.length - shown.length }),
      ),
    ...[...sums].slice(0, MOST_SUMS).map((risk) => `${riskSum(scope, risk)}.`),
    ...others,
  );
  const opening =
    all.length > 1
      ? `${t("🔔 {count, plural, one {# task} other {{count} tasks}}", { count: all.length })}\n`
      : /^\p{Extended_Pictographic}/u.test(body.text) && entries.length === 0
        ? ""
        : "🔔 ";
  const buttons = shown.flatMap((entry, index) => buttonsOf(scope, entry, isAlone ? null : index + 1));
  const late = all.filter(({ task }) => isActive(task) && isOverdue(scope, task) && !isFinished(scope, task));
  const forAll = buttonsForAll(
    late.length,
    (text, choice) => actions.nudgeAll.button(text, late[0]?.rowId ?? 0, choice),
    t("✓ These {count} overdue", { count: late.length }),
  );
  const numbered = shown.map(({ task, nudges }, index) => ({
    number: index + 1,
    taskId: task.id,
    at: nudges.flatMap((nudge) => ("dueAt" in nudge ? nudge.dueAt : []))[0],
  }));
  const whole: WholeList = late.length === all.length ? { of: "tasks", state: "overdue" } : {};

  return {
    ...message(rich(opening, body), ...inRows(buttons, 4), ...forAll),
    numbered:
      all.length > 1
        ? { userId: null, rows: numbered, more: all.length > shown.length ? whole : undefined }
        : undefined,
    silent: others.length === 0 && all.every(({ task }) => task.priority === "low"),
    about: isAlone && shown[0] ? { kind: "task", id: shown[0].task.id } : undefined,
  };
}

function* entriesOf(scope: Scope, rows: OutboxRow[]): Steps<Entry[]> {
  const entries = new Map<number, Entry>();

  for (const { id, nudge } of rows) {
    const task = nudge && scope.rows(tasks).get(taskIdOf(nudge) ?? 0);
    if (!nudge || !task) continue;

    const entry = entries.get(task.id) ?? { task, rowId: id, nudges: [], place: Number.MAX_SAFE_INTEGER };
    entry.nudges.push(nudge);
    if ("dueAt" in nudge) entry.place = Math.min(entry.place, nudge.dueAt);

    entries.set(task.id, entry);
    yield;
  }

  return [...entries.values()].sort((one, other) => one.place - other.place || one.task.id - other.task.id);
}

/** A list that was cut short has its numbers stored. */
function namedAmong(all: Entry[]): Entry[] {
  const lineOf = ({ nudges }: Entry): number => nudges[0]?.line ?? 0;
  const numbered = all.filter(lineOf).sort((one, other) => lineOf(one) - lineOf(other));

  return numbered.length > 0
    ? numbered
    : all.filter(({ nudges }, index) => index < MOST_TASKS || nudges.some(hasOwnWords));
}

function riskOf({ task, nudges }: Entry, risks: Map<number, Risk>): Risk | undefined {
  return nudges.some(({ kind }) => kind === "risk") ? risks.get(task.id) : undefined;
}

function isFinished(scope: Scope, { status, completedAt }: Task): boolean {
  return status === "done" || (completedAt !== null && completedAt >= scope.now);
}

function entryText(scope: Scope, { task, nudges }: Entry, isAtRisk: boolean, names: Part): Rich {
  if (task.deletedAt !== null) return dotted(struck(oneLine(task.title, 80)), t("deleted"));
  if (isFinished(scope, task))
    return dotted(struck(oneLine(task.title, 80)), doneWords(scope, lastDone(scope, task.id)));

  const raisedTo = nudges.flatMap((nudge) => (nudge.kind === "overdue" && nudge.raisedTo) || [])[0];
  const raised = raisedTo && t(raisedTo === "high" ? "now high priority" : "now normal priority");

  // A follow-up's own words name the task, and need no line above them.
  const texts = nudges.flatMap((nudge) => ownWords(scope, nudge, task) ?? []);
  const isNamed =
    nudges.every((nudge) => !("dueAt" in nudge)) &&
    texts.some((text) => rich(text).text.split("\n")[0]?.includes(task.title));

  return lines(!isNamed && taskInContext(scope, task, raised, isAtRisk && riskBadge(), names), ...texts);
}

function ownWords(scope: Scope, nudge: Nudge, task?: Task): Exclude<Part, false> {
  if (nudge.kind === "renewal") return renewalLine(scope, nudge.subscriptionId, nudge.renewsAt);
  if (nudge.kind === "text" && nudge.line && !nudge.toCopy) return oneLine(nudge.text, LONGEST_WHEN_CUT);
  if (nudge.kind === "text") return lines(nudge.text, nudge.toCopy ? code(nudge.toCopy) : null);
  if (nudge.kind !== "followUp" || !task) return null;

  return followUpWords(task.waitingFor, oneLine(task.title, 200));
}

function buttonsOf(scope: Scope, { task, rowId }: Entry, number: number | null): Button[] {
  if (task.deletedAt !== null) return [];

  const open = actions.showTask.button(number ? t("Open {number}", { number }) : t("Open"), task.id);
  const byHand = and(changesOf("task", task.id), isNull(changes.ruleId), isNull(changes.undoneAt));
  const change = isFinished(scope, task) && scope.rows(changes).first(byHand, desc(changes.id));

  return change
    ? [actions.nudgeUndo.button(number ? `↩ ${number}` : t("Undo"), rowId, change.id), open]
    : [actions.nudgeDone.button(number ? `✓ ${number}` : t("✓ Done"), rowId), open];
}
