import { inRows, type Message, message } from "../../../base/text/message.ts";
import {
  bold,
  dotted,
  italic,
  lines,
  type Part,
  paragraphs,
  quote,
  type Rich,
  rich,
  struck,
} from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { clip } from "../../../base/text/words.ts";
import type { Run, Task } from "../../../db/tables.ts";
import { closeCard, runNow } from "../../../engine/cards/actions.ts";
import { moment } from "../../../engine/cards/moment.ts";
import { nextLabel } from "../../../engine/cards/timing.ts";
import type { Owed } from "../../../engine/features.ts";
import { originOf } from "../../../engine/outbox/owed.ts";
import type { Page } from "../../../engine/outbox/sent.ts";
import { isLate } from "../../../engine/runs/explain.ts";
import { missedBefore } from "../../../engine/runs/missed.ts";
import type { Occurrence } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import { timesOf } from "../../../engine/timers/breaks.ts";
import { ringsFrom } from "../../../engine/timers/forecast.ts";
import { formatDuration, formatInstant, formatTimeOfDay } from "../../../language/format.ts";
import { startOfDay } from "../../../time/local.ts";
import { nextOccurrence } from "../../../time/occurrences.ts";
import { DAY, MINUTE } from "../../../time/units.ts";
import { crossingMark } from "../../agreements/cards/lines.ts";
import { leftWords } from "../../log/cards/stock.ts";
import { byWhom, doneWords } from "../../log/cards/who.ts";
import { peopleOf } from "../../people/assignment.ts";
import { mentions } from "../../people/cards.ts";
import * as actions from "../actions.ts";
import { whose } from "../makers.ts";
import { marked } from "./reminders.ts";
import { listButtons, type Ring, ringButtons, snoozeMenu } from "./ring-buttons.ts";
import { nagLine } from "./ringing.ts";

export interface RingView {
  /** The run whose snooze menu is open. */
  choosingFor?: number | undefined;
  /** The lines that one press has just answered, a bit for each. */
  answered?: number | undefined;
  /** Set when the message has more lines than those given. */
  page?: Page | undefined;
}

export function ringsIn(scope: Scope, contents: Owed[]): Ring[] {
  return contents.flatMap(({ row, run, task }) =>
    run && task && row.kind === "ring"
      ? [{ run, task, origin: originOf(scope, run), held: row.heldFor !== null }]
      : [],
  );
}

/** Reminders that are due together, and schedules that were missed. Each press draws it again. */
export function ringMessage(scope: Scope, contents: Owed[], sentAt: number, view: RingView = {}): Message {
  const { page } = view;
  // A page has a fixed number of lines, so they must be short enough to fit.
  const rings = ringsIn(scope, contents).map((ring) =>
    page ? { ...ring, task: { ...ring.task, title: clip(ring.task.title, 120) } } : ring,
  );
  const missed = contents.flatMap(({ run, schedule }) => (run && schedule ? [{ run, schedule }] : []));
  const away =
    missed.length > 0 || rings.some(({ run }) => isLate(run, run.createdAt) && run.reason === null);
  const [only] = rings.length === 1 && missed.length === 0 && !page ? rings : [];
  const tasks = rings.map(({ task }) => task);

  const called = mentions(
    scope,
    rings.flatMap(({ task, origin }) =>
      origin.answer === "done" || task.deletedAt !== null ? [] : peopleOf(scope, task, timeOf(origin)),
    ),
  );

  const reminders = only
    ? lines(
        rich(only.origin.aheadOf === null ? "⏰ " : "🔔 ", ringLine(scope, only, sentAt)),
        called,
        carried(only.task, 2500),
      )
    : lines(
        t("⏰ {count, plural, one {# reminder} other {# reminders}}", { count: page?.total ?? rings.length }),
        called,
        ...rings.map((ring, index) =>
          lines(
            dotted(
              rich(`${index + 1}. `, ring.origin.aheadOf !== null && "🔔 ", ringLine(scope, ring, sentAt)),
              whose(scope, ring.task, tasks, timeOf(ring.origin)),
            ),
            carried(ring.task, page ? 100 : 300),
          ),
        ),
      );

  const skipped = lines(
    t("These were too late to run:"),
    ...missed.map(({ run, schedule }, index) =>
      dotted(
        rich(missed.length === 1 ? "• " : `${rings.length + index + 1}. `, bold(schedule.name)),
        t.rich("due {due}", { due: moment(scope, run.scheduledAt) }),
      ),
    ),
  );

  const choosing = rings.find(({ run }) => run.id === view.choosingFor);
  const rerunLabel = (number: number): string =>
    missed.length === 1 ? t("Run now") : t("Run now: {number}", { number });
  const reruns = missed.map(({ schedule }, index) =>
    runNow.button(rerunLabel(rings.length + index + 1), schedule.id),
  );

  const text = paragraphs(
    away && t("🌙 While I was away"),
    rings.length > 0 && reminders,
    missed.length > 0 && skipped,
    page && !choosing && italic(pageLine(page, contents.length)),
    choosing && italic(snoozeQuestion(only ? null : rings.indexOf(choosing) + 1)),
  );
  const buttons = choosing
    ? snoozeMenu(scope, choosing)
    : [
        ...(only ? ringButtons(scope, only) : listButtons(scope, rings, view.answered, page !== undefined)),
        ...inRows(reruns, 3),
        [
          page?.previous !== undefined && actions.ringBack.button(t("‹ Previous"), page.previous),
          page?.next !== undefined && actions.ringBack.button(t("Next ›"), page.next),
        ],
      ];

  return {
    ...message(text, ...buttons),
    replyTo: only?.task.attachment?.messageId,
    silent: tasks.every(({ priority }) => priority === "low"),
    // A typed answer is for the page that is open.
    numbered: page && {
      userId: null,
      rows: rings.map(({ task, run }, index) => ({ number: index + 1, taskId: task.id, runId: run.id })),
    },
  };
}

