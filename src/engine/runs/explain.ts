import { and, eq, ne } from "drizzle-orm";
import type { Message } from "../../base/text/message.ts";
import { italic, lines } from "../../base/text/rich.ts";
import { word } from "../../base/text/t.ts";
import { oneLine, plural } from "../../base/text/words.ts";
import { type OutboxRow, outbox, type Run } from "../../db/tables.ts";
import { formatDuration, formatInstant } from "../../language/format.ts";
import { MINUTE } from "../../time/units.ts";
import { type Scope, timeContext } from "../scope.ts";
import { timerDue } from "../timers/timers.ts";
import { isMissed } from "./missed.ts";
import { findOccurrence } from "./occurrence.ts";
import { isUnprompted } from "./runs.ts";

export interface Explanation {
  mark: string;
  text: string;
}

/** A schedule that came due on time needs time for its work, so it has longer before it counts as late. */
export function isLate(run: Run, at: number): boolean {
  const isWorking = run.subject !== "task" && run.createdAt - run.scheduledAt < MINUTE;

  return at - run.scheduledAt >= (isWorking ? 5 * MINUTE : MINUTE);
}

/** What became of an occurrence, in words for the chat. */
export function explainRun(scope: Scope, run: Run): Explanation {
  const error = oneLine(word(run.errors.at(-1) ?? "no reason given"), 120);

  switch (run.status) {
    case "queued":
      return {
        mark: "⏳",
        text:
          scope.now - run.createdAt < MINUTE
            ? "waiting for its turn"
            : "still waiting for the queue; see /status",
      };
    case "running":
      return { mark: "⏳", text: "running now" };
    case "reading":
      return { mark: "⏳", text: "reading the pages that it found" };
    case "skipped":
      return { mark: "⏭", text: `skipped: ${word(run.reason ?? "")}` };
    case "failed":
      return { mark: "❌", text: `failed after ${plural(run.attempts, "attempt")}: ${error}` };
    case "retrying": {
      const retryAt = formatInstant(timerDue(scope, "retry", run.id) ?? scope.now, timeContext(scope));

      return { mark: "⏳", text: `failed, trying again ${retryAt}: ${error}` };
    }
    default: {
      const { mark, text } = explainDelivery(scope, run);
      if (mark === "✅" && answerTo(scope, run) === "missed") {
        return { mark: "⚠️", text: `missed: ${text}, but not confirmed before the next one rang` };
      }

      return run.status === "partial"
        ? { mark: "⚠️", text: `${text.replace(/\.$/, "")}, but with a problem: ${error}` }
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
  if (!row && run.subject === "rule") return { mark: "✅", text: word(run.reason ?? "done") };
  if (!row)
    return {
      mark: "💤",
      text: run.reason ? `nothing to send. ${word(run.reason ?? "")}` : "nothing to send",
    };

  const { mark, text } = explainRow(
    scope,
    { ...row, uncertainSends: Math.max(...parts.map((part) => part.uncertainSends)) },
    run,
  );
  return { mark, text: run.subject === "rule" && run.reason ? `${word(run.reason ?? "")}; ${text}` : text };
}

export function explainRow(scope: Scope, row: OutboxRow, run?: Run): Explanation {
  const uncertain = row.uncertainSends > 0;

  switch (row.status) {
    case "sent":
      return uncertain
        ? {
            mark: "❔",
            text: `${delivered(scope, run, row)}; an earlier try was uncertain, so it may have come twice`,
          }
        : { mark: "✅", text: delivered(scope, run, row) };
    case "cancelled":
      return {
        mark: "⏭",
        text: `${uncertain ? "delivery uncertain, and not sent again" : "not sent"}: ${word(row.reason ?? "")}`,
      };
    case "failed":
      return { mark: "❌", text: `failed: Telegram refused it (${word(row.reason ?? "")})` };
    default:
      return {
        mark: "⏳",
        text: uncertain ? `delivery uncertain, trying again: ${word(row.reason ?? "")}` : waiting(scope, row),
      };
  }
}

function delivered(scope: Scope, run: Run | undefined, row: OutboxRow): string {
  const sentAt = row.sentAt ?? scope.now;

  if (row.heldFor) return `held for ${row.heldFor}, delivered ${formatInstant(sentAt, timeContext(scope))}`;
  if (!run || (row.nudge && row.notBefore) || !isLate(run, sentAt)) return "delivered";

  // A rule's run that began late gives the cause in its own reason.
  const lateStart = run.subject !== "rule" && (run.reason ?? "the bot was not running");
  const cause = isLate(run, run.createdAt) ? lateStart : row.reason;
  return `delivered ${formatDuration(sentAt - run.scheduledAt)} late${cause ? `: ${cause}` : ""}`;
}

function waiting(scope: Scope, row: OutboxRow): string {
  if (row.heldFor && row.notBefore !== null && row.notBefore > scope.now) {
    return `held for ${row.heldFor} until ${formatInstant(row.notBefore, timeContext(scope))}`;
  }

  if (row.nudge && (row.notBefore ?? 0) > scope.now) return "waiting a few minutes, in case more follows";

  return row.reason ? `not delivered yet: ${word(row.reason ?? "")}` : "being sent";
}

export function markedLate(scope: Scope, run: Run, output: Message): Message {
  if (!isLate(run, scope.now) || isUnprompted(scope, run)) return output;

  return {
    ...output,
    ...lines(italic(`⏳ Late: this was due ${formatInstant(run.scheduledAt, timeContext(scope))}`), output),
  };
}
