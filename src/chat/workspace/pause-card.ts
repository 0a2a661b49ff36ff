import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, paragraphs, rich } from "../../base/text/rich.ts";
import { oneLine } from "../../base/text/words.ts";
import { isTask } from "../../db/tables.ts";
import * as actions from "../../engine/cards/actions.ts";
import { isPaused } from "../../engine/pause.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { kindOf, nameOf } from "../../engine/timers/timed.ts";
import { itemMark } from "../../features/briefing/cards/agenda.ts";
import { formatDue } from "../../features/tasks/deadlines.ts";
import { formatInstant } from "../../language/format.ts";
import { silencedByPause } from "./silenced.ts";

// More than in other lists, since a repeat on a later page is easily overlooked.
const PAGE_SIZE = 24;

export function pauseCard(scope: Scope, wanted = 0): Message {
  const { pausedUntil } = scope.workspace;
  if (!isPaused(scope))
    return message(
      pausedUntil === scope.now
        ? "▶️ Resumed. Everything rings as usual."
        : "▶️ Not paused. Everything rings as usual.",
    );

  const context = timeContext(scope);
  const all = silencedByPause(scope);
  const page = Math.min(wanted, Math.max(0, Math.ceil(all.length / PAGE_SIZE) - 1));
  const offset = page * PAGE_SIZE;
  const shown = all.slice(offset, offset + PAGE_SIZE);
  const more = all.length - offset - shown.length;

  const entries = shown.map(({ item, at }, index) =>
    dotted(
      `${offset + index + 1}. ${item.keptInPause ? "🔔" : "🔕"} ${itemMark(item)}${oneLine(nameOf(item), 60)}`,
      item.keptInPause
        ? "kept in every pause"
        : isTask(item)
          ? `due ${formatDue(scope, at)}`
          : formatInstant(at, context),
    ),
  );
  const buttons = shown.map(({ item }, index) =>
    actions.keepInPause.button(
      `${item.keptInPause ? "Silence" : "Keep"} ${offset + index + 1}`,
      kindOf(item),
      item.id,
      !item.keptInPause,
      page,
    ),
  );

  return message(
    paragraphs(
      lines(
        rich("⏸ ", bold(`Paused until ${formatInstant(pausedUntil ?? 0, context)}`)),
        "Repeats and schedules are skipped, and one-off reminders wait until then.",
        "High-priority reminders, snoozed ones, and any that you set meanwhile still ring.",
      ),
      all.length > 0 &&
        lines("These fall silent unless you keep them:", ...entries, more > 0 && `…and ${more} more`),
    ),
    ...inRows(buttons, 4),
    [
      page > 0 && actions.pausePage.button("‹ Previous", page - 1),
      more > 0 && actions.pausePage.button("Next ›", page + 1),
    ],
    [actions.resume.button("Resume now")],
  );
}
