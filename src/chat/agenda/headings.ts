import type { Part } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { capitalised } from "../../base/text/words.ts";
import type { ListSubject } from "../../db/shapes/list.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { formatSpan } from "../../language/spans.ts";
import { DAY, HOUR } from "../../time/units.ts";
import type { Shown } from "./standing.ts";

export function heading(scope: Scope, subject: ListSubject, shown: Shown[]): Part {
  if (subject.of === "record") {
    const { days } = subject;
    const isDone = ({ state, row }: Shown): boolean =>
      state.is === "done" &&
      (!days || [row.at, state.at].some((at) => at && at >= days.from && at < days.to));
    if (subject.heading || shown.some(isDone)) return subject.heading;

    return days
      ? t("{days}: not marked done.", { days: capitalised(formatSpan(days, timeContext(scope))) })
      : t("Not marked done.");
  }
  if (subject.of === "items") return subject.heading;
  if (shown.length === 0) return null;

  return subject.of === "finished" ? t("✔️ Finished") : subject.of === "missed" && t("Not marked done");
}

export function emptyWords(scope: Scope, subject: ListSubject, hasOverdue: boolean): Part {
  if (subject.of === "overdue") return !hasOverdue && t("Nothing is overdue.");
  if (!("span" in subject)) return null;

  const { of, span, withOverdue } = subject;
  const days = capitalised(formatSpan(span, timeContext(scope)));

  if (of === "finished") return t("{days}: nothing was marked done.", { days });
  if (of === "past") return t("{days}: nothing is on record.", { days });
  if (of === "missed")
    return withOverdue
      ? t("You have missed nothing yesterday or today. /log goes further back.")
      : t("{days}: nothing was missed.", { days });
  if (withOverdue)
    return span.to - span.from <= DAY + HOUR
      ? t("Nothing more today. Try “remind me at 6pm to call Dana”.")
      : t("Nothing in the next 7 days. Try “remind me at 6pm to call Dana”.");

  const only = ("only" in subject && subject.only) || "all";
  return span.from <= scope.now
    ? t(
        "{days}: {only, select, task {no more deadlines} reminder {no more reminders} other {nothing more planned}}.",
        { days, only },
      )
    : t("{days}: {only, select, task {no deadlines} reminder {no reminders} other {nothing planned}}.", {
        days,
        only,
      });
}
