import { bold, lines, type Part, paragraphs, type Rich, rich } from "../../../base/text/rich.ts";
import { oneLine } from "../../../base/text/words.ts";
import { rangAt } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay, formatInstant, formatWallDate } from "../../../language/format.ts";
import { toWall } from "../../../time/wall.ts";
import { formatAmount } from "../../money/amounts.ts";
import { PRIORITY_MARKS } from "../../reminders/cards/reminders.ts";
import { dueWords, riskSum, taskInContext, taskName, waitingWords } from "../../tasks/cards/task-lines.ts";
import type { Risk } from "../../tasks/risk.ts";
import { importantPart } from "../agenda.ts";
import { outlookOf } from "../outlook.ts";
import { entryLine } from "./agenda.ts";

const MOST_PER_SECTION = 12;

function section(heading: string, entries: { item: object; line: Part }[], rest: string): Part {
  const shown = entries.length === MOST_PER_SECTION + 1 ? entries : importantPart(entries, MOST_PER_SECTION);
  const more = entries.length - shown.length;

  return (
    entries.length > 0 &&
    lines(bold(heading), ...shown.map(({ line }) => line), more > 0 && `…and ${more} more in ${rest}`)
  );
}

/** Each later sum holds the earlier ones, so only the first is worked out. */
function riskSection(scope: Scope, risks: Map<number, Risk>): Part {
  const [earliest] = risks.values();
  const entries = [...risks]
    .flatMap(([id, { work }]) => work.filter((task) => task.id === id))
    .map((item) => ({ item, line: rich("• ", taskName(item), ` ${dueWords(scope, item)}`) }));

  return earliest && lines(section("At risk", entries, "/tasks at risk"), riskSum(scope, earliest));
}

/** Null when every section is empty. */
export function briefingMessage(scope: Scope): Rich | null {
  const { today, overdueTasks, overdueReminders, risks, waiting, renewals } = outlookOf(scope);
  const context = timeContext(scope);

  const above = new Set(
    [...overdueTasks, ...today.map(({ item }) => item)].flatMap((item) => ("kind" in item ? item.id : [])),
  );

  const sections = [
    section(
      "Today",
      today.map((entry) => ({ item: entry.item, line: entryLine(scope, entry) })),
      "/today",
    ),
    section(
      "Overdue",
      [
        ...overdueTasks.map((item) => ({ item, line: rich("• ", taskInContext(scope, item)) })),
        ...overdueReminders.map(({ task, origin }) => ({
          item: task,
          line: `• ${PRIORITY_MARKS[task.priority]}${oneLine(task.title, 80)}, rang ${formatInstant(rangAt(origin), context)}`,
        })),
      ],
      "/today",
    ),
    riskSection(scope, risks),
    section(
      "Waiting",
      waiting
        .filter(({ id }) => !above.has(id))
        .map((item) => ({ item, line: rich("• ", taskName(item), `, ${waitingWords(scope, item, true)}`) })),
      "/tasks",
    ),
    section(
      "Renewals",
      renewals.map(({ subscription, renewsAt }) => ({
        item: subscription,
        line: `• ${oneLine(subscription.merchant, 60)} ${formatAmount(subscription)}, ${formatDay(renewsAt, context)}`,
      })),
      "/subscriptions",
    ),
  ].filter(Boolean);

  const weekday = new Intl.DateTimeFormat("en", { weekday: "long", timeZone: context.zone }).format(
    scope.now,
  );
  return sections.length === 0
    ? null
    : paragraphs(
        rich("☀️ ", bold(`${weekday} ${formatWallDate(toWall(scope.now, context.zone), context)}`)),
        ...sections,
      );
}
