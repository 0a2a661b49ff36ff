import { LIMITS } from "../../../base/limits.ts";
import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, italic, lines, type Part } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Rule, Run } from "../../../db/tables.ts";
import { listButtons, listingOf } from "../../../engine/cards/paging.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { causeOf, explainRun } from "../../../engine/runs/explain.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { nameOf } from "../../../engine/timers/timed.ts";
import { formatInstant } from "../../../language/format.ts";
import * as actions from "../actions.ts";
import { nameOfSubject } from "../describe.ts";
import { ruleHistory } from "../operations.ts";
import { DAYS_TESTED, looksAtPresent, MOST_TIMES, type Rehearsal, testRule } from "../rehearsal.ts";

const SHOWN_IN_TEST = 10;

/** How often a rule would have acted, with its `most` latest acts. */
export function rehearsalLines(scope: Scope, { seen, firings }: Rehearsal, most: number): Part {
  const counts = { days: DAYS_TESTED, count: firings.length, seen };

  if (firings.length === 0)
    return t(
      "In the last {days} days it would not have acted: {seen, plural, =0 {its trigger never came} one {it saw # event, and none matched} other {it saw {seen} events, and none matched}}.",
      counts,
    );
  if (seen === MOST_TIMES)
    return t(
      "In the last {days} days it would have acted at least {count, plural, one {# time} other {{count} times}}.",
      counts,
    );

  return lines(
    firings.length > most
      ? t(
          "In the last {days} days it would have acted {count, plural, other {{count} times}}, most recently:",
          counts,
        )
      : t("In the last {days} days it would have acted {count, plural, =1 {once} other {# times}}:", counts),
    ...firings
      .slice(-most)
      .map(({ at, what }) => `• ${formatInstant(at, timeContext(scope))}: ${oneLine(what, 150)}`),
  );
}

/** Run now acts on only the newest matching event. This says so, and names it. */
export function newestOnly(rule: Rule, [run]: Run[]): string | null {
  if (!run?.firedOn || looksAtPresent(rule)) return null;

  return t("on its newest match only: {name}", { name: oneLine(nameOfSubject(run.firedOn.facts) ?? "", 60) });
}

export function ruleTestCard(scope: Scope, id: number): Message {
  return message(
    lines(
      dotted(bold(nameOf(findItem(scope, "rule", id))), t("test")),
      rehearsalLines(scope, testRule(scope, { id }), SHOWN_IN_TEST),
      italic(t("A test changes nothing.")),
    ),
    [actions.openRule.button(t("‹ Back"), id)],
  );
}

export function ruleHistoryList(scope: Scope, id: number, page: number): Message {
  const rule = findItem(scope, "rule", id);
  const all = ruleHistory(scope, { id, limit: LIMITS.historyRunsPerItem });
  const listing = listingOf(all, page);

  const entries = listing.shown.map((run) => {
    const { mark, text } = explainRun(scope, run);
    const at = formatInstant(run.scheduledAt, timeContext(scope));

    return `${mark} ${run.cause === "manual" ? `${at}, ${causeOf(run)}` : at}: ${oneLine(text, 300)}`;
  });

  return message(
    lines(
      dotted(bold(nameOf(rule)), t("history")),
      all.length === 0 && t("It has not run yet. Test shows what it would do."),
      ...entries,
    ),
    ...listButtons({ ...listing, shown: [] }, actions.openRule.button, (text, to) =>
      actions.ruleHistoryPage.button(text, id, to),
    ),
    [actions.openRule.button(t("‹ Back"), id)],
  );
}
