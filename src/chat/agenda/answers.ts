// The answer to a question about days, or about what is overdue, missed or finished.

import { inRows, type Message, message } from "../../base/text/message.ts";
import { t } from "../../base/text/t.ts";
import { capitalised } from "../../base/text/words.ts";
import { readingContext, type Scope, zoneOf } from "../../engine/scope.ts";
import { pickSpan } from "../../features/briefing/actions.ts";
import { daysAhead } from "../../features/briefing/agenda.ts";
import { comingEntries } from "../../features/briefing/coming.ts";
import { fromGroups } from "../../features/briefing/from-groups.ts";
import { namedEventsCard } from "../../features/calendars/cards/events.ts";
import { eventsIn } from "../../features/calendars/events.ts";
import type { AskedDays, Only, Question, Span } from "../../language/query.ts";
import { formatSpan, spansOf } from "../../language/spans.ts";
import { startOfDay } from "../../time/local.ts";
import { DAY } from "../../time/units.ts";
import { groupCard } from "./group-rows.ts";
import { answerAboutItem, itemsCard } from "./item-answers.ts";
import { listCard } from "./list-card.ts";
import { pausedCard } from "./paused.ts";
import { comingRow } from "./rows.ts";
import { type List, startList } from "./stored.ts";

type SpanList = "agenda" | Only | "missed" | "finished";

export function answerTo(scope: Scope, query: Question): Message {
  switch (query.asks) {
    case "agenda": {
      const { days, only, isPast = false } = query;

      return days
        ? daysCard(scope, only ?? "agenda", days, isPast)
        : spanCard(scope, only ?? "agenda", daysAhead(scope, 7));
    }
    case "overdue":
      return listCard(scope, startList(scope, { of: "overdue", only: query.only }));
    case "missed":
    case "finished": {
      const { asks, days } = query;
      if (days) return daysCard(scope, asks, days, true);

      const span = {
        from: startOfDay(scope.now, zoneOf(scope), asks === "missed" ? -1 : -6),
        to: scope.now + 1,
      };
      return listCard(scope, startList(scope, { of: asks, span, withOverdue: asks === "missed" }));
    }
    case "paused":
      return pausedCard(scope);
    case "next":
      return nextCard(scope, query.only);
    default:
      return answerAboutItem(scope, query);
  }
}

/** /today and /week, which begin with all that is overdue. */
export function agendaList(scope: Scope, days: number): List {
  const span = { ...daysAhead(scope, days), from: startOfDay(scope.now, zoneOf(scope)) };

  return startList(scope, { of: "agenda", span, withOverdue: true });
}

function daysCard(scope: Scope, kind: SpanList, days: AskedDays, isPast: boolean): Message {
  const context = readingContext(scope);
  const { spans, question } = spansOf(days, context, isPast);
  const [span, other] = spans;
  if (span && !other) return spanCard(scope, kind, span, isPast);

  const choices = spans.map((each) =>
    pickSpan.button(capitalised(formatSpan(each, context)), kind, each.from, each.to),
  );
  return message(`❓ ${question}`, ...inRows(choices, 2));
}

export function spanCard(scope: Scope, kind: SpanList, span: Span, isPast = false): Message {
  if (kind === "missed" || kind === "finished") return listCard(scope, startList(scope, { of: kind, span }));

  const hasPassed = span.to <= scope.now || (isPast && span.from <= scope.now);
  const only = kind === "agenda" ? undefined : kind;

  return listCard(scope, startList(scope, hasPassed ? { of: "past", span } : { of: "agenda", span, only }));
}

/** The next reminder or deadline, and any other at the same time. */
function nextCard(scope: Scope, only: Only | undefined): Message {
  const span = { from: scope.now, to: scope.now + 3660 * DAY };
  const kinds: Only[] = only ? [only] : ["reminder", "task"];
  const entries = kinds.flatMap((kind) => comingEntries(scope, span, { limit: 5, only: kind }));
  const at = Math.min(...entries.map((entry) => entry.at));
  const rows = entries.filter((entry) => entry.at === at).map(comingRow);

  const [first] = fromGroups(scope, { span: { ...span, to: Math.min(at, span.to) }, only }).entries;
  const coming = only ? [] : eventsIn(scope, { ...span, to: Math.min(first?.shownAt ?? at, span.to) }, 50);
  const event = coming.find(({ isWholeDay, startsAt }) => !isWholeDay && startsAt >= scope.now);

  if (event) return namedEventsCard(scope, [event]);
  if (first) return groupCard(scope, [{ ...first, more: 0 }]);

  return rows.length > 0
    ? itemsCard(scope, rows)
    : message(t("Nothing is coming up. Try “remind me at 6pm to call Dana”."));
}
