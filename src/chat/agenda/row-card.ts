// One row by itself: when it is, and what can be done about that time.

import { type Button, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import { isTask } from "../../db/tables.ts";
import { ruleLine } from "../../engine/cards/timing.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import * as actions from "../../features/briefing/actions.ts";
import { itemMark } from "../../features/briefing/cards/agenda.ts";
import { forWhom } from "../../features/people/cards.ts";
import { daysUntil, formatDue, withoutEndOfDay } from "../../features/tasks/deadlines.ts";
import { formatDuration } from "../../language/format.ts";
import { nextOccurrence, repeats } from "../../time/occurrences.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { isWholeDay } from "../../time/whole-day.ts";
import { type Move, targetOf } from "./acts.ts";
import { stateWords } from "./lines.ts";
import { canFinish, isPending, type Standing } from "./standing.ts";
import { findStanding, type List } from "./stored.ts";

/** As the whole answer to a question, it has no list to go back to. */
export function rowCard(scope: Scope, list: List, place: number, isAnswer = false): Message {
  const standing = findStanding(scope, list, place);
  const { item, row, bulkId } = standing;
  const { at } = row;

  const when = at === null ? isTask(item) && t("No deadline") : capitalised(formatDue(scope, at));
  const rule =
    repeats(item.timing) && withoutEndOfDay(ruleLine(scope, item), [item.timing], timeContext(scope, item));
  const standsAs = dotted(
    when,
    stateWords(scope, standing) ?? (at !== null && timeLeft(scope, at)),
    "title" in item && forWhom(scope, item, at),
  );

  const isOpen = isPending(standing) && row.kind !== "rule";
  const canMove = isOpen && at !== null && row.as !== "pause";
  const change = (text: string, how: Move | "skip"): Button =>
    actions.listChange.button(text, list.id, place, how);

  return {
    ...message(
      lines(
        isAnswer && "heading" in list.subject && list.subject.heading,
        rich(itemMark(item) || "⏰ ", bold(oneLine(nameOf(item), 200))),
        standsAs.text !== "" && standsAs,
        rule && `🔁 ${rule}`,
      ),
      [
        canFinish(standing) && actions.listTick.button(t("✓ Done"), list.id, place),
        canMove && repeats(item.timing) && !("at" in item.timing) && change(t("Skip"), "skip"),
        bulkId !== undefined && actions.listUndo.button(t("Undo"), list.id, place),
        isOpen && actions.listLeave.button(t("Other time"), list.id, place, "time"),
        item.deletedAt === null && actions.listLeave.button(t("Open"), list.id, place, "card"),
      ],
      canMove && moves(scope, standing).map(([text, move]) => change(text, move)),
      [!isAnswer && actions.listPage.button(t("‹ Back"), list.id, place)],
    ),
    about: row.kind === "rule" ? undefined : { kind: row.kind, id: row.id },
  };
}

/** Those that fit it. One time of a repeat does not move as far as the next. */
function moves(scope: Scope, standing: Standing): [label: string, move: Move][] {
  const { item, row, state } = standing;
  const at = row.at ?? scope.now;
  const zone = zoneOf(scope);
  const days = daysUntil(scope, at);
  const following = nextOccurrence(item.timing, zoneOf(scope, item), Math.max(at, scope.now)) ?? Infinity;

  const offered: [string | false, Move][] = [
    [days < 0 && t("Today"), "today"],
    [state.is !== "late" && !isWholeDay(at, zone) && t("+1 hour"), "hour"],
    [days > 0 ? t("+1 day") : t("Tomorrow"), "day"],
    [days > 0 ? t("+1 week") : t("In a week"), "week"],
  ];

  return offered.flatMap(([label, move]) =>
    label && targetOf(scope, standing, move) < following ? [[label, move]] : [],
  );
}

/** To the minute when it is near, and otherwise in days of the calendar. */
function timeLeft(scope: Scope, at: number): string | null {
  const days = daysUntil(scope, at);
  if (days < 2 && (at <= scope.now || isWholeDay(at, zoneOf(scope)))) return null;

  const length = days < 2 ? Math.ceil((at - scope.now) / MINUTE) * MINUTE : days * DAY;
  return t("in {duration}", { duration: formatDuration(length) });
}
