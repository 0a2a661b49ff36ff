import { eachInSteps, filterInSteps } from "../../../base/steps.ts";
import { bold, dotted, lines, type Part, paragraphs, type Rich, rich } from "../../../base/text/rich.ts";
import { language, t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { tasks } from "../../../db/tables.ts";
import { longRead, longRows } from "../../../engine/patience.ts";
import { type Occurrence, rangAt } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay, formatInstant, formatWallDate } from "../../../language/format.ts";
import { namesMedicine } from "../../../language/index.ts";
import { startOfDay } from "../../../time/local.ts";
import { DAY } from "../../../time/units.ts";
import { toWall } from "../../../time/wall.ts";
import { eventLine, placeInAgenda } from "../../calendars/cards/events.ts";
import { eventsIn } from "../../calendars/events.ts";
import { formatAmount } from "../../money/amounts.ts";
import { upcomingRenewals } from "../../money/renewals.ts";
import { forWhom } from "../../people/cards.ts";
import { marked } from "../../reminders/cards/reminders.ts";
import { dueWords, riskSum, taskInContext, taskName, waitingWords } from "../../tasks/cards/task-lines.ts";
import { tasksWhere } from "../../tasks/list.ts";
import { type Risk, risksOf } from "../../tasks/risk.ts";
import { daysAhead, getAgenda, importantPart } from "../agenda.ts";
import { fromGroups, groupLine } from "../from-groups.ts";
import { noticedToday, RENEWAL_DAYS_BRIEFED } from "../outlook.ts";
import { entryLine } from "./agenda.ts";

const MOST_PER_SECTION = 12;
const MOST_EVENTS = 200;

function section(heading: string, entries: { item: object; line: () => Part }[], command: string): Part {
  if (entries.length === 0) return null;

  const shown = entries.length === MOST_PER_SECTION + 1 ? entries : importantPart(entries, MOST_PER_SECTION);
  const more = entries.length - shown.length;
  const rest = more > 0 && t("…and {more} more in {command}", { more, command });

  return lines(bold(heading), ...shown.map(({ line }) => line()), rest);
}

/** Only the earliest deadline shows its sum of work, since each later sum includes it. */
function riskSection(scope: Scope, risks: Map<number, Risk>): Part {
  const [earliest] = risks.values();
  const entries = longRead(
    scope,
    "at risk",
    eachInSteps(risks.keys(), (id) => scope.rows(tasks).get(id) ?? []),
  ).map((item) => ({ item, line: () => rich("• ", taskName(item), ` ${dueWords(scope, item)}`) }));

  return earliest && lines(section(t("At risk"), entries, "/tasks at risk"), riskSum(scope, earliest));
}

/** An earlier day's ring of something that comes again within a week, such as a school run. Never a dose. */
function isPastRoutine(scope: Scope, { task, origin }: Occurrence): boolean {
  const comesAgain = !("at" in task.timing) && (task.dueAt ?? Infinity) - origin.scheduledAt < 8 * DAY;
  const matters = task.priority === "high" || Boolean(task.nag) || namesMedicine(task.title);

  return comesAgain && !matters && rangAt(origin) < startOfDay(scope.now, timeContext(scope).zone);
}

/** Several of those share one line, which names each with its day. */
function routineEntry(scope: Scope, rings: Occurrence[]): { item: object; line: () => Part }[] {
  if (rings.length < 2) return [];

  const shown = rings.slice(0, MOST_PER_SECTION);
  const names = shown.map(
    ({ task, origin }) => `${oneLine(task.title, 30)} (${formatDay(rangAt(origin), timeContext(scope))})`,
  );
  const line = t("• 🔁 Not confirmed: {names}{more, plural, =0 {} other { and # more}}", {
    names: names.join(", "),
    more: rings.length - shown.length,
  });

  return [{ item: {}, line: () => line }];
}

