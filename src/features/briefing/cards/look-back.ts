import {
  bold,
  dotted,
  italic,
  lines,
  type Part,
  paragraphs,
  type Rich,
  rich,
} from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { slowMap } from "../../../engine/patience.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay } from "../../../language/format.ts";
import { waitingWords } from "../../tasks/cards/task-lines.ts";
import { daysUntil, formatDue } from "../../tasks/deadlines.ts";
import { type ClientOutcomes, lookBack, type Outcome, tasksIn } from "../look-back.ts";

const MOST_GROUPS = 20;
const MOST_LINES = 8;

/** The weekly review in its plain form. */
export function reviewMessage(scope: Scope): Rich {
  const week = lookBack(scope, 7);
  const { span, groups, isCut } = week;
  const [done, slipped] = [tasksIn(week, "done"), tasksIn(week, "slipped")];
  const more = groups.length - MOST_GROUPS;
  const hasClients = groups.some(({ client }) => client !== null);

  return paragraphs(
    lines(
      dotted(
        rich("📊 ", bold(t("Your week"))),
        t("since {day}", { day: formatDay(span.from, timeContext(scope)) }),
      ),
      done + slipped > 0 &&
        t("{done, plural, one {# task} other {# tasks}} done, {slipped, number} slipped", { done, slipped }),
      groups.length === 0 && t("Nothing was finished, and nothing slipped."),
    ),
    ...slowMap(scope, groups.slice(0, MOST_GROUPS), (group) => section(scope, group, hasClients)),
    more > 0 && t("…and {more} more in {command}", { more, command: "/tasks" }),
    isCut && italic(t("Only the newest rings and completions are counted.")),
  );
}

function section(
  scope: Scope,
  { client, isReminders, done, slipped }: ClientOutcomes,
  hasClients: boolean,
): Rich {
  const untitled = isReminders ? t("Reminders") : hasClients ? t("No client") : t("Tasks");

  const listed = (mark: string, outcomes: Outcome[]): Part[] => {
    const shown = outcomes.length === MOST_LINES + 1 ? outcomes : outcomes.slice(0, MOST_LINES);
    const more = outcomes.length - shown.length;

    return [
      ...shown.map((each) => dotted(`${mark} ${oneLine(each.task.title, 80)}`, outcomeWords(scope, each))),
      more > 0 && t("{mark} …and {more, number} more", { mark, more }),
    ];
  };

  return lines(bold(client ? oneLine(client, 60) : untitled), ...listed("✅", done), ...listed("⚠️", slipped));
}

/** What there is to say beside its title. */
export function outcomeWords(scope: Scope, { task, as, at, times }: Outcome): string | null {
  const { dueAt, kind, status } = task;

  switch (as) {
    case "done": {
      const isDated = kind === "task" && status === "done" && dueAt !== null;
      const days = isDated ? daysUntil({ ...scope, now: dueAt }, at) : 0;
      if (times > 1) return t("{times, number} times", { times });

      return days > 0 ? t("{days, plural, one {# day} other {# days}} late", { days }) : null;
    }

    case "overdue":
      return [t("was due {due}", { due: formatDue(scope, at) }), waitingWords(scope, task)]
        .filter(Boolean)
        .join(", ");

    case "postponed":
      return t("moved from {was} to {due}", {
        was: formatDue(scope, at),
        due: formatDue(scope, dueAt ?? at),
      });

    case "missed":
      return kind === "task"
        ? t("{times, plural, one {missed once} other {missed # times}}", { times })
        : t("{times, plural, one {not confirmed} other {not confirmed # times}}", { times });
  }
}
