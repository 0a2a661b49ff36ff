// What "also an hour before" and "keep nagging me" do to one reminder.

import { UserError } from "../base/errors.ts";
import type { Message } from "../base/text/message.ts";
import { phrase } from "../base/text/t.ts";
import { isTask, type Task } from "../db/tables.ts";
import type { Change } from "../engine/changes/change.ts";
import { type Scope, timeContext } from "../engine/scope.ts";
import { nextTimes } from "../engine/timers/forecast.ts";
import { nagCard, warningCard } from "../features/reminders/cards/ringing.ts";
import { saveReminder } from "../features/reminders/operations.ts";
import { changeWarnings, ringToNag, setNagging } from "../features/reminders/ringing.ts";
import { saveTask } from "../features/tasks/operations.ts";
import type { Lead, Ringing } from "../language/ringing.ts";
import { nagFrom, USUAL_NAG_GAP } from "../language/time/resolve/nag.ts";
import { warningsOf } from "../language/time/resolve/warnings.ts";
import { MINUTE } from "../time/units.ts";
import { hourOf, keyOf, type Warning } from "../time/warnings.ts";

type Of<Kind extends Ringing["kind"]> = Extract<Ringing, { kind: Kind }>;

/** Null, with nothing changed, where the person has to be asked. `askRinging` then does that. */
export function changeRinging(scope: Scope, task: Task, edit: Ringing): Change<"task"> | null {
  if (edit.kind === "alert") return saveReminder(scope, { id: task.id, alert: edit.wish });
  if (edit.kind === "warn" || edit.kind === "unwarn")
    return isTask(task) ? changeNotices(scope, task, edit) : warn(scope, task, edit);

  if (isTask(task))
    throw new UserError(phrase("Only a reminder nags. A task is listed each morning while it is overdue."));

  return edit.kind === "nag" ? nag(scope, task, edit) : setNagging(scope, { id: task.id, nag: null });
}

export function askRinging(scope: Scope, task: Task, edit: Ringing): Message {
  return edit.kind === "nag" ? nagCard(task) : warningCard(scope, task);
}

function named(scope: Scope, task: Task, leads: Lead[]): Warning[] {
  const [warnings, other] = warningsOf(leads, timeContext(scope, task));
  if (!warnings)
    throw new UserError(phrase("A warning comes from a minute to a year before. Nothing was changed."));
  if (other)
    throw new UserError(
      phrase("Is that am or pm? Say it as in “the day before at 8pm”. Nothing was changed."),
    );

  return warnings;
}

function warn(scope: Scope, task: Task, edit: Of<"warn" | "unwarn">): Change<"task"> | null {
  const { id, warnings: own } = task;
  if (!edit.leads) return changeWarnings(scope, { id, remove: own });
  if (edit.leads.length === 0) return null;

  const warnings = named(scope, task, edit.leads);
  if (edit.kind === "warn")
    return changeWarnings(scope, { id, add: warnings, remove: edit.instead ? own : [] });

  const hasThem = warnings.every((warning) => own.map(keyOf).includes(keyOf(warning)));
  return hasThem ? changeWarnings(scope, { id, remove: warnings }) : null;
}

/** A task's warnings are the notices of its policy. */
function changeNotices(scope: Scope, task: Task, edit: Of<"warn" | "unwarn">): Change<"task"> {
  const { id, policy } = task;
  if (!edit.leads) return saveTask(scope, { id, policy: { kind: "none" } });

  const warnings = edit.leads.length > 0 ? named(scope, task, edit.leads) : [];
  const isOdd = warnings.length === 0 || warnings.some((each) => hourOf(each) && each.amount > 0);
  if (isOdd || (edit.kind === "unwarn" && policy?.kind !== "custom"))
    throw new UserError(
      phrase("Say when this task should warn you, such as “only 2 days and an hour before”."),
    );

  const days = warnings.flatMap(({ unit, amount }) =>
    unit === "minutes" ? [] : amount * (unit === "months" ? 30 : 1),
  );
  const minutes = warnings.flatMap(({ unit, amount }) => (unit === "minutes" ? amount : []));
  const had =
    policy?.kind === "custom"
      ? policy
      : { daysBefore: policy?.kind === "automatic" ? [0] : [], minutesBefore: [] };
  const merged = (old: number[], said: number[]): number[] =>
    edit.kind === "unwarn"
      ? old.filter((each) => !said.includes(each))
      : [...new Set([...(edit.instead ? [] : old), ...said])];

  return saveTask(scope, {
    id,
    policy: {
      kind: "custom",
      daysBefore: merged(had.daysBefore, days),
      minutesBefore: merged(had.minutesBefore, minutes),
    },
  });
}

function nag(scope: Scope, task: Task, edit: Of<"nag">): Change<"task"> | null {
  const { everyMs: said, untilDone: _, ...limit } = edit.nag;
  const everyMs = said ?? task.nag?.everyMs ?? USUAL_NAG_GAP;
  if (everyMs < MINUTE) return null;

  // "Until 6pm" counts from the ring that is nagged about first.
  const now = ringToNag(scope, task) ? scope.now : (nextTimes(scope, task, 1)[0] ?? scope.now);
  const keepsAll = everyMs === task.nag?.everyMs && Object.keys(limit).length === 0;
  const nag = keepsAll ? task.nag : nagFrom(limit, everyMs, { ...timeContext(scope, task), now });

  return nag && setNagging(scope, { id: task.id, nag });
}
