// The answers to "what does Bo have today" and "whose turn is it".
import { and, isNotNull, isNull, ne } from "drizzle-orm";
import { type Message, message } from "../../base/text/message.ts";
import { bold, lines, paragraphs } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import type { ListRow } from "../../db/shapes/list.ts";
import { tasks } from "../../db/tables.ts";
import { memberName } from "../../engine/access/members.ts";
import { itemFinder } from "../../engine/named.ts";
import { longRead, longRows, slowMap } from "../../engine/patience.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { findingTheirs, mayBeFor, type Theirs } from "../../features/briefing/theirs.ts";
import { isFor } from "../../features/people/assignment.ts";
import { assignmentLines } from "../../features/people/cards.ts";
import { turnsOf } from "../../features/people/turns.ts";
import { formatSpan, hull, spansOf } from "../../language/spans.ts";
import type { Agenda, Whom } from "../../language/whom.ts";
import { DAY } from "../../time/units.ts";
import { listCard } from "../agenda/list-card.ts";
import { startList } from "../agenda/stored.ts";
import { peopleCard } from "./menu.ts";
import { askWho } from "./question.ts";
import { userIdsOf } from "./whom.ts";

const MOST_ROWS = 100;
const MOST_TOLD = 10;
const YEARS = 3660 * DAY;

const rowOf = ({ task, at, runId, as }: Theirs): ListRow => ({ kind: "task", id: task.id, at, runId, as });

/** A numbered list of what is for that person. With no days, each of their items at its next time. */
export function agendaOf(scope: Scope, whom: Whom, agenda: Agenda): Message {
  const question = askWho(scope, whom, { for: "agenda", agenda });
  if (question) return question;

  const [userId = 0] = userIdsOf(scope, whom);
  const { days, only, isOverdue } = agenda;
  const context = readingContext(scope);
  const asked = days && hull(spansOf(days, context, false).spans);
  const span = isOverdue ? undefined : (asked ?? { from: scope.now, to: scope.now + YEARS });
  const overdueSince = (span?.from ?? 0) <= scope.now ? 0 : undefined;

  const found = longRead(scope, "theirs", findingTheirs(scope, userId, { span, overdueSince, only }));
  const seen = new Set<number>();
  const timed = found.filter(
    ({ task, as }) => asked || as === "overdue" || (!seen.has(task.id) && seen.add(task.id)),
  );
  const undated =
    asked || isOverdue || only === "reminder"
      ? []
      : longRows(scope, tasks, and(mayBeFor(userId), isNull(tasks.dueAt))).filter((task) =>
          isFor(scope, task, userId),
        );
  const rows = [...timed.map(rowOf), ...undated.map(({ id }): ListRow => ({ kind: "task", id, at: null }))];

  const name = memberName(scope, userId);
  const subject = asked ? `${name} · ${capitalised(formatSpan(asked, context))}` : name;
  if (rows.length === 0) return message(t("👤 {subject}: nothing.", { subject }));

  return listCard(
    scope,
    startList(scope, { of: "items", heading: `👤 ${subject}` }, { rows: rows.slice(0, MOST_ROWS) }),
  );
}

/** For the items that the words name, or with none for all that are taken in turns. */
export function whoseCard(scope: Scope, words: string): Message {
  const isAssigned = and(isNotNull(tasks.assignment), ne(tasks.status, "done"), isNull(tasks.deletedAt));
  const items = words
    ? itemFinder(scope)(words).fitting.flatMap((item) => ("title" in item ? item : []))
    : longRows(scope, tasks, isAssigned).filter(turnsOf);

  const [only, other] = items;
  if (only && !other) return peopleCard(scope, only);
  if (!only)
    return message(
      words
        ? t("I found nothing called “{words}”.", { words: oneLine(words, 60) })
        : t("Nobody takes turns here. Try “/remind every Tuesday 7pm bins, Ana and Bo take turns”."),
    );

  const told = slowMap(scope, items.slice(0, MOST_TOLD), (task) =>
    lines(bold(oneLine(task.title, 80)), assignmentLines(scope, task) ?? t("For nobody in particular")),
  );
  return message(
    paragraphs(
      ...told,
      items.length > MOST_TOLD && t("…and {count} more", { count: items.length - MOST_TOLD }),
    ),
  );
}
