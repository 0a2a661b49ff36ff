import { and, eq, ne } from "drizzle-orm";
import type { Message } from "../../base/text/message.ts";
import { italic, lines } from "../../base/text/rich.ts";
import { type Phrase, phrase, t, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type OutboxRow, outbox, type Run, schedules } from "../../db/tables.ts";
import { formatDuration, formatInstant } from "../../language/format.ts";
import { MINUTE } from "../../time/units.ts";
import { jobTypeOf } from "../plugins/config.ts";
import { type Scope, timeContext } from "../scope.ts";
import { timerDue } from "../timers/timers.ts";
import { isMissed } from "./missed.ts";
import { findOccurrence } from "./occurrence.ts";
import { isUnprompted } from "./runs.ts";

export interface Explanation {
  mark: string;
  text: string;
}

export const HELD: Record<NonNullable<OutboxRow["heldFor"]>, Phrase> = {
  "quiet hours": phrase("held for quiet hours"),
  "the pause": phrase("held for the pause"),
  "the daily cap": phrase("held for the daily cap"),
  "the briefing": phrase("held for the briefing"),
};

/** A schedule that came due on time needs time for its work, so it has longer before it counts as late. */
export function isLate(run: Run, at: number): boolean {
  const isWorking = run.subject !== "task" && run.createdAt - run.scheduledAt < MINUTE;

  return at - run.scheduledAt >= (isWorking ? 5 * MINUTE : MINUTE);
}

const CAUSES: Record<Run["cause"], Phrase | null> = {
  timer: null,
  manual: phrase("run by hand"),
  forced: phrase("forced"),
  event: phrase("after an event"),
  snooze: phrase("after a snooze"),
  nag: phrase("nag"),
  warning: phrase("warning"),
  answer: null,
  look: phrase("first look"),
};

/** What set off a run, unless that was simply its time. */
export function causeOf({ cause }: Run): string | null {
  return CAUSES[cause] && word(CAUSES[cause]);
}

/** What became of an occurrence, in words for the chat. */
export function explainRun(scope: Scope, run: Run): Explanation {
  const error = oneLine(word(run.errors.at(-1) ?? t("no reason given")), 120);

  switch (run.status) {
    case "queued":
      return {
        mark: "⏳",
        text:
          scope.now - run.createdAt < MINUTE
            ? t("waiting for its turn")
            : t("still waiting for the queue; see /status"),
      };
    case "running":
      return { mark: "⏳", text: t("running now") };
    case "reading":
      return { mark: "⏳", text: t("reading the pages that it found") };
    case "skipped":
      return { mark: "⏭", text: t("skipped: {reason}", { reason: run.reason ?? "" }) };
    case "failed":
      return {
        mark: "❌",
        text: t("failed after {count, plural, one {# attempt} other {# attempts}}: {error}", {
          count: run.attempts,
          error,
        }),
      };
    case "retrying": {
      const retryAt = formatInstant(timerDue(scope, "retry", run.id) ?? scope.now, timeContext(scope));

      return { mark: "⏳", text: t("failed, trying again {retryAt}: {error}", { retryAt, error }) };
    }
    default: {
      const { mark, text } = explainDelivery(scope, run);
      if (mark === "✅" && answerTo(scope, run) === "missed") {
        return {
          mark: "⚠️",
          text: t("missed: {delivery}, but not confirmed before the next one rang", { delivery: text }),
        };
      }

      return run.status === "partial"
        ? {
            mark: "⚠️",
            text: t("{delivery}, but with a problem: {error}", { delivery: text.replace(/\.$/, ""), error }),
          }
        : { mark, text };
    }
  }
}

/** What the person did about a reminder's occurrence. Its snoozes and nags share the answer. */
export function answerTo(scope: Scope, run: Run): Run["answer"] | "missed" {
  if (run.subject !== "task") return null;

  const { task, origin } = findOccurrence(scope, run.id, { orDeleted: true });
  return isMissed(scope, task, origin) ? "missed" : origin.answer;
}

