// What a sender asks and says about their own reminders for someone. Nothing else of that chat is read.
import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, dotted, italic, lines, paragraphs } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import { type OutboxRow, outbox, type Run, runs, type Task, tasks } from "../../db/tables.ts";
import { findItem } from "../../engine/changes/items.ts";
import { noteSetting } from "../../engine/changes/last.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { justSent } from "../../engine/outbox/sent.ts";
import { readingContext, type Scope, timeContext } from "../../engine/scope.ts";
import { nextSlots } from "../../engine/timers/slots.ts";
import { undoGiven } from "../../features/agreements/actions.ts";
import { crossingMark, outcomeWords } from "../../features/agreements/cards/lines.ts";
import { consentFor, outcomesOf } from "../../features/agreements/fate.ts";
import { askerOf } from "../../features/agreements/names.ts";
import { chatOf, tell } from "../../features/agreements/others.ts";
import { remindersFor } from "../../features/agreements/sending.ts";
import { type Twin, timedRunsOf, twinOf } from "../../features/agreements/twins.ts";
import { leftWords } from "../../features/log/cards/stock.ts";
import { about } from "../../features/reminders/cards/reminders.ts";
import type { Caring } from "../../language/alerts.ts";
import { formatInstant } from "../../language/format.ts";
import { formatSpan, hull, spansOf } from "../../language/spans.ts";
import { startOfDay } from "../../time/local.ts";
import { applyEdit } from "../edits/apply.ts";
import { waitingRing } from "../edits/item.ts";
import { putRight } from "../log.ts";

const MOST_ITEMS = 10;
const MOST_TIMES = 60;
const MOST_SHOWN = 6;

interface Waiting {
  task: Task;
  copy: Twin;
  ring: Run;
}

const titleOf = ({ title }: Task): ReturnType<typeof bold> => bold(oneLine(title, 80));
const shown = (scope: Scope, at: number): string => formatInstant(at, timeContext(scope));
const copyOf = (scope: Scope, task: Task): Twin | undefined =>
  task.sentTo && consentFor(scope, task) === "agreed" ? twinOf(scope, task) : undefined;

export function alertInView(scope: Scope, repliedTo: number | undefined): OutboxRow["crossing"] | undefined {
  const row = repliedTo ? scope.rows(outbox).first(eq(outbox.messageId, repliedTo)) : justSent(scope);

  return row?.kind === "alert" ? row.crossing : undefined;
}

export function care(scope: Scope, said: Caring, repliedTo: number | undefined): Message {
  const { wish, name, about: words } = said;
  const items = name ? remindersFor(scope, name, words).filter(({ deletedAt }) => deletedAt === null) : [];
  if (wish === "agenda" || wish === "missed") return overview(scope, items, said);

  const waiting = name ? items.flatMap((task) => waitingOf(scope, task)) : alerted(scope, repliedTo);
  const [first, other] = waiting;
  if (!first)
    throw new UserError(phrase("No reminder of yours waits for their answer, so nothing is changed."));
  if (wish === "nudge") return nudge(scope, waiting.slice(0, MOST_ITEMS));
  if (other) throw new UserError(phrase("Several are waiting. Name the one, as in “I gave Bo the insulin”."));

  const { id, timing } = first.task;
  return timing.kind === "once"
    ? applyEdit(scope, { kind: "task", id }, { kind: "finish" })
    : markGiven(scope, { id, at: first.ring.scheduledAt, done: true });
}

function waitingOf(scope: Scope, task: Task): Waiting[] {
  const copy = task.status === "open" ? copyOf(scope, task) : undefined;
  const ring = copy && waitingRing(copy.scope, copy.task);

  return ring ? [{ task, copy, ring }] : [];
}

/** The very time that the alert was about, which need not be the latest. */
function alerted(scope: Scope, repliedTo: number | undefined): Waiting[] {
  const crossing = alertInView(scope, repliedTo);
  const theirs = crossing && chatOf(scope, crossing.chatId);
  const ring = crossing && theirs?.rows(runs).get(crossing.run);
  const rung = ring && theirs?.rows(tasks).get(ring.subjectId);
  const task = theirs && rung?.sentBy?.id === scope.workspace.chatId ? twinOf(theirs, rung)?.task : undefined;
  const copy = task && copyOf(scope, task);
  if (!ring || !task || !copy)
    throw new UserError(phrase("That can be marked done only where it rang. I will tell you when it is."));

  return [{ task, copy, ring }];
}

