// A private list's lines from that person's groups. They have no number, so nothing typed here can reach a group.
// Their one button is Done, which acts in the group as a press there would.

import { UserError } from "../../base/errors.ts";
import { type Button, type Message, message } from "../../base/text/message.ts";
import { dotted, lines, type Part } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { ListRow } from "../../db/shapes/list.ts";
import { changes, isTask, type Task } from "../../db/tables.ts";
import { standingIn } from "../../engine/access/membership.ts";
import { noteInGroup } from "../../engine/changes/last.ts";
import { together } from "../../engine/changes/together.ts";
import { CHANGED_SINCE } from "../../engine/changes/undo.ts";
import { itemFinder } from "../../engine/named.ts";
import { inLanguageOf, type Scope, scopeFor, zoneOf } from "../../engine/scope.ts";
import {
  fromGroups,
  type GroupEntry,
  groupLabel,
  groupLine,
  groupsOf,
  isStillOpen,
} from "../../features/briefing/from-groups.ts";
import { groupDone, groupUndo } from "../../features/people/actions.ts";
import { isFor } from "../../features/people/assignment.ts";
import { doneLine } from "../../features/reminders/cards/reminders.ts";
import { redrawRing } from "../../features/reminders/redraw.ts";
import { startOfDay } from "../../time/local.ts";
import { DAY } from "../../time/units.ts";
import { finishOne } from "../bulk/one.ts";
import { undoBulk } from "../bulk/undo.ts";
import { isLong } from "./rows.ts";
import { canFinish, standingOf } from "./standing.ts";
import type { List } from "./stored.ts";

const MOST_LINES = 28;
const MOST_OVERDUE_AT_HEAD = 5;
const MOST_TICKS = 6;

export interface GroupPart {
  entries: GroupEntry[];
  /** What is left out. */
  note: Part;
  ticks: Button[];
}

/** For the page of the rows from `start` up to `end`: those that fall among its times. */
export function groupPart(scope: Scope, list: List, start: number, end: number): GroupPart {
  const { subject, rows } = list;
  if (subject.of !== "agenda" && subject.of !== "overdue") return { entries: [], note: null, ticks: [] };

  const span = subject.of === "agenda" ? subject.span : undefined;
  const since = subject.of === "agenda" && !subject.withOverdue ? startOfDay(scope.now, zoneOf(scope)) : 0;
  const hasOverdue = start === 0 && (span?.from ?? 0) <= scope.now;
  const found = fromGroups(scope, { span, only: subject.only, overdueSince: hasOverdue ? since : undefined });

  const edge = (row: ListRow | undefined): number => (row && row.as !== "overdue" ? (row.at ?? 0) : 0);
  const [after, upTo] = [
    edge(rows[start - 1]),
    end < rows.length || list.hasMore ? edge(rows[end - 1]) : Infinity,
  ];
  const late = found.entries.filter(({ as }) => as === "overdue");
  const coming = found.entries.filter(
    ({ as, shownAt }) => as !== "overdue" && shownAt > after && shownAt <= upTo,
  );

  const fitting = [...late.slice(0, span && MOST_OVERDUE_AT_HEAD), ...coming].slice(
    0,
    MOST_LINES - rows.slice(start, end).length,
  );
  const entries = fitting.filter((entry) => isStillOpen(scope, entry));
  const count = late.length + coming.length - fitting.length;

  const tomorrow = startOfDay(scope.now, zoneOf(scope), 1);
  const ticks = entries
    .filter(
      ({ task, at, shownAt, as }) =>
        (as ? as !== "pause" : isOnlyTime(task, at)) && (shownAt < tomorrow || !(span && isLong(span))),
    )
    .slice(0, MOST_TICKS)
    .map(({ task, at, group }) =>
      groupDone.button(`✓ ${oneLine(task.title, 20)}`, group.id, task.id, at, list.id, start),
    );

  const note = lines(count > 0 && t("…and {count} more in your groups", { count }), found.doubt);
  return { entries, note: note.text !== "" && note, ticks };
}

const isOnlyTime = (task: Task, at: number): boolean =>
  isTask(task) ? at === task.dueAt : "at" in task.timing;

/** An answer that is only about a person's groups. */
export const groupCard = (scope: Scope, entries: GroupEntry[]): Message =>
  message(lines(...entries.map((entry) => groupLine(scope, entry, true))));

/** "When are the bins?" gets the person's own next time of what fits in their groups, if anything does. */
export function fittingInGroups(scope: Scope, words: string): Message | null {
  const { entries } = fromGroups(scope, {
    span: { from: scope.now, to: scope.now + 366 * DAY },
    overdueSince: 0,
  });
  const { fitting } = itemFinder(scope, [...new Set(entries.map(({ task }) => task))])(words);
  const next = fitting
    .slice(0, MOST_LINES)
    .flatMap((task) => entries.find((entry) => entry.task === task) ?? []);

  return next.length > 0
    ? groupCard(
        scope,
        next.map((entry) => ({ ...entry, more: 0 })),
      )
    : null;
}

/** The group, as this private chat's person would act in it. */
function inGroup(scope: Scope, workspaceId: number): Scope {
  const { core, workspace, userId, saidAt } = scope;
  const group = workspace.isGroup ? undefined : groupsOf(scope).find(({ id }) => id === workspaceId);
  const there = group && scopeFor(core, group, { userId, saidAt, via: phrase("their own chat") });

  if (!there || standingIn(there, workspace.chatId) !== "member")
    throw new UserError(
      phrase("Telegram does not confirm that you are in that group, so nothing is changed."),
    );

  return there;
}

export function finishInGroup(scope: Scope, workspaceId: number, id: number, at: number): Message {
  const group = inGroup(scope, workspaceId);
  const snoozed = standingOf(group, { kind: "task", id, at, as: "snooze" });
  const standing = snoozed?.run ? snoozed : standingOf(group, { kind: "task", id, at });
  const item = standing?.item;

  if (
    !standing ||
    !item ||
    !("title" in item) ||
    !canFinish(standing) ||
    !isFor(group, item, scope.workspace.chatId, at)
  )
    throw new UserError(phrase("That one is done already, has changed, or is no longer yours."));

  const there = { ...group, topicId: item.topicId };
  const runId = standing.run?.id;
  const { bulkId } = inLanguageOf(there.core, there.workspace, () => {
    const bulk = together(there, () => finishOne(there, { item, at, runId }));
    if (runId) redrawRing(there, runId);

    return bulk;
  });

  if (bulkId !== null) noteInGroup(scope, workspaceId, bulkId);

  return message(dotted(doneLine(item), groupLabel(there.workspace)), [
    bulkId !== null && groupUndo.button(t("Undo"), workspaceId, bulkId),
  ]);
}

export function undoInGroup(scope: Scope, workspaceId: number, bulkId: number): Message {
  const there = inGroup(scope, workspaceId);
  if (there.rows(changes).get(bulkId)?.userId !== scope.userId)
    throw new UserError(phrase("That is too old to undo."));

  const { restored } = inLanguageOf(there.core, there.workspace, () => undoBulk(there, { id: bulkId }));
  if (restored.length === 0) throw new UserError(CHANGED_SINCE);

  return message(dotted(t("↩️ Undone. It is open again."), groupLabel(there.workspace)));
}