function explainDelivery(scope: Scope, run: Run): Explanation {
  const parts = scope.rows(outbox).all(and(eq(outbox.runId, run.id), ne(outbox.kind, "notice")));
  // A long message is only as delivered as its worst part.
  const row = parts.find(({ status }) => status !== "sent") ?? parts.at(-1);
  if (!row && run.subject === "rule") return { mark: "✅", text: word(run.reason ?? t("done")) };
  if (!row)
    return {
      mark: "💤",
      text: run.reason ? t("nothing to send. {reason}", { reason: run.reason }) : t("nothing to send"),
    };

  const uncertainSends = Math.max(...parts.map((part) => part.uncertainSends));
  const { mark, text } = explainRow(scope, { ...row, uncertainSends }, run);
  if (run.subject === "rule" && run.reason) return { mark, text: `${word(run.reason)}; ${text}` };

  return { mark, text: run.reason && saysWhatItSaw(scope, run) ? `${text}. ${word(run.reason)}` : text };
}

/** A job that polls gives what it saw as its reason, with or without a message. */
function saysWhatItSaw(scope: Scope, { subject, subjectId }: Run): boolean {
  const schedule = subject === "schedule" && scope.rows(schedules).get(subjectId);

  return Boolean(schedule && jobTypeOf(scope.core, schedule)?.polls);
}

export function explainRow(scope: Scope, row: OutboxRow, run?: Run): Explanation {
  const isUncertain = row.uncertainSends > 0;
  const reason = row.reason ?? "";

  switch (row.status) {
    case "sent": {
      if (row.nudge?.line === null)
        return { mark: "➖", text: t("only counted in a long notice, not named; /tasks has it") };

      const delivery = delivered(scope, run, row);

      return isUncertain
        ? {
            mark: "❔",
            text: t("{delivery}; an earlier try was uncertain, so it may have come twice", { delivery }),
          }
        : { mark: "✅", text: delivery };
    }
    case "cancelled":
      return {
        mark: "⏭",
        text: isUncertain
          ? t("delivery uncertain, and not sent again: {reason}", { reason })
          : t("not sent: {reason}", { reason }),
      };
    case "failed":
      return { mark: "❌", text: t("failed: Telegram refused it ({reason})", { reason }) };
    default:
      return {
        mark: "⏳",
        text: isUncertain ? t("delivery uncertain, trying again: {reason}", { reason }) : waiting(scope, row),
      };
  }
}

function delivered(scope: Scope, run: Run | undefined, row: OutboxRow): string {
  const sentAt = row.sentAt ?? scope.now;

  if (row.heldFor) {
    const time = formatInstant(sentAt, timeContext(scope));
    return t("{held}, delivered {time}", { held: HELD[row.heldFor], time });
  }
  if (!run || (row.nudge && row.notBefore) || !isLate(run, sentAt)) return t("delivered");

  // A rule's run that began late gives the cause in its own reason.
  const lateStart =
    run.subject !== "rule" && ((!saysWhatItSaw(scope, run) && run.reason) || t("the bot was not running"));
  const cause = isLate(run, run.createdAt) ? lateStart : row.reason;
  const delay = formatDuration(sentAt - run.scheduledAt);

  return cause
    ? t("delivered {delay} late: {cause}", { delay, cause })
    : t("delivered {delay} late", { delay });
}

function waiting(scope: Scope, { heldFor, notBefore, nudge, reason }: OutboxRow): string {
  if (notBefore !== null && notBefore > scope.now) {
    const time = formatInstant(notBefore, timeContext(scope));

    if (heldFor) return t("{held} until {time}", { held: HELD[heldFor], time });
    if (nudge) return t("waiting a few minutes, in case more follows");
  }

  return reason ? t("not delivered yet: {reason}", { reason }) : t("being sent");
}

export function markedLate(scope: Scope, run: Run, output: Message): Message {
  if (!isLate(run, scope.now) || isUnprompted(scope, run)) return output;

  const time = formatInstant(run.scheduledAt, timeContext(scope));
  return { ...output, ...lines(italic(t("⏳ Late: this was due {time}", { time })), output) };
}
