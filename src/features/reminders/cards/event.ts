import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Task } from "../../../db/tables.ts";
import { calendarEvents, STANDING_EVENTS } from "../../../db/tables.ts";
import type { Scope } from "../../../engine/scope.ts";
import { timeContext } from "../../../engine/scope.ts";
import { formatInstant, formatWallDay } from "../../../language/format.ts";

/** Whether its time is still the one that a calendar's event gave it. */
export function isFollowing({ follows, timing }: Task): boolean {
  return timing.kind === "once" && timing.at === follows?.at;
}

/** The event that a reminder's time follows. */
export function followsLine(scope: Scope, task: Task): string | null {
  const { follows } = task;
  const event =
    follows && isFollowing(task) && scope.rows(calendarEvents).get(follows.eventId, STANDING_EVENTS);
  if (!event) return null;

  const context = timeContext(scope);
  return t(
    "📆 Follows {isEvery, select, true {every “{title}”, next} other {“{title}”,}} {when}, also if that moves",
    {
      isEvery: follows.isEvery === true,
      title: oneLine(event.title, 80),
      when: (event.isWholeDay ? formatWallDay : formatInstant)(event.startsAt, context),
    },
  );
}
