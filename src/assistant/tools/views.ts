import { nextTimes, type Timed } from "../../clock/arming.ts";
import type { Note, Schedule, Task } from "../../db/tables.ts";
import { clipBytes } from "../../text/words.ts";
import { describeTiming } from "../../time/describe.ts";
import { localDate, localDateTime } from "../../time/local.ts";
import { type Scope, timeContext, zoneOf } from "../../workspaces/scope.ts";

type View = Record<string, unknown>;

function timedView(scope: Scope, item: Timed): View {
  const context = { ...timeContext(scope, item), clock: undefined };
  const [next] = nextTimes(scope, item, 1);

  return {
    when: describeTiming(item.timing, context),
    next: next && localDateTime(next, context.zone),
    timezone: item.timezone ?? undefined,
    enabled: item.enabled,
  };
}

export function scheduleView(scope: Scope, schedule: Schedule): View {
  const { id, name, jobType, config } = schedule;

  return { id, name, jobType, config, ...timedView(scope, schedule) };
}

export function reminderView(scope: Scope, task: Task): View {
  const { id, priority, status } = task;
  // A reminder about a message may have that message for a title, and anyone may have written it.
  const title = task.attachment?.text.startsWith(task.title.slice(0, 20))
    ? "(an attached message)"
    : task.title;

  return { id, title: clipBytes(title, 120), priority, status, ...timedView(scope, task) };
}

export function noteView(scope: Scope, note: Note): View {
  const { id, kind, tags, origin } = note;

  return {
    id,
    kind,
    text: clipBytes(note.text, 700),
    tags,
    saved: localDate(note.createdAt, zoneOf(scope)),
    from: origin ?? undefined,
  };
}
