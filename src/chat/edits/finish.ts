import { UserError } from "../../base/errors.ts";
import { phrase, t, word } from "../../base/text/t.ts";
import type { Step } from "../../db/shapes/step.ts";
import { isTask, type Run, runs, type Task } from "../../db/tables.ts";
import { slotWords } from "../../engine/cards/breaks.ts";
import { breakAt, timesOf } from "../../engine/timers/breaks.ts";
import { nextSlot, nextSlots } from "../../engine/timers/slots.ts";
import { alreadyDone, markedBy } from "../../features/log/cards/who.ts";
import { latestDone, recentDone } from "../../features/log/twice.ts";
import type { Parts } from "../../language/time/parts.ts";
import { startOfDay } from "../../time/local.ts";
import { occurrencesUpTo } from "../../time/occurrences.ts";
import { DAY, HOUR } from "../../time/units.ts";
import { hasDay, timesFitting } from "./days.ts";
import {
  A_LITTLE_EARLY,
  askAmong,
  type Finish,
  finishEarly,
  finishNamed,
  finishRing,
  isOpen,
  recentRings,
  timesNamed,
} from "./finish-named.ts";
import { choose, confirm, isSeries, runSinceTyping, type Subject, waitingRing } from "./item.ts";

/** Of a repeat it is one occurrence, and it is asked unless only one can be meant: the wrong one would be a lost dose. */
export function planFinish({ on, which }: Finish, subject: Subject): Step {
  const { scope, item } = subject;
  if (!("title" in item))
    throw new UserError(phrase("A schedule runs by itself. You can skip, pause or delete it."));
  if (isTask(item)) return finishTask(item, on, subject);

  const ring = waitingRing(scope, item);
  if (!isSeries(item)) {
    const step: Step = ring ? finishRing(ring) : { do: "finish" };
    // "The morning call" is not the one at 6pm, but "called Mum yesterday" only says when it was done.
    const isAnother = on && !hasDay(on) && timesFitting(on, subject).length === 0;

    if (!ring && recentDone(scope, item)) return askAgain(item, subject, [step]);

    return isAnother
      ? confirm(subject, t("It has nothing open at that time. Is this one done?"), [step])
      : step;
  }

  const [next] = nextSlots(scope, item, 1);
  if (which === "course" && !on && next !== undefined)
    return confirm<Step>(subject, t("Is one time done, or is it over altogether?"), [
      ring ? finishRing(ring) : finishEarly(next),
      { do: "pause", isEnd: true },
    ]);
  // Its rings are in the other chat, so from here Done could only silence a dose that is still to come.
  if (item.sentTo && next !== undefined)
    throw new UserError(
      phrase(
        "Only {name} can mark it done, by saying “done” in their chat. If you saw to it yourself, say “I gave it to {name}”. Nothing was changed.",
        {
          name: item.sentTo.name,
        },
      ),
    );
  if (on) return finishNamed(on, which, item, subject);

  // "Early" is never about a ring that has come.
  if (which === "next" && next !== undefined)
    return ring || next - subject.context.now > A_LITTLE_EARLY
      ? confirm(subject, t("Which one is done?"), [finishEarly(next), ...(ring ? [finishRing(ring)] : [])])
      : finishEarly(next);

  const open = which === "several" ? recentRings(subject, DAY).filter(isOpen) : [];
  if (open.some(({ id }) => id !== ring?.id)) return askAmong(open, [], subject);

  return finishUnnamed(item, ring, next, subject);
}

function finishUnnamed(item: Task, ring: Run | undefined, next: number | undefined, subject: Subject): Step {
  const { scope } = subject;
  const since = runSinceTyping(scope, item);
  if (since && ring && !isNearlyDue(since.scheduledAt, subject)) return finishRing(ring);
  if (since)
    return confirm(subject, t("Your message reached me late. Which one is done?"), [
      ...(ring ? [finishRing(ring)] : []),
      finishRing(since),
    ]);

  if (next === undefined) {
    if (ring) return finishRing(ring);
    if (item.enabled) return { do: "finish" };
    throw new UserError(phrase("It is paused, so nothing is coming."));
  }

  // What was done early may be meant, and not the older ring that nobody answered.
  const done = latestDone(scope, item);
  if (ring && done && done.scheduledAt > ring.scheduledAt)
    return askAgain(item, subject, [finishRing(ring), finishEarly(next)]);

  const isNear = isNearlyDue(next, subject);
  if (ring)
    return isNear
      ? choose(subject, t("Which one is done?"), [finishRing(ring), finishEarly(next)])
      : finishRing(ring);
  if (isNear && !recentDone(scope, item, next)) return finishEarly(next);

  const last = scope.rows(runs).get(item.lastRunId ?? 0);
  const isSkipped = last && isOpen(last) && breakAt(item, last.scheduledAt) && last.status === "success";
  if (isSkipped && scope.now - last.scheduledAt < DAY) return askAmong([last], [next], subject);

  return done && done.scheduledAt >= (last?.scheduledAt ?? 0)
    ? askAgain(item, subject, [finishEarly(next)])
    : confirm(subject, t("None is due now. Is the next one done already?"), [finishEarly(next)]);
}

/** It may be the same dose, said twice or by two people. */
function askAgain(task: Task, subject: Subject, steps: Step[]): Step {
  const { scope } = subject;
  const done = latestDone(scope, task);
  const question = t(
    "The last one ({time}) is done already. {who} {count, plural, one {Is the next one done too?} other {Is another one done too?}}",
    {
      time: slotWords(scope, task, (isSeries(task) ? done?.scheduledAt : done?.answeredAt) ?? scope.now),
      who: markedBy(scope, done),
      count: steps.length,
    },
  );

  return confirm(subject, question, steps);
}

/** It is nearer than the time before it, and today or, for a rare one, within a quarter of the gap between them. */
function isNearlyDue(next: number, { scope, item, context }: Subject): boolean {
  const { now, zone } = context;
  const away = next - now;
  const gapAfter = (nextSlot(scope, item, next) ?? next + DAY) - next;

  // A time that was skipped or done early counts too, so that saying it twice does not finish two.
  const from = Math.max(0, now - 2 * Math.max(away, gapAfter));
  const { latest } = occurrencesUpTo(timesOf(item), zone, from, next - 1);
  if (latest > now || now - latest <= away) return false;

  const gap = latest === from ? gapAfter : next - latest;
  return next < startOfDay(now, zone, 1) || away <= 2 * HOUR || (gap >= 6 * DAY && away <= gap / 4);
}

function finishTask(task: Task, on: Parts | undefined, subject: Subject): Step {
  const { scope, context } = subject;
  if (task.timing.kind === "once" || task.timing.kind === "none") return { do: "finish" };

  const isAnother = on !== undefined && !timesFitting(on, subject).includes(task.dueAt ?? 0);
  const twice = !on && recentDone(scope, task);
  if (!isAnother && !twice) return { do: "finish" };

  const [missed, other] = on ? timesNamed(on, subject).rung.filter(isOpen) : [];
  if (missed && !other) return finishRing(missed);

  const due = slotWords(scope, task, task.dueAt ?? context.now);
  const question = t("The one that is open is due {due}. Is that one done?", { due });

  return confirm(subject, twice ? `${word(alreadyDone(scope, twice))} ${question}` : question, [
    { do: "finish" },
  ]);
}
