// The answer to "when is the dentist" and to "did I take my pill".

import { and, eq, isNull } from "drizzle-orm";
import { eachInSteps, type Steps } from "../../base/steps.ts";
import { type Message, message } from "../../base/text/message.ts";
import { t } from "../../base/text/t.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import type { ListRow } from "../../db/shapes/list.ts";
import type { EventRow } from "../../db/tables.ts";
import { isTask, type Task, tasks } from "../../db/tables.ts";
import { slotWords } from "../../engine/cards/breaks.ts";
import { itemFinder, type Named } from "../../engine/named.ts";
import { longRead } from "../../engine/patience.ts";
import { readingContext, type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { delayedRings } from "../../engine/timers/forecast.ts";
import { keptAfter } from "../../engine/timers/slots.ts";
import { timesIn } from "../../features/briefing/coming.ts";
import { namedEventsCard } from "../../features/calendars/cards/events.ts";
import {
  comingEventsNamed,
  eventsNamed,
  hasCalendars,
  isOver,
  spanOfEvent,
} from "../../features/calendars/events.ts";
import type { ItemQuery, Span } from "../../language/query.ts";
import { formatSpan, hull, spansOf } from "../../language/spans.ts";
import { repeats } from "../../time/occurrences.ts";
import { limitsOf } from "../../time/recurrence/limits.ts";
import { DAY } from "../../time/units.ts";
import { fittingInGroups } from "./group-rows.ts";
import { listCard } from "./list-card.ts";
import { recordCard } from "./record.ts";
import { rowCard } from "./row-card.ts";
import { byTime, comingRow, itemRow, rangIn, rowAt, stillAhead } from "./rows.ts";
import { startList } from "./stored.ts";

const MOST_FITTING = 50;
const MOST_RECORDS = 10;
const MOST_TIMES = 6;
const MOST_COUNTED = 400;
const MOST_DONE_SEARCHED = 1000;

/** `isSure` is false for items that only share a word with the question. */
function itemsAsked(scope: Scope, query: ItemQuery): { items: Named[]; isSure: boolean; usesDays: boolean } {
  const isDone = and(eq(tasks.status, "done"), isNull(tasks.deletedAt));
  const rows = scope.rows(tasks);
  function* newestDone(): Steps<Task[]> {
    return yield* eachInSteps(
      rows.ids(isDone).slice(-MOST_DONE_SEARCHED).reverse(),
      (id) => rows.get(id) ?? [],
    );
  }

  const done = longRead(scope, "done", newestDone());
  const [amongOpen, amongDone] = [itemFinder(scope), itemFinder(scope, done)];

  for (const words of new Set([query.whole, query.words])) {
    const open = amongOpen(words).fitting;
    // Last week's "call mum" may be what "did I call mum" is about, though another is set.
    const finished = open.length === 0 || query.asks !== "when" ? amongDone(words).fitting : [];
    // Beside a repeat, an old one-off says nothing about today's.
    const isOfRepeat = !query.days && open.some(({ timing }) => repeats(timing));
    const telling = finished.filter(
      ({ dueAt, completedAt }) => !isOfRepeat || (completedAt ?? dueAt ?? 0) > scope.now - DAY,
    );
    const items = [...open, ...telling.slice(0, open.length > 0 ? 1 : 3)];

    if (items.length > 0) return { items, isSure: true, usesDays: words === query.words };
  }

  const { near } = amongOpen(query.words);
  return {
    items: near.length > 0 ? near : amongOpen(query.akin ?? "").fitting,
    isSure: false,
    usesDays: true,
  };
}

export const fitsQuestion = (scope: Scope, query: ItemQuery): boolean =>
  itemsAsked(scope, query).isSure || eventsAsked(scope, query).length > 0;

function eventsAsked(scope: Scope, query: ItemQuery): EventRow[] {
  if (query.asks !== "when" || !hasCalendars(scope)) return [];

  const then = query.days ? comingEventsNamed(scope, query.words, spanAsked(scope, query)).fitting : [];
  const coming = then.length > 0 ? then : comingEventsNamed(scope, query.words).fitting;

  // With none to come, "is the retro still on" is about one that was cancelled.
  return coming.length > 0
    ? coming
    : eventsNamed(scope, query.words, (event) => !isOver(scope, event)).fitting;
}

export function answerAboutItem(scope: Scope, query: ItemQuery): Message {
  const { items: all, isSure, usesDays } = itemsAsked(scope, query);
  const items = all.slice(0, MOST_FITTING);
  const words = oneLine(query.words || query.whole, 60);
  // A reminder that follows an event has its name, but not its time.
  const isOwn =
    isSure && items.some((item) => !("title" in item && (item.follows || item.status === "done")));
  const events = isOwn ? [] : eventsAsked(scope, query);
  const next = query.wantsNext && events.find((event) => spanOfEvent(event, zoneOf(scope)).from > scope.now);
  if (events.length > 0) return namedEventsCard(scope, next ? [next] : events);

  const inGroups = !isSure && query.asks === "when" && fittingInGroups(scope, query.words);
  if (inGroups) return inGroups;
  if (items.length === 0)
    return message(
      t("No reminder, task or schedule fits “{words}”. /search looks in your notes too.", { words }),
    );

  const doubt = isSure ? undefined : t("Nothing fits “{words}”. The nearest:", { words });
  const span = usesDays ? spanAsked(scope, query) : undefined;
  const recorded = items.flatMap((item) => ("title" in item ? item : [])).slice(0, MOST_RECORDS);
  if (query.asks !== "when" && recorded.length > 0)
    return recordCard(scope, recorded, span, query.asks === "last", doubt);

  const [only, other] = items;
  const end = query.wantsEnd && isSure && only && !other && endWords(scope, only);
  if (end) return itemsCard(scope, [itemRow(scope, only)], end);

  const inSpan = span ? items.flatMap((item) => rowsIn(scope, item, span)) : [];
  if (inSpan.length > 0) return itemsCard(scope, inSpan, doubt);

  const notThen =
    span && t("{days}: not then.", { days: capitalised(formatSpan(span, readingContext(scope))) });
  return itemsCard(
    scope,
    items.map((item) => itemRow(scope, item)),
    doubt ?? notThen,
  );
}

function endWords(scope: Scope, item: Named): string | undefined {
  if (!repeats(item.timing) || "at" in item.timing) return undefined;

  const { until, count } = limitsOf(item.timing, timeContext(scope, item));
  if (!until && !count) return t("It has no end.");

  const left = keptAfter(scope, item, scope.now, MOST_COUNTED);
  const last = left.at(-1);
  if (last === undefined) return t("It has ended.");
  if (left.length === MOST_COUNTED) return undefined;

  return t("The last one is {time}. {count, plural, one {# is} other {# are}} still to come.", {
    time: slotWords(scope, item, last),
    count: left.length,
  });
}

/** Where the days can be read in two ways, the answer covers both, as each of its lines has its date. */
function spanAsked(scope: Scope, { days, asks }: ItemQuery): Span | undefined {
  return days && hull(spansOf(days, readingContext(scope), asks !== "when").spans);
}

export function itemsCard(scope: Scope, rows: ListRow[], heading?: string): Message {
  const list = startList(scope, { of: "items", heading }, { rows: rows.toSorted(byTime) });

  return rows.length === 1 ? rowCard(scope, list, 0, true) : listCard(scope, list);
}

function rowsIn(scope: Scope, item: Named, span: Span): ListRow[] {
  const within = isTask(item) ? span : stillAhead(scope, span);
  const coming = timesIn(scope, item, within, MOST_TIMES).map((at) => rowAt(item, at));
  if (!("title" in item) || isTask(item)) return coming;

  const delayed = delayedRings(scope, item)
    .filter(({ at }) => at >= span.from && at < span.to)
    .map(comingRow);
  const ahead = [...coming, ...delayed];

  return ahead.length > 0 ? ahead : rangIn(scope, item, span, MOST_TIMES);
}