/** Null when every section is empty. */
export function briefingMessage(scope: Scope): Rich | null {
  const context = timeContext(scope);
  const { entries, overdue, overdueTasks } = getAgenda(scope, { days: 1 });
  const today = entries.filter(({ item }) => "title" in item);
  const waiting = longRows(scope, tasks, tasksWhere({ status: "waiting" })).sort(
    (one, other) => (one.waitingSince ?? 0) - (other.waitingSince ?? 0),
  );
  const renewals = upcomingRenewals(scope, startOfDay(scope.now, context.zone, RENEWAL_DAYS_BRIEFED + 1) - 1);

  const routine = longRead(
    scope,
    "routine",
    filterInSteps(overdue, (rung) => isPastRoutine(scope, rung)),
  );
  const folded = new Set(routine.length > 1 ? routine : []);
  const singly = overdue.filter((rung) => !folded.has(rung));
  const noticed = noticedToday(scope);

  const risks = risksOf(scope);
  const above = new Set(
    [...overdueTasks, ...today.map(({ item }) => item)].flatMap((item) => ("kind" in item ? item.id : [])),
  );

  const groups = fromGroups(scope, { span: daysAhead(scope, 1), overdueSince: 0 });
  const ofGroups = (isLate: boolean): { item: object; at: number; line: () => Part }[] =>
    groups.entries
      .filter(({ as }) => (as === "overdue") === isLate)
      .map((entry) => ({
        item: entry.task,
        at: entry.shownAt,
        line: () => rich(isLate && "• ", groupLine(scope, entry)),
      }));
  const ofToday = today.map((entry) => {
    const { item, at } = entry;

    return {
      item,
      at,
      line: () => dotted(entryLine(scope, entry, entry.more), "title" in item && forWhom(scope, item, at)),
    };
  });

  const events = eventsIn(scope, daysAhead(scope, 1), MOST_EVENTS).map((event) => {
    const at = placeInAgenda(scope, event, scope.now);

    return { item: event, at, line: () => eventLine(scope, event, at) };
  });

  const sections = [
    section(
      t("Today"),
      [...events, ...ofToday, ...ofGroups(false)].sort((one, other) => one.at - other.at),
      "/today",
    ),
    section(
      t("Overdue"),
      [
        ...overdueTasks.map((item) => ({
          item,
          line: () => rich("• ", taskInContext(scope, item, forWhom(scope, item))),
        })),
        ...singly.map(({ task, origin }) => ({
          item: task,
          line: () =>
            t.rich("• {title}, rang {time}", {
              title: marked(task, oneLine(task.title, 80)),
              time: formatInstant(rangAt(origin), context),
            }),
        })),
        ...routineEntry(scope, routine),
        ...ofGroups(true),
      ],
      "/overdue",
    ),
    section(
      t("Coming up"),
      noticed
        .filter(({ id }) => !above.has(id) && !risks.has(id))
        .map((item) => ({ item, line: () => rich("• ", taskInContext(scope, item)) })),
      "/tasks",
    ),
    riskSection(scope, risks),
    section(
      t("Waiting"),
      waiting
        .filter(({ id }) => !above.has(id))
        .map((item) => ({
          item,
          line: () => rich("• ", taskName(item), `, ${waitingWords(scope, item, true)}`),
        })),
      "/tasks",
    ),
    section(
      t("Renewals"),
      renewals.map(({ subscription, renewsAt }) => ({
        item: subscription,
        line: () =>
          `• ${oneLine(subscription.merchant, 60)} ${formatAmount(subscription)}, ${formatDay(renewsAt, context)}`,
      })),
      "/subscriptions",
    ),
  ].filter(Boolean);
  if (sections.length === 0) return null;

  const weekday = Intl.DateTimeFormat(language().tag, { weekday: "long", timeZone: context.zone }).format(
    scope.now,
  );
  const date = formatWallDate(toWall(scope.now, context.zone), context);
  return paragraphs(rich("☀️ ", bold(t("{weekday} {date}", { weekday, date }))), ...sections, groups.doubt);
}
