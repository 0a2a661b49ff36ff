import { LIMITS } from "../../../base/limits.ts";
import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, italic, lines, type Rich } from "../../../base/text/rich.ts";
import { oneLine, plural } from "../../../base/text/words.ts";
import type { Rule, Run } from "../../../db/tables.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { explainRun } from "../../../engine/runs/explain.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { nameOfSubject } from "../describe.ts";
import { ruleHistory } from "../operations.ts";
import { DAYS_TESTED, looksAtPresent, MOST_TIMES, type Rehearsal, testRule } from "../rehearsal.ts";
import * as actions from "./rule-actions.ts";

const SHOWN_IN_TEST = 10;

/** How often a rule would have acted, with its `most` latest acts. */
export function rehearsalLines(scope: Scope, { seen, firings }: Rehearsal, most: number): Rich {
  if (firings.length === 0) {
    const cause = seen === 0 ? "its trigger never came" : `it saw ${plural(seen, "event")}, and none matched`;

    return lines(`In the last ${DAYS_TESTED} days it would not have acted: ${cause}.`);
  }

  if (seen === MOST_TIMES)
    return lines(
      `In the last ${DAYS_TESTED} days it would have acted at least ${plural(firings.length, "time")}.`,
    );

  const latest = firings.slice(-most);
  const times = firings.length === 1 ? "once" : plural(firings.length, "time");

  return lines(
    `In the last ${DAYS_TESTED} days it would have acted ${times}${firings.length > most ? ", most recently" : ""}:`,
    ...latest.map(({ at, what }) => `• ${formatInstant(at, timeContext(scope))}: ${oneLine(what, 150)}`),
  );
}

/** For a run by hand that passes over the rule's older events. */
export function newestOnly(rule: Rule, [run]: Run[]): string | null {
  if (!run?.firedOn || looksAtPresent(rule)) return null;

  return `on its newest match only: ${oneLine(nameOfSubject(run.firedOn.facts) ?? "", 60)}`;
}

export function ruleTestCard(scope: Scope, id: number): Message {
  return message(
    lines(
      dotted(bold(findItem(scope, "rule", id).name), "test"),
      rehearsalLines(scope, testRule(scope, { id }), SHOWN_IN_TEST),
      italic("A test changes nothing."),
    ),
    [actions.openRule.button("‹ Back", id)],
  );
}

export function ruleHistoryList(scope: Scope, id: number, page: number): Message {
  const rule = findItem(scope, "rule", id);
  const all = ruleHistory(scope, { id, limit: LIMITS.historyRunsPerItem });
  const { offset, limit } = pageWindow(page, all.length);

  const entries = all.slice(offset, offset + limit).map((run) => {
    const { mark, text } = explainRun(scope, run);
    const at = formatInstant(run.scheduledAt, timeContext(scope));

    return `${mark} ${at}${run.cause === "manual" ? ", run by hand" : ""}: ${oneLine(text, 300)}`;
  });

  return message(
    lines(
      dotted(bold(rule.name), "history"),
      all.length === 0 && "It has not run yet. Test shows what it would do.",
      ...entries,
    ),
    ...listButtons({ ids: [], offset, total: all.length }, actions.openRule.button, (text, to) =>
      actions.ruleHistoryPage.button(text, id, to),
    ),
    [actions.openRule.button("‹ Back", id)],
  );
}