const timeOf = ({ aheadOf, scheduledAt }: Run): number => aheadOf ?? scheduledAt;

function pageLine({ start, total }: Page, count: number): string {
  return t(
    "{first, number}–{last, number} of {total, number}, high priority first. /overdue answers them all at once, or one by one.",
    {
      first: start + 1,
      last: start + count,
      total,
    },
  );
}

function ringLine(scope: Scope, { run, task, origin, held }: Ring, sentAt: number): Rich {
  const shown = (at: number): Rich => moment(scope, at);

  if (task.deletedAt !== null) return dotted(struck(task.title), t("deleted"));
  if (origin.answer === "done") {
    const next = task.timing.kind === "afterDone" && nextLabel(scope, task);

    return dotted(
      struck(task.title),
      doneWords(scope, origin),
      !("at" in task.timing) &&
        origin.aheadOf === null &&
        t.rich("due {due}", { due: shown(origin.scheduledAt) }),
      wontRing(scope, origin),
      next && t("next {next}", { next }),
      leftWords(scope, task),
    );
  }
  if (origin.answer === "skipped") return dotted(task.title, t("⏭ skipped"), byWhom(scope, origin));

  const title = dotted(marked(task, bold(task.title)), crossingMark(scope, task));
  if (origin.answer === "snoozed")
    return dotted(title, t.rich("💤 until {time}", { time: shown(origin.snoozedUntil ?? 0) }));

  if (origin.aheadOf !== null) {
    const length = timeBetween(scope, sentAt, origin.aheadOf);

    return dotted(title, t.rich("in {length}, {time}", { length, time: shown(origin.aheadOf) }));
  }

  const due = isLate(run, sentAt) && run.cause !== "nag" && shown(run.scheduledAt);
  // Once a repeat has no further time, its `dueAt` stays on the last.
  const isLast = !("at" in task.timing) && task.dueAt === origin.scheduledAt;

  return dotted(
    title,
    due && (held ? t.rich("held, was due {due}", { due }) : t.rich("late, was due {due}", { due })),
    run.cause === "nag" && t.rich("still open since {time}", { time: shown(origin.scheduledAt) }),
    run.missed >= 100
      ? t("many earlier missed")
      : run.missed > 0 && t("{count} earlier missed", { count: run.missed }),
    run.cause === "timer" && run.missed === 0 && missedWords(scope, { task, origin }),
    due && nextIfNearer(scope, { task, origin }, sentAt),
    isLast && t("this is the last one"),
  );
}

/** A late dose that comes just before the next one could be taken twice. */
function nextIfNearer(scope: Scope, { task, origin }: Occurrence, sentAt: number): Part {
  if ("at" in task.timing) return null;

  const following = nextOccurrence(timesOf(task), zoneOf(scope, task), sentAt);
  const [next] = ringsFrom(scope, task, following, 1);

  return next && next.at - sentAt < sentAt - origin.scheduledAt
    ? t.rich("next due {time}", { time: moment(scope, next.at) })
    : null;
}

/** What Done on a warning meant. */
export function wontRing(scope: Scope, { aheadOf, answeredAt }: Run): Part {
  const isEarly = aheadOf !== null && aheadOf > (answeredAt ?? 0);

  return isEarly && t.rich("it won't ring {time}", { time: moment(scope, aheadOf) });
}

/** From a day on it counts calendar days, so that a week is 7 days across a clock change too. */
function timeBetween(scope: Scope, from: number, to: number): string {
  const zone = zoneOf(scope);
  const days = Math.round((startOfDay(to, zone) - startOfDay(from, zone)) / DAY);
  const minutes = Math.max(1, Math.round((to - from) / MINUTE));

  return formatDuration(minutes >= 23 * 60 && days > 0 ? days * DAY : minutes * MINUTE);
}

/** The bot knows only that Done was not pressed, and a bare "missed" could prompt a second dose. */
export function missedWords(scope: Scope, { task, origin }: Occurrence): string | null {
  const missed = missedBefore(scope, task, origin);
  const time = missed && formatInstant(missed.scheduledAt, timeContext(scope));

  return time && t("missed {time} (not confirmed)", { time });
}

function carried({ attachment, title }: Task, length: number): Part {
  return attachment?.text && attachment.text !== title ? quote(clip(attachment.text, length)) : null;
}

function snoozeQuestion(number: number | null): string {
  return number
    ? t("Snooze {number} until when? You can also reply with a time.", { number })
    : t("Snooze until when? You can also reply with a time.");
}

export function snoozeReceipt(scope: Scope, { task, origin }: Occurrence): Message {
  const until = moment(scope, origin.snoozedUntil ?? scope.now);
  const text = lines(
    rich("💤 ", bold(task.title)),
    t.rich("Snoozed until {until}", { until }),
    nagLine(task),
  );

  return message(text, [actions.ringUndo.button(t("Undo"), origin.id)]);
}

export function moveOffer(scope: Scope, task: Task, time: string): Message {
  const shown = formatTimeOfDay(time, timeContext(scope));
  const question = t.rich(
    "You have snoozed {title} to about {shown} three times running. Move it there for good?",
    { title: bold(task.title), shown },
  );

  return message(question, [
    actions.moveReminder.button(t("Move to {shown}", { shown }), task.id, time),
    closeCard.button(t("Leave it")),
  ]);
}
