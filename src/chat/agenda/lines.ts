import { dotted, type Part, type Rich, rich, struck } from "../../base/text/rich.ts";
import { t, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { isTask } from "../../db/tables.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { entryLine, itemMark } from "../../features/briefing/cards/agenda.ts";
import { MANY } from "../../features/briefing/coming.ts";
import { doneAt, whoAnswered } from "../../features/log/cards/who.ts";
import { missedWords } from "../../features/reminders/cards/rings.ts";
import { dueWords, taskInContext } from "../../features/tasks/cards/task-lines.ts";
import { formatDue } from "../../features/tasks/deadlines.ts";
import { formatDay, formatInstant, formatTime } from "../../language/format.ts";
import { localDate } from "../../time/local.ts";
import { isWholeDay } from "../../time/whole-day.ts";
import type { Standing } from "./standing.ts";

const isClosed = ({ state }: Standing): boolean => ["done", "deleted", "skipped", "moved"].includes(state.is);

function nameIn(standing: Standing): Rich {
  const name = oneLine(nameOf(standing.item), 80);

  return isClosed(standing) ? struck(name) : rich(itemMark(standing.item), name);
}

/** The bot knows only that Done was not pressed, and "missed" could prompt a second dose. */
export function stateWords(scope: Scope, { state, item, row, run }: Standing): string | null {
  const zone = zoneOf(scope);
  const context = timeContext(scope);

  switch (state.is) {
    case "done": {
      const isShared = scope.workspace.isGroup && "title" in item;
      const name = isShared && whoAnswered(scope, run ?? doneAt(scope, item, row.at ?? state.at ?? 0));
      const done =
        state.at === null || row.as === "done"
          ? t("✔️ done")
          : localDate(state.at, zone) === localDate(row.at ?? 0, zone)
            ? t("✔️ done at {time}", { time: formatTime(state.at, context) })
            : t("✔️ done {time}", { time: formatInstant(state.at, context) });

      return name ? t("{done} by {name}", { done, name }) : done;
    }
    case "moved":
      return state.at === null ? t("moved") : t("moved to {time}", { time: formatDue(scope, state.at) });
    case "snoozed":
      return t("💤 until {time}", { time: formatInstant(state.at ?? 0, context) });
    case "skipped":
      return state.reason ? t("no ring, as {reason}", { reason: word(state.reason) }) : t("skipped");
    case "ringing":
      return run?.snoozedUntil && run.snoozedUntil !== row.at
        ? t("rang again {time}, not confirmed", { time: formatInstant(run.snoozedUntil, context) })
        : t("rang, not confirmed");
    case "late":
      return isTask(item) ? dueWords(scope, item) : null;
    case "passed":
      return t("rang");
    case "missed":
      return t("not done");
    case "deleted":
      return t("deleted");
    case "paused":
      return t("paused");
    case "coming":
      return row.as === "pause" ? t("held by the pause") : null;
  }
}

/** Under the heading of its day. With `foldedUntil`, its further times are on any days up to then. */
export function dayLine(scope: Scope, standing: Standing, foldedUntil?: number): Rich {
  const { item, row, state } = standing;
  const at = row.at ?? 0;

  if (state.is === "coming" || (state.is === "snoozed" && state.at === at)) {
    const delayedBy = row.as === "snooze" || row.as === "pause" ? { delayedBy: row.as } : {};
    const { more = 0 } = row;
    if (more === 0 || foldedUntil === undefined) return entryLine(scope, { item, at, ...delayedBy }, more);

    const day = formatDay(foldedUntil - 1, timeContext(scope));
    return dotted(
      entryLine(scope, { item, at, ...delayedBy }, 0),
      more < MANY ? t("🔁 {more} more by {day}", { more, day }) : t("🔁 many more by {day}", { day }),
    );
  }

  const time = !isWholeDay(at, zoneOf(scope)) && `${formatTime(at, timeContext(scope))} `;
  return dotted(rich(time, nameIn(standing)), stateWords(scope, standing));
}

export function overdueLine(scope: Scope, standing: Standing): Rich {
  const { item, row, run, state } = standing;
  if (state.is === "late" && isTask(item)) return rich("📌 ", taskInContext(scope, item));
  if (state.is !== "ringing" || !run || !("title" in item))
    return dotted(nameIn(standing), state.is === "done" ? t("✔️ done") : stateWords(scope, standing));

  const rang = formatInstant(row.at ?? 0, timeContext(scope));
  return dotted(nameIn(standing), rang, missedWords(scope, { task: item, origin: run }));
}

/** With its day, for a list that has no headings. */
export function datedLine(scope: Scope, standing: Standing, whileComing?: Part): Rich {
  const { row, item, state } = standing;
  const undated = isTask(item) && state.is === "coming" && t("no deadline");

  return dotted(
    nameIn(standing),
    row.at === null ? undated : formatDue(scope, row.at),
    stateWords(scope, standing) ?? whileComing,
  );
}