/** The sender's Done for a time that has rung, in their own name. They can take back only their own. */
export const markGiven = defineOperation(
  "sent.given",
  byId.extend({ at: z.int(), done: z.boolean() }),
  (scope, { id, at, done }): Message => {
    const task = findItem(scope, "task", id);
    const copy = copyOf(scope, task);
    const ring = copy?.scope
      .rows(runs)
      .first(and(timedRunsOf(copy.task), eq(runs.scheduledAt, at)), desc(runs.id));
    const sender = askerOf(scope);
    if (!copy || !ring || (!done && ring.answeredBy !== sender.id))
      throw new UserError(phrase("That button is out of date."));

    putRight({ ...copy.scope, userId: sender.id }, { id: ring.id, done });
    // A typed "undo" must not reach past this, to the reminder itself.
    noteSetting(scope);

    const line = (reader: Scope, item: Task): ReturnType<typeof t.rich> =>
      t.rich(
        "{done, select, true {✔️ {name} marked {title} done, for {time}} other {↩️ {name} took back the Done of {title}, for {time}}}",
        {
          done,
          name: sender.name,
          title: titleOf(item),
          time: shown(reader, at),
        },
      );
    tell(copy.scope, (theirs) => message(line(theirs, copy.task)));

    return message(dotted(line(scope, task), leftWords(scope, task)), [
      done && undoGiven.button(t("Undo"), id, at),
    ]);
  },
);

function nudge(scope: Scope, waiting: Waiting[]): Message {
  const { name } = askerOf(scope);

  for (const { copy } of waiting)
    tell(copy.scope, () =>
      about(
        copy.task,
        message(
          t.rich("🔔 {name} reminds you: {title}\nReply “done” when it is.", {
            name,
            title: titleOf(copy.task),
          }),
        ),
      ),
    );

  return message(
    lines(
      ...waiting.map(({ task }) =>
        t.rich("🔔 I am reminding {name} again: {title}", { name: task.sentTo?.name, title: titleOf(task) }),
      ),
    ),
  );
}

function overview(scope: Scope, items: Task[], { wish, days }: Caring): Message {
  const context = readingContext(scope);
  const isMissed = wish === "missed";
  const day = (ahead: number): number => startOfDay(scope.now, context.zone, ahead);
  const asked = days && hull(spansOf(days, context, false).spans);
  const span = asked ?? (isMissed ? { from: day(-6), to: day(1) } : { from: day(0), to: day(7) });
  const isIn = (at: number): boolean => at >= span.from && at < span.to;

  const blocks = items.flatMap((task) => {
    const past = outcomesOf(scope, task, MOST_TIMES)
      .filter(({ dueAt, is }) => isIn(dueAt) && !(isMissed && (is === "done" || task.status === "done")))
      .map((each) =>
        dotted(
          shown(scope, each.dueAt),
          outcomeWords(scope, each),
          each.is === "delivered" && t("not confirmed"),
        ),
      )
      .reverse();
    const isComing = !isMissed && task.enabled && task.status === "open";
    const ahead = isComing
      ? nextSlots(scope, task, MOST_TIMES).filter((at) => at > scope.now && isIn(at))
      : [];
    const all = [...past, ...ahead.map((at) => shown(scope, at))];
    // With no agreement nothing rings, which must not pass for nothing missed.
    const silent =
      task.status === "open" && consentFor(scope, task) !== "agreed" && crossingMark(scope, task);

    return all.length > 0 || silent
      ? lines(
          dotted(titleOf(task), silent),
          ...all.slice(0, MOST_SHOWN),
          all.length > MOST_SHOWN && t("…and {count} more", { count: all.length - MOST_SHOWN }),
        )
      : [];
  });

  return message(
    paragraphs(
      t("{days}: {isMissed, select, true {not marked done} other {reminders from you}}", {
        days: capitalised(formatSpan(span, context)),
        isMissed,
      }),
      ...blocks.slice(0, MOST_ITEMS),
      blocks.length > MOST_ITEMS && t("…and {count} more", { count: blocks.length - MOST_ITEMS }),
      blocks.length === 0 && t("None."),
      italic(t("I show only what you set for them.")),
    ),
  );
}
